//! The load of rocks that roll as a dish tilts (Advent of Code 2023, day 14).
//!
//! The input is rows of rolling rocks `O`, fixed rocks `#` and floor `.`, with no size. The answers
//! are the load after one tilt upwards, and after a billion rounds of tilts in all four directions.

use gridcore::moves::{DOWN, LEFT, RIGHT, UP};
use gridcore::{Grid, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let map = input.map()?;
    let (rocks, open) = (map.select(|cell| cell == 'O'), map.select(|cell| cell != '#'));
    let tilt = |mut rocks: Grid<2>, way: [isize; 2]| loop {
        let arrived = rocks.shifted(way) & (&open ^ &rocks);
        if arrived.is_empty() {
            return rocks;
        }
        rocks ^= arrived.shifted(way.map(|by| -by)) | arrived;
    };
    let load = |rocks: Grid<2>| rocks.iter().map(|[row, _]| map.size()[0] - row).sum::<usize>();
    writeln!(out, "{}", load(tilt(rocks.clone(), UP)))?;
    let round = |rocks| [UP, LEFT, DOWN, RIGHT].into_iter().fold(rocks, tilt);
    writeln!(out, "{}", load(gridcore::repeat(rocks, 1_000_000_000, round)))
}

fn main() -> std::process::ExitCode {
    gridcore::run("dish", solve)
}

#[test]
fn answers() {
    let top = "O....#....\nO.OO#....#\n.....##...\nOO.#O....O\n.O.....O#.";
    let bottom = "O.#..O.#.#\n..O..#O..O\n.......O..\n#....###..\n#OO..#....";
    assert_eq!(gridcore::answer(format!("{top}\n{bottom}"), solve).unwrap(), "136\n64\n");
}
