//! How many rounds until black cells, spreading to their neighbours, cover the grid?
//!
//! The input is rows of white `.` and black `#`, with no size given. A cell turns black in the
//! round that equals its distance from the nearest black cell.

use gridcore::{Grid, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size = input.size_ahead::<char>()?;
    let black = input.plain_grid(size, "#", ".")?;
    match Grid::full(size).walk().farthest(&black) {
        Some(last) => writeln!(out, "{}", last.distance),
        None => writeln!(out, "never"),
    }
}

fn main() -> std::process::ExitCode {
    gridcore::run("spread", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("#....\n.....\n....#", solve).unwrap(), "3\n");
    assert_eq!(gridcore::answer("#", solve).unwrap(), "0\n");
    assert_eq!(gridcore::answer("..", solve).unwrap(), "never\n");
}
