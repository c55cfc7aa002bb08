//! An arrow on each cell, towards the nearest exit (AtCoder ABC 405 D, "Escape Route").
//!
//! The input is the number of rows and columns, then rows with walls `#` and exits `E`.

use gridcore::{moves, Input, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size = input.read()?;
    let mut map: Table<char, 2> = input.table(size)?;
    let open = map.select(|cell| cell != '#');
    open.walk().arrows(map.find('E')).draw(&mut map, &moves::ARROWS);
    out.write_table(&map)
}

fn main() -> std::process::ExitCode {
    gridcore::run("arrows", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 4\n...E\n.###\n..#E", solve).unwrap(), ">>>E\n^###\n^<#E\n");
    assert_eq!(gridcore::answer("1 3\n.#E", solve).unwrap(), ".#E\n");
}
