//! The fewest steps from the top left corner to the bottom right, none of them rising by more than 1.
//!
//! The input is the number of rows and columns, then rows of spaced heights. The answer is -1 where
//! there is no such way.

use gridcore::{Input, OrMinusOne, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [rows, columns] = input.read()?;
    let height: Table<i32, 2> = input.table([rows, columns])?;
    let walk = height.walk().allow(|step| height[step.to] <= height[step.from].saturating_add(1));
    let steps = walk.distance([0, 0], [rows - 1, columns - 1]);
    writeln!(out, "{}", steps.or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("climb", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 3\n0 9 9\n1 2 9\n9 -5 -4", solve).unwrap(), "4\n");
    assert_eq!(gridcore::answer("1 2\n1 3", solve).unwrap(), "-1\n");
}
