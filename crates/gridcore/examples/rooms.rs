//! Count the rooms of a floor plan, and measure the largest.
//!
//! The input is the number of rows and columns, then rows of floor `.` and wall `#`.

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size: [usize; 2] = input.read()?;
    let floor = input.plain_grid(size, ".", "#")?;
    let rooms = floor.walk().regions();
    let largest = rooms.sizes().iter().max().unwrap_or(&0);
    writeln!(out, "{} {largest}", rooms.count())
}

fn main() -> std::process::ExitCode {
    gridcore::run("rooms", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 5\n..#..\n.#.#.\n##.#.", solve).unwrap(), "3 4\n");
    assert_eq!(gridcore::answer("1 2\n##", solve).unwrap(), "0 0\n");
}
