//! The fewest knight moves between two squares.
//!
//! Each case, up to the end of the input, is the side of a board and two squares on it, counted
//! from 1. The answer is -1 where the knight cannot get there.

use gridcore::{moves, Grid, Input, OrMinusOne, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    while input.has_more()? {
        let side = input.read()?;
        if side > 10_000 {
            return Err(input.error(format!("found a side of {side}, expected at most 10000")));
        }
        let from = input.cell([side, side], 1)?;
        let to = input.cell([side, side], 1)?;
        let jumps = Grid::full([side, side]).walk().moves(moves::KNIGHT).distance(from, to);
        writeln!(out, "{}", jumps.or_minus_one())?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridcore::run("knight", solve)
}

#[test]
fn answers() {
    assert_eq!(
        gridcore::answer("8  1 1  8 8\n8  1 1  2 2\n3  1 1  2 2\n", solve).unwrap(),
        "6\n4\n-1\n"
    );
}
