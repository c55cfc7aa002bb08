//! Random grids of many shapes.

use fastrand::Rng;
use gridcore::Grid;

use crate::naive::{self, Cells};

/// One grid twice: as the library holds it, and as the oracles do.
pub struct Case<const N: usize> {
    pub grid: Grid<N>,
    pub open: Cells<N>,
}

impl<const N: usize> Case<N> {
    pub fn new(size: [usize; N], open: Cells<N>) -> Self {
        Case { grid: Grid::from_cells(size, open.iter().copied()), open }
    }
}

/// Runs `test` once for each seed, and names the seed that fails.
pub fn for_seeds(seeds: u64, test: impl Fn(&mut Rng)) {
    struct Report(u64);
    impl Drop for Report {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in 0..seeds {
        let _report = Report(seed);
        test(&mut Rng::with_seed(seed));
    }
}

/// A width that is small, or on or around the end of half a word, a word or two.
pub fn width(rng: &mut Rng) -> usize {
    match rng.bool() {
        true => rng.usize(1..12),
        false => rng.choice([32, 64, 128]).unwrap() + rng.usize(..5) - 2,
    }
}

pub fn size<const N: usize>(rng: &mut Rng) -> [usize; N] {
    let width = width(rng);
    let longest = [if width < 12 { 40 } else { 12 }, if width < 12 { 12 } else { 5 }][N - 2];
    std::array::from_fn(|axis| if axis == N - 1 { width } else { rng.usize(1..=longest) })
}

/// A size with short rows, and one other side that is long.
pub fn narrow<const N: usize>(rng: &mut Rng) -> [usize; N] {
    let mut size = [(); N].map(|()| rng.usize(1..=4));
    if rng.usize(..10) == 0 {
        size[N - 1] = rng.usize(5..=33);
    }
    size[rng.usize(..N - 1)] = 4 * size[N - 1] + rng.usize(30..130);
    size
}

pub fn cell<const N: usize>(rng: &mut Rng, size: [usize; N]) -> [usize; N] {
    size.map(|side| rng.usize(..side))
}

pub fn cells<const N: usize>(rng: &mut Rng, size: [usize; N]) -> Vec<[usize; N]> {
    (0..rng.usize(..4)).map(|_| cell(rng, size)).collect()
}

/// Scattered walls of any density, tunnels through solid rock, or a maze.
pub fn case<const N: usize>(rng: &mut Rng, size: [usize; N]) -> Case<N> {
    let density = rng.f64().sqrt();
    let open: Cells<N> = match rng.usize(..3) {
        0 => naive::cells(size).filter(|_| rng.f64() < density).collect(),
        1 => tunnels(rng, size),
        _ => maze(rng, size),
    };
    Case::new(size, open)
}

/// A maze, in which ways are long.
pub fn winding<const N: usize>(rng: &mut Rng, size: [usize; N]) -> Case<N> {
    Case::new(size, maze(rng, size))
}

fn tunnels<const N: usize>(rng: &mut Rng, size: [usize; N]) -> Cells<N> {
    let (mut open, mut at) = (Cells::new(), cell(rng, size));
    for _ in 0..rng.usize(1..25) {
        let axis = rng.usize(..N);
        let end = rng.usize(..size[axis]);
        open.insert(at);
        while at[axis] != end {
            at[axis] = if at[axis] < end { at[axis] + 1 } else { at[axis] - 1 };
            open.insert(at);
        }
    }
    open
}

/// A perfect maze or one winding corridor, with up to three cells flipped.
fn maze<const N: usize>(rng: &mut Rng, size: [usize; N]) -> Cells<N> {
    let mut axes = std::array::from_fn(|axis| axis);
    rng.shuffle(&mut axes);
    let maze = match rng.bool() {
        true => stresskit::Cells::perfect_maze(size, &mut stresskit::Dice::new(rng.u64(..))),
        false => stresskit::Cells::corridor(size, axes),
    };
    let flipped = cells(rng, size);
    let carved = naive::cells(size).zip(maze.cells);
    carved.filter(|(cell, byte)| (*byte == b'#') == flipped.contains(cell)).map(|it| it.0).collect()
}
