//! The fewest cells of sea that a bridge between two islands covers (Baekjoon 2146).
//!
//! The input is the side of a square, then rows of land `1` and sea `0`. A shortest bridge crosses
//! from the cells nearest to one island to those nearest to another. The answer is -1 for one island.

use gridcore::{Grid, Input, OrMinusOne, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let side = input.read()?;
    let land = input.plain_grid([side, side], "1", "0")?;
    let (islands, everywhere) = (land.walk().regions(), Grid::full(land.size()));
    let island_of_source: Vec<_> =
        land.iter().map(|cell| islands.of(cell).unwrap() as u32).collect();
    let nearest = everywhere.walk().territories(&land);
    let island_near =
        Table::from_fn(land.size(), |cell| Some(island_of_source[nearest.source(cell)?]));
    let mut lengths = Vec::new();
    for (cell, island) in island_near.iter() {
        for beside in island_near.neighbours(cell).filter(|&it| island_near[it] != *island) {
            lengths.extend(nearest.distances.get(cell).zip(nearest.distances.get(beside)));
        }
    }
    writeln!(out, "{}", lengths.iter().map(|(ours, theirs)| ours + theirs).min().or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("bridge", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3\n1 0 0\n0 0 0\n0 0 1", solve).unwrap(), "3\n");
    assert_eq!(gridcore::answer("2\n1 1\n0 1", solve).unwrap(), "-1\n");
}
