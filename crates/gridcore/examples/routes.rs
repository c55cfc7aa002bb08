//! How many shortest routes lead from the top left corner to the bottom right, modulo 10^9 + 7?
//!
//! The input is the side of a square, then rows of floor `.` and traps `*`.

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let side = input.read()?;
    let floor = input.plain_grid([side, side], ".", "*")?;
    writeln!(out, "{}", floor.walk().count_routes([0, 0], [side - 1, side - 1], 1_000_000_007))
}

fn main() -> std::process::ExitCode {
    gridcore::run("routes", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3\n...\n.*.\n...", solve).unwrap(), "2\n");
    assert_eq!(gridcore::answer("2\n.*\n*.", solve).unwrap(), "0\n");
    // The ways to choose 20 of 40 steps are 137,846,528,820.
    let open = format!("21\n{}", ".....................\n".repeat(21));
    assert_eq!(gridcore::answer(open, solve).unwrap(), "846527861\n");
}
