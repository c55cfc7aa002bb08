//! Moving or inverting all the cells of a grid at once.
//!
//! The words of a grid are one long string of bits, so a move of every cell is a shift of that
//! string. Bits that cross the end of a row or a level land on the wrong cell, and are cleared.

use std::borrow::Cow;
use std::ops::Range;

use super::bits::{bits_from, low_bits};
use super::layout::Layout;
use super::{size, Grid};

impl<const N: usize> Grid<N> {
    /// The grid with every cell moved by `offset`. Cells that leave it are lost. O(cells / 64 + rows).
    ///
    /// ```
    /// let ends = gridcore::Grid::from_cells([1, 4], [[0, 0], [0, 3]]);
    /// assert_eq!(Vec::from_iter(&ends.shifted([0, 1])), [[0, 1]]);
    /// assert_eq!(Vec::from_iter(&ends.shifted_wrapping([0, 1])), [[0, 0], [0, 1]]);
    /// ```
    #[must_use]
    pub fn shifted(&self, offset: [isize; N]) -> Self {
        let (layout, from) = (self.layout, self.words());
        if !size::spans(layout.size, offset) {
            return Grid::empty(layout.size);
        }
        let [ahead, back] = [1, -1].map(|sign| offset.map(|by| (sign * by).max(0) as usize));
        let bits = layout.bit_of(ahead) as isize - layout.bit_of(back) as isize;
        let (whole, part) = (bits.div_euclid(64), bits.rem_euclid(64));
        // Each new word is cut from two old ones, except at the two ends of the old string.
        // The lower one moves down by `64 - part` in two steps, since one shift by 64 would overflow.
        let inner = &from[(-whole - 1).max(0) as usize..from.len() - whole.max(0) as usize];
        let mut words = Vec::with_capacity(from.len());
        words.resize((whole + 1).max(0) as usize, 0);
        words.extend(inner.windows(2).map(|pair| pair[1] << part | pair[0] >> 1 >> (63 - part)));
        words.resize(from.len(), 0);
        for end in [whole, whole + from.len() as isize] {
            if let Some(word) = words.get_mut(end as usize) {
                *word = bits_from(from, 64 * end - bits);
            }
        }
        let landed = |axis: usize| ahead[axis]..layout.size[axis] - back[axis];
        Grid::cropped(layout, words, landed(N - 2), landed(N - 1))
    }

    /// The same, but a cell that leaves comes back at the opposite edge. Two shifts for each axis.
    #[must_use]
    pub fn shifted_wrapping(&self, offset: [isize; N]) -> Self {
        let mut grid = Cow::Borrowed(self);
        for (axis, &side) in self.size().iter().enumerate() {
            let (mut staying, mut leaving) = ([0; N], [0; N]);
            staying[axis] = offset[axis].rem_euclid(side.max(1) as isize);
            leaving[axis] = staying[axis] - side as isize;
            if staying[axis] != 0 {
                grid = Cow::Owned(grid.shifted(staying) | grid.shifted(leaving));
            }
        }
        grid.into_owned()
    }

    /// The cells that are not in the set. `!grid` is the same. O(cells / 64 + rows).
    #[must_use]
    pub fn complement(&self) -> Self {
        let words = self.words().iter().map(|word| !word).collect();
        Grid::cropped(self.layout, words, 0..self.size()[N - 2], 0..self.size()[N - 1])
    }

    /// The grid of those bits of `words` that lie in these rows and columns of each level.
    pub(super) fn cropped(
        layout: Layout<N>,
        mut words: Vec<u64>,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Self {
        let row_words = layout.row_words;
        for at in 0..row_words {
            let before = |column: usize| low_bits(column.saturating_sub(64 * at));
            let kept = before(columns.end) & !before(columns.start);
            if kept != !0 {
                words.chunks_exact_mut(row_words).for_each(|row| row[at] &= kept);
            }
        }
        for level in words.chunks_mut(layout.level_words.max(1)) {
            level[..rows.start * row_words].fill(0);
            level[rows.end * row_words..].fill(0);
        }
        Grid::from_words(layout, words)
    }
}
