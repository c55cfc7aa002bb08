//! The least effort from the top left corner to the bottom right (LeetCode 1631).
//!
//! The input is the number of rows and columns, then rows of spaced heights. The effort of a route
//! is the largest difference in height of any of its steps.

use gridcore::{Input, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [rows, columns] = input.read()?;
    let height: Table<u32, 2> = input.table([rows, columns])?;
    let hike = height.walk().worst_cost(|step| height[step.from].abs_diff(height[step.to]));
    let effort = hike.distance([0, 0], [rows - 1, columns - 1]);
    writeln!(out, "{}", effort.expect("no cell is out of reach"))
}

fn main() -> std::process::ExitCode {
    gridcore::run("effort", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("2 3\n1 9 9\n4 6 8", solve).unwrap(), "3\n");
    assert_eq!(gridcore::answer("1 1\n7", solve).unwrap(), "0\n");
}
