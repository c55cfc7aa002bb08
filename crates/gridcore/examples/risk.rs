//! The least total risk on a way from the top left corner to the bottom right.
//!
//! The input is the number of rows and columns, then rows of digits. Each is the risk of entering
//! its cell.

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [rows, columns] = input.read()?;
    let risk = input.digits([rows, columns])?;
    let walk = risk.walk().cost_by_cell(|cell| risk[cell]);
    let total = walk.distance([0, 0], [rows - 1, columns - 1]);
    writeln!(out, "{}", total.expect("no cell is out of reach"))
}

fn main() -> std::process::ExitCode {
    gridcore::run("risk", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 3\n919\n919\n912", solve).unwrap(), "5\n");
    assert_eq!(gridcore::answer("1 1\n7", solve).unwrap(), "0\n");
}
