//! The fewest seconds from `S` to `G`, with teleporters (AtCoder ABC 184 E, "Third Avenue").
//!
//! The input is the number of rows and columns, then rows with walls `#`. A step takes a second,
//! and so does a jump between two cells with the same small letter. The answer is -1 where there is
//! no way.

use gridcore::{Input, OrMinusOne, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size = input.read()?;
    let town: Table<char, 2> = input.table(size)?;
    let open = town.select(|cell| cell != '#');
    let walk = open.walk().join(|cell| Some(town[cell]).filter(char::is_ascii_lowercase));
    writeln!(out, "{}", walk.distance(town.find('S'), town.find('G')).or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("avenue", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("2 4\nS.x#\n###x", solve).unwrap(), "-1\n");
    assert_eq!(gridcore::answer("2 5\nS.x#G\n####x", solve).unwrap(), "4\n");
}
