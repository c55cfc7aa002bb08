//! Who can go from one cell to another (Kattis, "10 Kinds of People")?
//!
//! The input is the number of rows and columns, rows of `0` and `1`, a count, and that many pairs of
//! cells counted from 1. Binary people stay on zeros, and decimal ones on ones.

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size: [usize; 2] = input.read()?;
    let map = input.digits(size)?;
    let zones = map.regions();
    for _ in 0..input.read::<usize>()? {
        let (from, to) = (input.cell(size, 1)?, input.cell(size, 1)?);
        match map[from] {
            _ if zones.of(from) != zones.of(to) => writeln!(out, "neither")?,
            0 => writeln!(out, "binary")?,
            _ => writeln!(out, "decimal")?,
        }
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridcore::run("kinds", solve)
}

#[test]
fn answers() {
    let input = "2 3\n110\n010\n3\n1 1 2 2\n1 3 2 3\n2 1 2 3";
    assert_eq!(gridcore::answer(input, solve).unwrap(), "decimal\nbinary\nneither\n");
}
