//! The fewest jumps from the top left corner to the bottom right (Kattis, "Grid").
//!
//! The input is the number of rows and columns, then rows of digits. Each is the length of the
//! jumps from its cell, which go up, down, left or right. The answer is -1 where there is no way.

use gridcore::{moves, Input, OrMinusOne, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [rows, columns] = input.read()?;
    let length = &input.digits([rows, columns])?;
    let walk = length.walk().moves([]).add_jumps(|cell, _| {
        let far = isize::from(length[cell]);
        moves::CLOCKWISE
            .into_iter()
            .filter_map(move |[down, right]| length.step(cell, [far * down, far * right]))
    });
    writeln!(out, "{}", walk.distance([0, 0], [rows - 1, columns - 1]).or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("jumps", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 3\n210\n100\n200", solve).unwrap(), "2\n");
    assert_eq!(gridcore::answer("2 2\n22\n22", solve).unwrap(), "-1\n");
}
