//! Count the islands of a map, and measure the largest. Land that touches at a corner is joined.
//!
//! The input is the number of rows and columns, then rows of land `.` and water `#`.

use gridcore::{moves, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size: [usize; 2] = input.read()?;
    let land = input.plain_grid(size, ".", "#")?;
    let islands = land.walk().moves(moves::around()).regions();
    let largest = islands.sizes().iter().max().unwrap_or(&0);
    writeln!(out, "{} {largest}", islands.count())
}

fn main() -> std::process::ExitCode {
    gridcore::run("islands", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 5\n.#.#.\n#.##.\n###.#", solve).unwrap(), "2 3\n");
    assert_eq!(gridcore::answer("1 2\n##", solve).unwrap(), "0 0\n");
}
