//! Counting the neighbours of all cells at once.
//!
//! The counts are binary numbers, with one grid for each digit. Adding a shifted grid to them is
//! addition with a carry, as on paper, done for 64 cells in each step.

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
    size: [usize; N],
    /// The lowest digit comes first.
    digits: Vec<Grid<N>>,
    /// How many grids have been added, which no count exceeds.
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
        NeighbourCounts::of(self.size(), moves.map(|offset| self.shifted(offset.map(|by| -by))))
    }

    /// The same where the edges wrap around. Two moves that lead to one cell both count.
    #[must_use]
    pub fn neighbour_counts_wrapping(
        &self,
        moves: impl IntoIterator<Item = [isize; N]>,
    ) -> NeighbourCounts<N> {
        let seen_by = |offset: [isize; N]| self.shifted_wrapping(offset.map(|by| -by));
        NeighbourCounts::of(self.size(), moves.into_iter().map(seen_by))
    }
}

impl<const N: usize> NeighbourCounts<N> {
    fn of(size: [usize; N], grids: impl Iterator<Item = Grid<N>>) -> Self {
        let mut counts = NeighbourCounts { size, digits: Vec::new(), most: 0 };
        for mut carries in grids {
            for digits in &mut counts.digits {
                let words = digits.bits.as_raw_mut_slice().iter_mut();
                for (digit, carry) in words.zip(carries.bits.as_raw_mut_slice()) {
                    (*digit, *carry) = (*digit ^ *carry, *digit & *carry);
                }
            }
            counts.most += 1;
            if counts.most.is_power_of_two() {
                counts.digits.push(carries);
            }
        }
        counts
    }

    /// The count of `cell`. Panics on a cell outside the grid.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn get(&self, cell: [usize; N]) -> usize {
        size::assert_inside(self.size, cell);
        self.digits.iter().rev().fold(0, |count, digit| 2 * count + usize::from(digit.holds(cell)))
    }

    /// The grid of the cells whose count passes `test`, which is asked once for each possible count.
    #[must_use]
    pub fn select(&self, test: impl Fn(usize) -> bool) -> Grid<N> {
        let mut chosen = Grid::empty(self.size);
        for count in (0..=self.most).filter(|&count| test(count)) {
            let mut equal = chosen.complement();
            for (place, digits) in self.digits.iter().enumerate() {
                let flip = if count >> place & 1 == 1 { 0 } else { !0 };
                let words = equal.bits.as_raw_mut_slice().iter_mut();
                words.zip(digits.words()).for_each(|(equal, digit)| *equal &= digit ^ flip);
            }
            chosen |= equal;
        }
        chosen
    }
}
