//! What can be seen in a straight line.

use std::iter;

use super::table::Table;
use super::{size, Grid};

const STAYS: &str = "a line of sight needs an offset that is not zero";

impl<const N: usize> Grid<N> {
    /// The open cells that repeated steps by `offset` pass, up to a wall or the edge. `cell` itself
    /// is not among them, and may be a wall. O(1) for each cell. Panics on an offset of zero.
    #[track_caller]
    pub fn ray(
        &self,
        cell: [usize; N],
        offset: [isize; N],
    ) -> impl Iterator<Item = [usize; N]> + '_ {
        ray(self.size(), cell, offset).take_while(move |&to| self.holds(to))
    }

    /// For each open cell, how many cells it sees: itself, and its [ray](Self::ray) along each of
    /// `moves`. A wall has 0. With one move, that is the length of the open run that starts at the
    /// cell. O(cells) for each move.
    ///
    /// ```
    /// use gridcore::moves::{self, RIGHT};
    ///
    /// let open = gridcore::Grid::from_fn([2, 4], |cell| cell != [0, 2]);
    /// assert_eq!(open.ray([0, 0], RIGHT).collect::<Vec<_>>(), [[0, 1]]);
    /// assert_eq!(open.sight_counts([RIGHT]).to_string(), "2101\n4321\n");
    /// assert_eq!(open.sight_counts(moves::faces()).to_string(), "3302\n5545\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn sight_counts(&self, moves: impl IntoIterator<Item = [isize; N]>) -> Table<u32, N> {
        let (size, mut counts) = (self.size(), self.flags().map(u32::from));
        for offset in moves.into_iter().filter(|&offset| size::spans(size, offset)) {
            assert!(offset != [0; N], "{}", STAYS);
            let goes_on = (self.shifted(offset.map(|by| -by)) & self).flags().values;
            let stride = (0..N).fold(0, |stride, axis| stride * size[axis] as isize + offset[axis]);
            // A ray is one longer than the ray of the next cell, so that cell must come first.
            let len = stride.unsigned_abs();
            let cells = counts.values.iter_mut().zip(&goes_on);
            match stride {
                -1 => add_rays_by_cell(cells),
                1 => add_rays_by_cell(cells.rev()),
                _ => {
                    let blocks = counts.values.chunks_mut(len).zip(goes_on.chunks(len));
                    if stride < 0 {
                        add_rays_by_block(blocks, len);
                    } else {
                        add_rays_by_block(blocks.rev(), len);
                    }
                }
            }
        }
        counts
    }
}

impl<T, const N: usize> Table<T, N> {
    /// As [`Grid::ray`], up to the edge. The table may change meanwhile.
    #[track_caller]
    pub fn ray(
        &self,
        cell: [usize; N],
        offset: [isize; N],
    ) -> impl Iterator<Item = [usize; N]> + 'static {
        ray(self.size, cell, offset)
    }
}

#[track_caller]
fn ray<const N: usize>(
    size: [usize; N],
    mut cell: [usize; N],
    offset: [isize; N],
) -> impl Iterator<Item = [usize; N]> {
    size::assert_inside(size, cell);
    assert!(offset != [0; N], "{}", STAYS);
    iter::from_fn(move || {
        cell = size::step(size, cell, offset)?;
        Some(cell)
    })
}

/// Adds to each count the length of its ray, which is 0 or goes on through the cell before.
/// A flag of 1, negated, has all its bits set. So the `&` keeps or clears the length with no branch.
fn add_rays_by_cell<'a>(cells: impl Iterator<Item = (&'a mut u32, &'a u8)>) {
    let mut ray = 0;
    for (count, &goes_on) in cells {
        ray = (ray + 1) & u32::from(goes_on).wrapping_neg();
        *count += ray;
    }
}

/// The same where a ray goes on through the same place of the block before.
fn add_rays_by_block<'a>(blocks: impl Iterator<Item = (&'a mut [u32], &'a [u8])>, len: usize) {
    let mut rays = vec![0; len];
    for (counts, flags) in blocks {
        for ((count, &goes_on), ray) in counts.iter_mut().zip(flags).zip(&mut rays) {
            *ray = (*ray + 1) & u32::from(goes_on).wrapping_neg();
            *count += *ray;
        }
    }
}
