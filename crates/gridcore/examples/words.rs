//! How often XMAS is spelt, in any of eight directions (Advent of Code 2024, day 4).
//!
//! The input is rows of letters, with no size.

use gridcore::{moves, Input, Output, Result, Until};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let Some(map) = input.picture(Until::BlankLine)? else { return writeln!(out, "0") };
    let [x, m, a, s] = ['X', 'M', 'A', 'S'].map(|letter| map.cells_with([letter]));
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
