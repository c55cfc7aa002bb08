//! The least sum of the digits entered between the top left corner and the bottom right, going in
//! straight runs of 4 to 10 cells with a quarter turn after each.
//!
//! The input is the number of rows and columns, then rows of digits. The state is the axis of the
//! last run. The answer is -1 where there is no such way.

use gridcore::{Input, OrMinusOne, Output, Result};

const ACROSS: usize = 0;
const UP_OR_DOWN: usize = 1;

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [rows, columns] = input.read()?;
    let digit = input.digits([rows, columns])?;
    let walk = digit.walk().slide(4..=10).cost_by_cell(|cell| digit[cell]).states(2, |step| {
        let axis = if step.offset[0] == 0 { ACROSS } else { UP_OR_DOWN };
        let starts_a_run = step.slid == 0;
        (!starts_a_run || axis != step.state).then_some(axis)
    });
    let starts = [([0, 0], ACROSS), ([0, 0], UP_OR_DOWN)];
    writeln!(out, "{}", walk.distance(starts, [rows - 1, columns - 1]).or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("runs", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("5 5\n11111\n99992\n99992\n99992\n99992", solve).unwrap(), "12\n");
    assert_eq!(gridcore::answer("1 12\n111111111111", solve).unwrap(), "-1\n");
    assert_eq!(gridcore::answer("1 4\n1111", solve).unwrap(), "-1\n");
}
