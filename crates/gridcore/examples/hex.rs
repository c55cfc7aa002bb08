//! The walls of buildings that can be seen from outside, on hexagons (JOI 2012, "Illumination").
//!
//! The input is the width and then the height, then rows of buildings `1` and empty cells `0`. The
//! first row lies half a cell further right than the second, and so on.

use gridcore::{Grid, Input, Output, Result, Shifted};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let [width, height] = input.read()?;
    let built = input.plain_grid([height, width], "1", "0")?.with_border(false);
    let empty = Grid::full(built.size()).difference(&built);
    let outside = empty.walk().hexagons(Shifted::OddRows).flood([0, 0]);
    let walls_seen = |cell| {
        let sides = Shifted::OddRows.moves_from(cell);
        sides.into_iter().filter(|&side| outside.step(cell, side).is_some()).count()
    };
    writeln!(out, "{}", built.iter().map(walls_seen).sum::<usize>())
}

fn main() -> std::process::ExitCode {
    gridcore::run("hex", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("2 2\n1 0\n0 1", solve).unwrap(), "10\n");
    // A ring of six round a courtyard.
    assert_eq!(gridcore::answer("3 3\n1 1 0\n1 0 1\n1 1 0", solve).unwrap(), "18\n");
}
