//! The area and the perimeter of the largest blob of ice cream (USACO, "Icy Perimeter").
//!
//! The input is the side of a square, then rows of ice cream `#` and empty cells `.`. Of blobs
//! that are as large, the one with the shortest perimeter counts.

use std::cmp::Reverse;

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let side = input.read()?;
    let blobs = input.plain_grid([side, side], "#", ".")?.walk().regions();
    let measured = blobs.sizes().iter().copied().zip(blobs.perimeters());
    let best = measured.max_by_key(|&(area, perimeter)| (area, Reverse(perimeter)));
    let (area, perimeter) = best.unwrap_or((0, 0));
    writeln!(out, "{area} {perimeter}")
}

fn main() -> std::process::ExitCode {
    gridcore::run("perimeter", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("4\n####\n....\n##..\n##..", solve).unwrap(), "4 8\n");
    assert_eq!(gridcore::answer("3\n###\n#.#\n###", solve).unwrap(), "8 16\n");
}
