//! Print a shortest route through a labyrinth as the letters L, R, U and D.
//!
//! The input is the number of rows and columns, then rows of `.` and `#` with a start `A` and an
//! end `B`.

use gridcore::{moves, Input, Legend, Output, Result};

const LABYRINTH: Legend<2> = Legend { open: ".", wall: "#", marks: ["A", "B"] };

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size: [usize; 2] = input.read()?;
    let (floor, [start, end]) = input.grid(size, &LABYRINTH)?;
    match floor.route(start, end) {
        Some(route) => writeln!(out, "YES\n{}\n{}", route.distance, route.spell(&moves::UDLR)),
        None => writeln!(out, "NO"),
    }
}

fn main() -> std::process::ExitCode {
    gridcore::run("labyrinth", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 4\n.A#B\n.##.\n....", solve).unwrap(), "YES\n8\nLDDRRRUU\n");
    assert_eq!(gridcore::answer("1 3\nA#B", solve).unwrap(), "NO\n");
}
