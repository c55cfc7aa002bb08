//! Sums over boxes, and additions to boxes. A box is a range of coordinates for each axis.
//!
//! Both rest on prefix sums, in which a cell holds the sum of the box from the first cell to it:
//!
//! ```text
//! A . . B     The box of the x is D - B - C + A. In the other direction, a change at four
//! . x x x     corners becomes a change to a whole box once the prefix sums are taken.
//! C x x D
//! ```

use std::convert::{TryFrom, TryInto};
use std::ops::{Bound, RangeBounds};

use crate::grid::table::Table;
use crate::grid::{size, Grid};

const TOO_LARGE: &str = "a sum over a box does not fit in an i64";
/// How many changes of a [`BoxAdditions`] may wait.
const BATCH: usize = 1024;

/// The sum of any box of a table, or the number of cells of a grid in any box.
///
/// ```
/// let table = gridcore::Table::from_fn([2, 3], |[row, column]| 10 * row + column);
/// assert_eq!(table.box_sums().sum([0..2, 1..3]), 1 + 2 + 11 + 12);
/// assert_eq!(table.select(|value| value > 1).box_sums().sum([0..=1, 2..=2]), 2);
/// ```
#[derive(Clone, Debug)]
pub struct BoxSums<T, const N: usize>(Table<T, N>);

impl<T: Copy + TryInto<i64>, const N: usize> Table<T, N> {
    /// Prepares sums over boxes, in O(cells). Panics if a partial sum does not fit in an `i64`.
    #[must_use]
    #[track_caller]
    pub fn box_sums(&self) -> BoxSums<i64, N> {
        assert!(self.values().all(|&value| value.try_into().is_ok()), "{}", TOO_LARGE);
        BoxSums(prefix_sums(self.map(|value| value.try_into().unwrap_or(0)), i64::checked_add))
    }
}

impl<const N: usize> Grid<N> {
    /// Prepares counts of the set's cells in boxes, in O(cells).
    #[must_use]
    pub fn box_sums(&self) -> BoxSums<u32, N> {
        BoxSums(prefix_sums(self.flags().map(u32::from), u32::checked_add))
    }
}

impl<T: Copy + Into<i128>, const N: usize> BoxSums<T, N> {
    /// The sum of a box such as `[top..=bottom, left..=right]`, in O(1). `3..3` and `3..=2` are empty.
    /// Panics if a range runs further backwards or past the edge, and if the sum does not fit.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn sum(&self, ranges: [impl RangeBounds<usize>; N]) -> i64 {
        let mut sum = 0;
        for (corner, starts) in corners(self.0.size, &ranges) {
            // The prefix that ends just before the corner is empty if that lies on a first edge.
            let prefix = self.0.get(size::moved(corner, [-1; N])).map_or(0, |&it| it.into());
            sum += if starts % 2 == 0 { prefix } else { -prefix };
        }
        i64::try_from(sum).expect(TOO_LARGE)
    }
}

/// Additions to whole boxes of a table that starts as zeros, and is read once they are all made.
///
/// ```
/// let mut coats = gridcore::BoxAdditions::new([2, 3]);
/// coats.add([0..2, 0..2], 1);
/// coats.add([1..=1, 1..=2], 5);
/// assert_eq!(coats.into_table().to_string(), "110\n165\n");
/// ```
#[derive(Clone, Debug)]
pub struct BoxAdditions<const N: usize> {
    changes: Table<i64, N>,
    /// Changes that are not made yet, by a cell's number. When many are made in one loop, the
    /// processor can fetch their cells from memory at the same time.
    waiting: Vec<(usize, i64)>,
}

impl<const N: usize> BoxAdditions<N> {
    /// A table of this size with nothing added.
    #[must_use]
    #[track_caller]
    pub fn new(size: [usize; N]) -> Self {
        let mut changes = Table::filled(size, 0);
        // A fresh page that is read before it is written costs the system twice as much.
        std::hint::black_box(&mut changes.values).fill(0);
        BoxAdditions { changes, waiting: Vec::new() }
    }

    /// Adds `amount` to every cell of a box, in O(1). Panics as [`BoxSums::sum`] does.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, ranges: [impl RangeBounds<usize>; N], amount: i64) {
        let (size, undone) = (self.changes.size, amount.checked_neg().expect(TOO_LARGE));
        for (corner, starts) in corners(size, &ranges).filter(|it| size::contains(size, it.0)) {
            let change = if (N - starts) % 2 == 0 { amount } else { undone };
            self.waiting.push((size::rank(size, corner), change));
        }
        if self.waiting.len() >= BATCH {
            self.make_changes();
        }
    }

    /// The total of each cell, in O(cells). Panics if a partial sum does not fit in an `i64`.
    #[must_use]
    #[track_caller]
    pub fn into_table(mut self) -> Table<i64, N> {
        self.make_changes();
        prefix_sums(self.changes, i64::checked_add)
    }

    #[track_caller]
    fn make_changes(&mut self) {
        for (number, change) in self.waiting.drain(..) {
            let total = &mut self.changes.values[number];
            *total = total.checked_add(change).expect(TOO_LARGE);
        }
    }
}

/// Each corner of a box, and how many of its coordinates start a range. The others are one past
/// the range's last.
#[inline]
#[track_caller]
fn corners<const N: usize>(
    size: [usize; N],
    ranges: &[impl RangeBounds<usize>; N],
) -> impl Iterator<Item = ([usize; N], usize)> {
    let mut limits = [[0; 2]; N];
    for (axis, range) in ranges.iter().enumerate() {
        let start = match range.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => size[axis],
        };
        assert!(start <= end, "the range of axis {} runs backwards", axis);
        assert!(
            end <= size[axis],
            "the range of axis {} ends past a table of size {:?}",
            axis,
            size
        );
        limits[axis] = [end, start];
    }
    (0..1_usize << N).map(move |starts| {
        (std::array::from_fn(|axis| limits[axis][starts >> axis & 1]), starts.count_ones() as usize)
    })
}

#[track_caller]
fn prefix_sums<T: Copy, const N: usize>(
    mut table: Table<T, N>,
    add: impl Fn(T, T) -> Option<T>,
) -> Table<T, N> {
    for axis in 0..N {
        let stride = size::area(&table.size[axis + 1..]);
        for block in table.values.chunks_mut((stride * table.size[axis]).max(1)) {
            for at in stride..block.len() {
                block[at] = add(block[at], block[at - stride]).expect(TOO_LARGE);
            }
        }
    }
    table
}
