//! The plain searches, with face moves and no rules, on a grid's raw words.
//!
//! Places are signed here, so that a step is an addition. One that leaves the words finds a wall.

mod corridor;
mod detours;
mod distance;
mod flood;
mod route;
mod straight;
mod tiny;
mod turn;

use crate::grid::layout::Layout;
use crate::memory::{filled, push};
use crate::{Grid, Route};

/// A word of the grid, and some of its cells.
#[derive(Clone, Copy)]
struct Patch {
    at: isize,
    cells: u64,
}

impl Patch {
    /// The one cell at `bit`.
    fn of(bit: isize) -> Self {
        Patch { at: bit >> 6, cells: 1 << (bit & 63) }
    }

    fn touches(self, words: &[u64]) -> bool {
        word_at(words, self.at) & self.cells != 0
    }
}

/// How to get from one cell to another where nothing is in the way.
#[derive(Clone, Copy)]
struct Course {
    /// The bit of the end that is further left, where the course starts, and of the other.
    left: isize,
    right: isize,
    /// The words to add for a step towards the right end's level, and towards its row.
    toward: [isize; 2],
    /// How many levels, rows and columns lie between the ends.
    steps: [usize; 3],
}

impl Course {
    fn new<const N: usize>(layout: &Layout<N>, a: [usize; N], b: [usize; N]) -> Self {
        let [from, to] = if a[N - 1] > b[N - 1] { [b, a] } else { [a, b] };
        let (mut toward, mut steps) = (layout.strides(), [0; 3]);
        for axis in 0..N {
            steps[axis + 3 - N] = from[axis].abs_diff(to[axis]);
            if from[axis] > to[axis] {
                toward[axis + 3 - N] *= -1;
            }
        }
        let [left, right] = [from, to].map(|cell| layout.bit_of(cell) as isize);
        Course { left, right, toward, steps }
    }

    fn length(self) -> usize {
        self.steps.iter().sum()
    }
}

fn word_at(words: &[u64], at: isize) -> u64 {
    *words.get(at as usize).unwrap_or(&0)
}

/// The six moves, in bits. Those at `2 * axis` and `2 * axis + 1` are opposites.
fn moves([level, row]: [isize; 2]) -> [isize; 6] {
    [1, -1, 64 * row, -64 * row, 64 * level, -64 * level]
}

/// The cells of `open` that `seeds`, which lie within it, reach by steps to higher bits.
///
/// Adding a seed to its run of ones carries through to the end of the run, and flips all of it.
fn spread_right(seeds: u64, open: u64) -> u64 {
    (open.wrapping_add(seeds) ^ open) & open | seeds
}

/// The same towards lower bits. No carry runs that way, so this doubles its stride six times.
#[inline]
fn spread_left(mut seeds: u64, mut open: u64) -> u64 {
    if seeds >> 1 & open & !seeds != 0 {
        for stride in [1, 2, 4, 8, 16, 32] {
            seeds |= seeds >> stride & open;
            open &= open >> stride;
        }
    }
    seeds
}
