//! The smallest solver that reads and writes: the sum of two numbers.

use std::process::ExitCode;

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [a, b]: [i64; 2] = input.read()?;
    writeln!(out, "{}", a + b)
}

fn main() -> ExitCode {
    gridcore::run("sum", solve)
}
