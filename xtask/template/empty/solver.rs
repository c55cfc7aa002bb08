//! PROBLEM: put the idea here. The statement's title and address are in `Cargo.toml`.

use std::process::ExitCode;

use gridcore::{Input, Output, Result};

fn solve(_input: &mut Input, _out: &mut Output) -> Result<()> {
    Ok(())
}

fn main() -> ExitCode {
    gridcore::run("PROBLEM", solve)
}
