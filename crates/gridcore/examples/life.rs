//! Rounds of the Game of Life (Advent of Code 2015, day 18).
//!
//! The input is the number of rows, columns and rounds, then rows of lights that are on `#` or off
//! `.`. The answer is how many are on at the end.

use gridcore::{moves, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let (size, rounds): ([usize; 2], usize) = input.read()?;
    let mut lit = input.plain_grid(size, "#", ".")?;
    for _ in 0..rounds {
        let around = lit.neighbour_counts(moves::around());
        lit = lit & around.select(|count| count == 2) | around.select(|count| count == 3);
    }
    writeln!(out, "{}", lit.count())
}

fn main() -> std::process::ExitCode {
    gridcore::run("life", solve)
}

#[test]
fn answers() {
    let input = "6 6 4\n.#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..";
    assert_eq!(gridcore::answer(input, solve).unwrap(), "4\n");
}
