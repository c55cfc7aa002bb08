//! Going through the cells of a grid.

use std::fmt;

use super::Grid;

/// The cells of a [`Grid`], in reading order.
///
/// ```
/// let diagonal = gridcore::Grid::from_fn([3, 3], |[row, column]| row == column);
/// for [row, column] in &diagonal {
///     assert_eq!(row, column);
/// }
/// ```
#[derive(Clone)]
#[must_use]
pub struct GridIter<'a, const N: usize> {
    grid: &'a Grid<N>,
    next_word: usize,
    /// The cells of the current word that are still to come, and the cell of its lowest bit.
    word: u64,
    first: [usize; N],
}

impl<const N: usize> Grid<N> {
    /// The cells in the set, in reading order. `for cell in &grid` does the same.
    pub fn iter(&self) -> GridIter<'_, N> {
        GridIter { grid: self, next_word: 0, word: 0, first: [0; N] }
    }
}

impl<const N: usize> Iterator for GridIter<'_, N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        if self.word == 0 {
            let words = self.grid.words();
            let at = (self.next_word..words.len()).find(|&at| words[at] != 0)?;
            (self.word, self.next_word) = (words[at], at + 1);
            self.first = self.grid.layout.cell_of(64 * at);
        }
        let mut cell = self.first;
        cell[N - 1] += self.word.trailing_zeros() as usize;
        // Subtracting 1 changes the lowest set bit and only zeros below it, so this clears it.
        self.word &= self.word - 1;
        Some(cell)
    }
}

impl<'a, const N: usize> IntoIterator for &'a Grid<N> {
    type Item = [usize; N];
    type IntoIter = GridIter<'a, N>;

    fn into_iter(self) -> GridIter<'a, N> {
        self.iter()
    }
}

impl<const N: usize> fmt::Debug for GridIter<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("GridIter")
    }
}
