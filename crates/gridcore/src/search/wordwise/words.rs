//! Places among a grid's words, and spreading along one word.
//!
//! Places are signed, so that a step is an addition. One that leaves the words finds a wall. The
//! lowest bit of a word is its leftmost cell, so `<< 1` is a step to the right.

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
    #[inline]
    pub fn of<const N: usize>(layout: &Layout<N>) -> Self {
        let [level, row] = layout.strides();
        Strides { level, row }
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Strides { level: -self.level, row: -self.row }
    }

    /// The six moves in bits, with opposites side by side. The last two change the level.
    #[inline]
    pub fn moves(self) -> [isize; 6] {
        [1, -1, 64 * self.row, -64 * self.row, 64 * self.level, -64 * self.level]
    }
}

#[inline]
pub fn word_at(words: &[u64], at: isize) -> u64 {
    // A negative place turns into a huge one, so one test covers both ends.
    *words.get(at as usize).unwrap_or(&0)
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
