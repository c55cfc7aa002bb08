//! How long a baby shark finds fish to eat (Baekjoon 16236).
//!
//! The input is the side of a square, then rows of spaced numbers: 0 for water, 9 for the shark, and
//! else the size of a fish. The shark has size 2, cannot pass a larger fish, and goes to eat the
//! nearest smaller one, the first in reading order. It grows by 1 after as many fish as its size.

use gridcore::{Input, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let side = input.read()?;
    let mut sea: Table<u32, 2> = input.table([side, side])?;
    let mut shark = sea.find(9).next().ok_or_else(|| input.error("expected a shark"))?;
    let (mut size, mut eaten, mut time) = (2, 0, 0);
    loop {
        sea[shark] = 0;
        let swim = sea.walk().allow(|step| sea[step.to] <= size);
        let meal = swim.layers(shark).find_map(|layer| {
            let prey = layer.cells.into_iter().filter(|&cell| (1..size).contains(&sea[cell]));
            Some((prey.min()?, layer.distance))
        });
        let Some((fish, distance)) = meal else { return writeln!(out, "{time}") };
        (shark, eaten, time) = (fish, eaten + 1, time + distance);
        if eaten == size {
            (size, eaten) = (size + 1, 0);
        }
    }
}

fn main() -> std::process::ExitCode {
    gridcore::run("shark", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3\n0 0 1\n0 3 3\n9 3 1", solve).unwrap(), "4\n");
    assert_eq!(gridcore::answer("2\n9 1\n1 2", solve).unwrap(), "4\n");
}
