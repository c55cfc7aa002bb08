//! The fewest walls to break on the way from the top left corner to the bottom right.
//!
//! The input is the width and then the height, then rows of floor `0` and wall `1`. Every cell can
//! be entered, but only a step onto a wall costs anything.

use gridcore::{Grid, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [width, height] = input.read()?;
    let wall = input.plain_grid([height, width], "1", "0")?;
    let everywhere = Grid::full(wall.size());
    let walk = everywhere.walk().cost_by_cell(|cell| wall.get(cell));
    let broken = walk.distance([0, 0], [height - 1, width - 1]);
    writeln!(out, "{}", broken.expect("no cell is out of reach"))
}

fn main() -> std::process::ExitCode {
    gridcore::run("walls", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("4 3\n0110\n1101\n0010", solve).unwrap(), "2\n");
    assert_eq!(gridcore::answer("3 2\n0 0 1\n1 0 0", solve).unwrap(), "0\n");
}
