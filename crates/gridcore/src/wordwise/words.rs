//! Places among a grid's words, and spreading along one word.
//!
//! Places are signed, so that a step is an addition. One that leaves the words finds a wall. The
//! lowest bit of a word is its leftmost cell, so `<< 1` is a step to the right.

use crate::grid::bits::word_at;
use crate::grid::layout::Layout;

/// The leftmost cell of a word.
pub const FIRST: u64 = 1;
/// The rightmost.
pub const LAST: u64 = 1 << 63;

/// A word of the grid, and some of its cells.
#[derive(Clone, Copy)]
pub struct Patch {
    pub at: isize,
    pub cells: u64,
}

impl Patch {
    /// The one cell at `bit`.
    #[inline]
    pub fn of(bit: isize) -> Self {
        // Unlike a division by 64, the shift rounds down, so a bit before the grid stays outside.
        Patch { at: bit >> 6, cells: 1 << (bit & 63) }
    }

    #[inline]
    pub fn touches(self, words: &[u64]) -> bool {
        word_at(words, self.at) & self.cells != 0
    }
}

/// The words to add for a step to another level, and to another row.
#[derive(Clone, Copy)]
pub struct Strides {
    pub level: isize,
    pub row: isize,
}

impl Strides {
    /// To the next level, and the next row.
    pub fn of<const N: usize>(layout: &Layout<N>) -> Self {
        Strides { level: layout.level_words as isize, row: layout.row_words as isize }
    }
}

/// The cells of `open` that `seeds`, which lie within it, reach by steps to the right.
///
/// Adding a seed to its run of ones carries through to the end of the run, and flips all of it.
#[inline]
pub fn spread_right(seeds: u64, open: u64) -> u64 {
    (open.wrapping_add(seeds) ^ open) & open | seeds
}

/// The same to the left. No carry runs that way, so this doubles its stride six times.
#[inline]
pub fn spread_left(mut seeds: u64, mut open: u64) -> u64 {
    let can_move = seeds >> 1 & open & !seeds != 0;
    if can_move {
        for stride in [1, 2, 4, 8, 16, 32] {
            seeds |= seeds >> stride & open;
            // Keep the cells that start an open run as long as the next stride.
            open &= open >> stride;
        }
    }
    seeds
}
