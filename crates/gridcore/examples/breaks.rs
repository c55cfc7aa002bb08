//! The fewest steps from the top left corner to the bottom right, if a few walls may be broken.
//!
//! The input is the number of rows and columns and the most walls to break, then rows of floor `0`
//! and wall `1`. The state is the number of walls broken. The answer is -1 where there is no way.

use gridcore::{Grid, Input, OrMinusOne, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [rows, columns, most] = input.read()?;
    if most > 15 {
        return Err(input.error(format!("found {most} walls to break, expected at most 15")));
    }
    let wall = input.plain_grid([rows, columns], "1", "0")?;
    let everywhere = Grid::full(wall.size());
    let walk = everywhere.walk().states_by_cell(most + 1, |cell, before| {
        let broken = before + usize::from(wall.get(cell));
        (broken <= most).then_some(broken)
    });
    let steps = walk.distance([0, 0], [rows - 1, columns - 1]);
    writeln!(out, "{}", steps.or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("breaks", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("5 3 0\n000\n110\n000\n011\n000", solve).unwrap(), "10\n");
    assert_eq!(gridcore::answer("5 3 1\n000\n110\n000\n011\n000", solve).unwrap(), "6\n");
    assert_eq!(gridcore::answer("1 4 1\n0110", solve).unwrap(), "-1\n");
}
