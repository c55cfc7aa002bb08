//! How many trees stand in each of many rectangles (CSES, "Forest Queries").
//!
//! The input is the side of a square and the number of questions, then rows of trees `*` and empty
//! cells `.`. A question is the first and the last cell of a rectangle, counted from 1.

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [side, questions] = input.read()?;
    let size = [side, side];
    let trees = input.plain_grid(size, "*", ".")?.box_sums();
    for _ in 0..questions {
        let ([top, left], [bottom, right]) = (input.cell(size, 1)?, input.cell(size, 1)?);
        writeln!(out, "{}", trees.sum([top..=bottom, left..=right]))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridcore::run("forest", solve)
}

#[test]
fn answers() {
    let input = "4 3\n.*..\n*.**\n**..\n****\n2 2 3 4\n3 1 3 1\n1 1 2 2";
    assert_eq!(gridcore::answer(input, solve).unwrap(), "3\n1\n2\n");
}
