//! Going through the cells of a grid.

use std::slice;

use crate::grid::layout::Layout;

/// The cells of a [`Grid`](crate::Grid), in reading order.
///
/// ```
/// let diagonal = gridcore::Grid::from_fn([3, 3], |[row, column]| row == column);
/// for [row, column] in &diagonal {
///     assert_eq!(row, column);
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GridIter<'a, const N: usize> {
    layout: Layout<N>,
    later_words: slice::Iter<'a, u64>,
    /// The cells of the current word that are still to come, and the cell of its lowest bit.
    word: u64,
    first: [usize; N],
}

impl<'a, const N: usize> GridIter<'a, N> {
    pub(super) fn new(layout: Layout<N>, words: &'a [u64]) -> Self {
        GridIter { layout, later_words: words.iter(), word: 0, first: [0; N] }
    }
}

impl<const N: usize> Iterator for GridIter<'_, N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        if self.word == 0 {
            self.word = *self.later_words.find(|&&word| word != 0)?;
            let index = self.layout.words - self.later_words.len() - 1;
            self.first = self.layout.cell_of(64 * index);
        }
        let mut cell = self.first;
        cell[N - 1] += self.word.trailing_zeros() as usize;
        // Subtracting 1 changes the lowest set bit and only zeros below it, so this clears it.
        self.word &= self.word - 1;
        Some(cell)
    }
}
