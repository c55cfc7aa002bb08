//! Cells as single numbers, called spots, so that a step is one addition.
//!
//! A margin follows each row and each level, as wide as the longest step along it. So a step off
//! the grid lands in a margin or past either end, never on another cell.
//!
//! ```text
//!  0  1  2  3 |  4     A grid of 2 by 4 with a margin of 1. A step down adds 5.
//!  5  6  7  8 |  9     A step right from 3, or left from 5, lands on 4.
//! ```

use crate::grid::{size, Grid};
use crate::memory;
use crate::search::engines::parts::marks::{self, Marks};

/// The most spots for which [`Frame::cell_at`] is exact.
const MOST_SPOTS: usize = u32::MAX as usize;

#[derive(Clone, Copy)]
pub struct Frame<const N: usize> {
    pub size: [usize; N],
    /// The number of spots.
    pub len: usize,
    strides: [usize; N],
    /// 2^64 divided by each stride, just under. A product with it takes the place of a division.
    reciprocals: [u64; N],
}

impl<const N: usize> Frame<N> {
    /// A frame whose margins catch a step by any of `offsets`.
    pub fn new(size: [usize; N], offsets: impl Iterator<Item = [isize; N]>) -> Self {
        let mut margins = [0; N];
        for offset in offsets {
            for axis in 1..N {
                margins[axis] = offset[axis].unsigned_abs().max(margins[axis]);
            }
        }
        let (mut strides, mut len) = ([0; N], 1_usize);
        for axis in (0..N).rev() {
            strides[axis] = len;
            len = len.saturating_mul((size[axis] + margins[axis]).max(1));
        }
        if len > MOST_SPOTS {
            memory::exhausted();
        }
        Frame { size, len, strides, reciprocals: strides.map(|stride| u64::MAX / stride as u64) }
    }

    #[inline(always)]
    pub fn spot_of(&self, cell: [usize; N]) -> usize {
        (0..N).fold(0, |spot, axis| spot + cell[axis] * self.strides[axis])
    }

    /// A bit for each spot, set where `grid` has a cell.
    pub fn spots_of(&self, grid: &Grid<N>) -> Vec<u64> {
        let mut spots = marks::unmarked(self.len);
        for start in size::row_starts(grid.size()) {
            for (at, &word) in grid.row(start).iter().enumerate() {
                spots.add_word(self.spot_of(start) + 64 * at, word);
            }
        }
        spots
    }

    /// What a step by `offset` adds to a spot. Before spot 0, that wraps to past the end.
    pub fn delta_of(&self, offset: [isize; N]) -> isize {
        (0..N).fold(0, |delta, axis| delta + offset[axis] * self.strides[axis] as isize)
    }

    #[inline(always)]
    pub fn cell_at(&self, spot: usize) -> [usize; N] {
        let (mut cell, mut rest) = ([0; N], spot);
        for (axis, place) in cell[..N - 1].iter_mut().enumerate() {
            // The reciprocal is a little short, and the 1 makes up for it: exact for 32 bits.
            let quotient = ((rest as u128 + 1) * u128::from(self.reciprocals[axis])) >> 64;
            *place = quotient as usize;
            rest -= *place * self.strides[axis];
        }
        cell[N - 1] = rest;
        cell
    }
}
