//! Where each cell's bit lives.
//!
//! Every row starts a new word and ends in at least one clear bit, and a clear row parts the
//! levels. So the cell above or below is the same bit of another word, and a step off the grid
//! lands on a wall or outside the words, never on another cell.
//!
//! ```text
//!            bit 0 ->            63
//! word 0     level 0, row 0  000000
//! word 1     level 0, row 1  000000
//! word 2     0000000000000000000000
//! word 3     level 1, row 0  000000
//! ```

use crate::size;

/// A step that leaves the words from anywhere, forward or back, in words or in bits.
const NOWHERE: usize = 1 << (usize::BITS - 8);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout<const N: usize> {
    pub size: [usize; N],
    pub row_words: usize,
    pub level_words: usize,
}

impl<const N: usize> Layout<N> {
    const SUPPORTED: () = assert!(N == 2 || N == 3, "a grid has two or three dimensions");

    #[inline]
    pub fn new(size: [usize; N]) -> Self {
        let () = Self::SUPPORTED;
        let (rows, row_words) = (size[N - 2], size[N - 1] / 64 + 1);
        let border = usize::from(N == 3 && rows > 1);
        Layout { size, row_words, level_words: (rows + border) * row_words }
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.level_words * if N == 3 { self.size[0] } else { 1 }
    }

    /// The words from a cell to its neighbour in the next level, and in the next row.
    #[inline]
    pub fn strides(&self) -> [usize; 2] {
        [self.level_words, if self.size[N - 2] > 1 { self.row_words } else { NOWHERE }]
    }

    #[inline]
    #[track_caller]
    pub fn bit_of(&self, cell: [usize; N]) -> usize {
        size::assert_inside(self.size, cell);
        let level = if N == 3 { cell[0] } else { 0 };
        64 * (level * self.level_words + cell[N - 2] * self.row_words) + cell[N - 1]
    }

    #[inline]
    pub fn cell_of(&self, bit: usize) -> [usize; N] {
        let (level, row) = (64 * self.level_words, 64 * self.row_words);
        let cell = [bit / level, bit % level / row, bit % level % row];
        std::array::from_fn(|axis| cell[axis + 3 - N])
    }
}

/// The word at `at`. Everything outside the words is wall.
#[inline]
pub fn word_at(words: &[u64], at: usize) -> u64 {
    words.get(at).copied().unwrap_or(0)
}
