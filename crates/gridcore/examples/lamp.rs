//! The most cells that one lamp lights, along its row and its column (AtCoder ABC 129 D).
//!
//! The input is the number of rows and columns, then rows of floor `.` and wall `#`.

use gridcore::{moves, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size: [usize; 2] = input.read()?;
    let lit = input.plain_grid(size, ".", "#")?.sight_counts(moves::faces());
    writeln!(out, "{}", lit.values().copied().fold(0, u32::max))
}

fn main() -> std::process::ExitCode {
    gridcore::run("lamp", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("4 6\n#..#..\n.....#\n....#.\n#.#...", solve).unwrap(), "8\n");
}
