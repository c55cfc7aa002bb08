//! Counting the neighbours of all cells at once.
//!
//! The counts are binary numbers, with one grid for each digit. Adding a shifted grid to them is
//! addition with a carry, as on paper, done for 64 cells in each step.

use super::bits::bit_at;
use super::layout::Layout;
use super::{size, Grid};

/// For each cell, how many of its neighbours are in a grid. [`Grid::neighbour_counts`] makes it.
///
/// ```
/// let alive = gridcore::Grid::from_fn([3, 3], |[row, _]| row == 1);
/// let counts = alive.neighbour_counts(gridcore::moves::around());
/// assert_eq!(counts.get([0, 1]), 3);
/// let next = counts.select(|count| count == 3) | counts.select(|count| count == 2) & &alive;
/// assert_eq!(next, alive.transposed());
/// ```
#[derive(Clone, Debug)]
pub struct NeighbourCounts<const N: usize> {
    layout: Layout<N>,
    /// The words of a grid for each digit, the lowest first. One buffer holds them all, since an
    /// allocator would hand several back to the system after each round of a simulation.
    digits: Vec<u64>,
    /// The number of moves, which no count exceeds.
    most: usize,
}

impl<const N: usize> Grid<N> {
    /// For each cell, in the set or not, how many of `moves` lead from it to a cell in the set.
    /// O(m log m) passes over the grid for m moves, and a pass is O(cells / 64 + rows).
    #[must_use]
    pub fn neighbour_counts(
        &self,
        moves: impl IntoIterator<Item = [isize; N]>,
    ) -> NeighbourCounts<N> {
        let moves = moves.into_iter().filter(|&offset| size::spans(self.size(), offset));
        self.count_by(moves.collect(), Grid::shifted)
    }

    /// The same where the edges wrap around. Two moves that lead to one cell both count.
    #[must_use]
    pub fn neighbour_counts_wrapping(
        &self,
        moves: impl IntoIterator<Item = [isize; N]>,
    ) -> NeighbourCounts<N> {
        self.count_by(moves.into_iter().collect(), Grid::shifted_wrapping)
    }

    fn count_by(
        &self,
        moves: Vec<[isize; N]>,
        shift: fn(&Self, [isize; N]) -> Self,
    ) -> NeighbourCounts<N> {
        let len = self.layout.words.max(1);
        let mut digits = Vec::<u64>::with_capacity(len * (moves.len().max(1).ilog2() as usize + 1));
        for (done, offset) in moves.iter().enumerate() {
            let mut carries = shift(self, offset.map(|by| -by));
            for digits in digits.chunks_mut(len) {
                for (digit, carry) in digits.iter_mut().zip(carries.words_mut()) {
                    (*digit, *carry) = (*digit ^ *carry, *digit & *carry);
                }
            }
            // After 1, 2, 4, 8, … moves, a count can need one more digit.
            if (done + 1).is_power_of_two() {
                digits.extend_from_slice(carries.words());
            }
        }
        NeighbourCounts { layout: self.layout, digits, most: moves.len() }
    }
}

impl<const N: usize> NeighbourCounts<N> {
    /// The count of `cell`. Panics on a cell outside the grid.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn get(&self, cell: [usize; N]) -> usize {
        size::assert_inside(self.layout.size, cell);
        let (bit, digits) = (self.layout.bit_of(cell), self.digits.chunks(self.layout.words));
        digits.enumerate().map(|(place, digits)| bit_at(digits, bit) << place).sum::<u64>() as usize
    }

    /// The grid of the cells whose count passes `test`, which is asked once for each possible count.
    /// O(log m) passes over the grid for each count that passes.
    #[must_use]
    pub fn select(&self, test: impl Fn(usize) -> bool) -> Grid<N> {
        let grids = (0..=self.most).filter(|&count| test(count)).map(|count| self.exactly(count));
        grids.reduce(|one, other| one | other).unwrap_or_else(|| Grid::empty(self.layout.size))
    }

    fn exactly(&self, count: usize) -> Grid<N> {
        let (size, mut words) = (self.layout.size, vec![!0; self.layout.words]);
        for (place, digits) in self.digits.chunks(words.len().max(1)).enumerate() {
            let flip = if count >> place & 1 == 1 { 0 } else { !0 };
            words.iter_mut().zip(digits).for_each(|(word, digit)| *word &= digit ^ flip);
        }
        Grid::cropped(self.layout, words, 0..size[N - 2], 0..size[N - 1])
    }
}
