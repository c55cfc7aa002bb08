//! A grid inside a border of walls, its rows end to end, so that a step is an addition.
//!
//! ```text
//! # # # # #     Each bit's place is a spot. The border is as thick as the longest move, and
//! . . # . #     the one after a row is also the one before the next.
//! . # . . #
//! # # # # #
//! ```

use super::bits::bit_at;
use super::size::{self, area};
use super::Grid;
use crate::memory;

pub struct Frame<const N: usize> {
    pub size: [usize; N],
    /// A bit for each spot, set where it is open.
    pub open: Vec<u64>,
    pub ways: Vec<Way<N>>,
    pub spots: Spots<N>,
    /// 2^64 divided by the spots in a row, rounded up. Multiplying by it is a quick way to divide.
    per_row: u64,
}

/// Where the cells lie among the spots.
#[derive(Clone, Copy, Debug)]
pub struct Spots<const N: usize> {
    /// The size with the border after each side.
    padded: [usize; N],
    first: usize,
}

impl<const N: usize> Spots<N> {
    pub fn of(&self, cell: [usize; N]) -> usize {
        self.first + size::rank(self.padded, cell)
    }
}

/// A move.
#[derive(Clone, Copy)]
pub struct Way<const N: usize> {
    /// Its place in the list of moves.
    pub number: usize,
    pub offset: [isize; N],
    /// What it adds to a spot. One that is longer than the grid leads just off it.
    pub stride: isize,
}

impl<const N: usize> Frame<N> {
    pub fn new(open: &Grid<N>, moves: &[[isize; N]]) -> Self {
        let (size, mut border) = (open.size(), [1; N]);
        let mut padded = size;
        for axis in 0..N {
            let reaches = moves.iter().map(|offset| offset[axis].unsigned_abs().min(size[axis]));
            border[axis] = reaches.fold(border[axis], usize::max);
            padded[axis] += border[axis];
        }
        let spots = Spots { padded, first: size::rank(padded, border) };
        let mut words = memory::filled(0, (spots.first + area(&padded)) / 64 + 2);
        for start in size::row_starts(size) {
            let (first, shift) = (spots.of(start) / 64, spots.of(start) % 64);
            for (at, &cells) in open.row(start).iter().enumerate() {
                words[first + at] |= cells << shift;
                words[first + at + 1] |= cells >> 1 >> (63 - shift);
            }
        }
        let per_row = u64::MAX / padded[N - 1].max(2) as u64 + 1;
        let mut frame = Frame { size, open: words, ways: Vec::new(), spots, per_row };
        frame.ways = (0..moves.len()).map(|number| frame.way_by(moves[number], number)).collect();
        frame
    }

    /// A move that the border is thick enough for.
    pub fn way_by(&self, offset: [isize; N], number: usize) -> Way<N> {
        let stride = (0..N).fold(0, |stride, axis| {
            let side = self.size[axis] as isize;
            stride * self.spots.padded[axis] as isize + offset[axis].clamp(-side, side)
        });
        Way { number, offset, stride }
    }

    /// A number above every spot.
    pub fn len(&self) -> usize {
        64 * self.open.len()
    }

    pub fn is_open(&self, spot: usize) -> bool {
        bit_at(&self.open, spot) != 0
    }

    /// A move from the spot `from` that is no addition of a listed stride.
    pub fn way_to(&self, from: usize, to: [usize; N], offset: [isize; N], number: usize) -> Way<N> {
        Way { number, offset, stride: self.spots.of(to).wrapping_sub(from) as isize }
    }

    pub fn cell_of(&self, spot: usize) -> [usize; N] {
        let rank = spot - self.spots.first;
        let row = ((rank as u128 * self.per_row as u128) >> 64) as usize;
        let mut cell = [row; N];
        if N == 3 {
            cell[0] = row / self.spots.padded[1];
            cell[1] = row % self.spots.padded[1];
        }
        cell[N - 1] = rank - row * self.spots.padded[N - 1];
        cell
    }
}
