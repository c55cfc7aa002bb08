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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout<const N: usize> {
    pub size: [usize; N],
    pub row_words: usize,
    pub level_words: usize,
    pub words: usize,
}

impl<const N: usize> Layout<N> {
    /// Naming this fails to compile for any other number of dimensions.
    const CLEAR_ROWS: usize = {
        assert!(N == 2 || N == 3, "a grid has two or three dimensions");
        N - 2
    };

    pub fn new(size: [usize; N]) -> Self {
        let row_words = size[N - 1] / 64 + 1;
        let level_words = (size[N - 2] + Self::CLEAR_ROWS) * row_words;
        let words = level_words * if N == 3 { size[0] } else { 1 };
        Layout { size, row_words, level_words, words }
    }

    /// The first word of the row that holds `cell`.
    #[inline]
    pub fn row_of(&self, cell: [usize; N]) -> usize {
        let level = if N == 3 { cell[0] } else { 0 };
        level * self.level_words + cell[N - 2] * self.row_words
    }

    #[inline]
    pub fn bit_of(&self, cell: [usize; N]) -> usize {
        64 * self.row_of(cell) + cell[N - 1]
    }

    pub fn cell_of(&self, bit: usize) -> [usize; N] {
        let (mut cell, word) = ([bit / 64 / self.level_words; N], bit / 64 % self.level_words);
        cell[N - 2] = word / self.row_words;
        cell[N - 1] = word % self.row_words * 64 + bit % 64;
        cell
    }
}
