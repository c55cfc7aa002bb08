//! How often XMAS is spelt, in any of eight directions (Advent of Code 2024, day 4).
//!
//! The input is rows of letters, with no size.

use gridcore::{moves, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let map = input.map()?;
    let [x, m, a, s] = ['X', 'M', 'A', 'S'].map(|letter| map.select(|cell| cell == letter));
    let ends = |by| ((x.shifted(by) & &m).shifted(by) & &a).shifted(by) & &s;
    writeln!(out, "{}", moves::around().map(|by| ends(by).count()).sum::<usize>())
}

fn main() -> std::process::ExitCode {
    gridcore::run("words", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("..X...\n.SAMX.\n.A..A.\nXMAS.S\n.X....", solve).unwrap(), "4\n");
}
