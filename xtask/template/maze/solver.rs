//! PROBLEM: put the statement and the idea here.
//!
//! Until then it solves this one. The input is a line `rows columns` and a maze of `.` and `#`.
//! Print the fewest steps from `S` to `E`, or -1 if there is no way.

use std::process::ExitCode;

use gridcore::{Input, Legend, Output, Result};

const MAZE: Legend<2> = Legend { open: ".", wall: "#", marks: ["S", "E"] };

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size: [usize; 2] = input.read()?;
    let (open, [start, end]) = input.grid(size, &MAZE)?;
    match open.distance(start, end) {
        Some(steps) => writeln!(out, "{steps}")?,
        None => writeln!(out, "-1")?,
    }
    Ok(())
}

fn main() -> ExitCode {
    gridcore::run("PROBLEM", solve)
}
