//! Reach the edge of a labyrinth before any monster can catch you (CSES 1194, "Monsters").
//!
//! The input is the number of rows and columns, then rows with walls `#`, the start `A` and any
//! number of monsters `M`, which take a step whenever you do.

use gridcore::{moves, Input, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size = input.read()?;
    let map: Table<char, 2> = input.table(size)?;
    let floor = map.select(|cell| cell != '#');
    match floor.walk().escape(map.find('A'), floor.edge(), map.find('M')) {
        Some(route) => writeln!(out, "YES\n{}\n{}", route.distance, route.spell(&moves::UDLR)),
        None => writeln!(out, "NO"),
    }
}

fn main() -> std::process::ExitCode {
    gridcore::run("monsters", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 5\n#####\nM.A..\n#####", solve).unwrap(), "YES\n2\nRR\n");
    assert_eq!(gridcore::answer("3 4\n##.#\n#A.M\n####", solve).unwrap(), "NO\n");
}
