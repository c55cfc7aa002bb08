//! The cells that a beam lights among mirrors and splitters (Advent of Code 2023, day 16).
//!
//! The input is rows of `.`, mirrors `/` and `\`, and splitters `|` and `-`, with no size given. The
//! answers are for a beam that enters the top left cell from the left, and for the best of all that
//! enter from outside.

use gridcore::{moves, BoundedSearch, Grid, Input, Output, Result};

// The places in `moves::CLOCKWISE`.
const UP: usize = 0;
const RIGHT: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 3;

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let map = input.map()?;
    let size @ [rows, columns] = map.size();
    let mut search = BoundedSearch::new((size, 4), |(cell, way), next| {
        let mut go = |way: usize| {
            if let Some(ahead) = map.step(cell, moves::CLOCKWISE[way]) {
                next.step((ahead, way));
            }
        };
        match (map[cell], way) {
            ('/', _) => go([RIGHT, UP, LEFT, DOWN][way]),
            ('\\', _) => go([LEFT, DOWN, RIGHT, UP][way]),
            ('|', RIGHT | LEFT) => [UP, DOWN].into_iter().for_each(go),
            ('-', UP | DOWN) => [RIGHT, LEFT].into_iter().for_each(go),
            _ => go(way),
        }
    });
    let mut lit_by = |beam| {
        let mut lit = Grid::empty(size);
        search.for_each([beam], |(cell, _), _| lit.set(cell, true));
        lit.count()
    };
    let across = (0..rows).flat_map(|row| [([row, 0], RIGHT), ([row, columns - 1], LEFT)]);
    let upright = (0..columns).flat_map(|column| [([0, column], DOWN), ([rows - 1, column], UP)]);
    writeln!(out, "{}", lit_by(([0, 0], RIGHT)))?;
    writeln!(out, "{}", across.chain(upright).map(lit_by).max().unwrap_or(0))
}

fn main() -> std::process::ExitCode {
    gridcore::run("beam", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("...\n.|.\n...", solve).unwrap(), "3\n4\n");
    assert_eq!(gridcore::answer(".\\.\n.-/", solve).unwrap(), "6\n6\n");
}
