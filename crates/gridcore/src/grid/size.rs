//! Sizes, and the reading order of the cells within them.

use std::fmt;

/// The most cells that one grid may have.
pub const MAX_CELLS: usize = 1 << 30;

/// The number of cells, or `usize::MAX` if that is less.
#[inline]
pub fn area(size: &[usize]) -> usize {
    size.iter().fold(1, |area, &side| side.saturating_mul(area))
}

/// The number of cells in a size that a solver gave.
#[track_caller]
pub fn checked_area<const N: usize>(size: [usize; N]) -> usize {
    // A side of 0 must not excuse the others, since rows take room even when they are empty.
    assert!(area(&size.map(|side| side.max(1))) <= MAX_CELLS, "a grid has at most 2^30 cells");
    area(&size)
}

/// Whether `cell` lies within `size`.
#[inline]
pub fn contains<const N: usize>(size: [usize; N], cell: [usize; N]) -> bool {
    (0..N).all(|axis| cell[axis] < size[axis])
}

/// Whether some two cells within `size` lie at `offset` from each other.
#[inline]
pub fn spans<const N: usize>(size: [usize; N], offset: [isize; N]) -> bool {
    contains(size, offset.map(isize::unsigned_abs))
}

/// Panics, at the caller's line, unless `cell` lies within `size`.
#[inline]
#[track_caller]
pub fn assert_inside<const N: usize>(size: [usize; N], cell: [usize; N]) {
    if !contains(size, cell) {
        // Copies made on this branch leave the originals in registers on the other.
        panic_outside(&size.map(|side| side), &cell.map(|place| place));
    }
}

/// Kept out of line, so that the closures that index a grid stay small enough to be inlined.
#[cold]
#[inline(never)]
#[track_caller]
fn panic_outside(size: &[usize], cell: &[usize]) -> ! {
    panic!("cell {cell:?} is outside a grid of size {:?}", size);
}

/// How many cells come before `cell` in reading order.
#[inline]
pub fn rank<const N: usize>(size: [usize; N], cell: [usize; N]) -> usize {
    (0..N).fold(0, |rank, axis| rank * size[axis] + cell[axis])
}

/// The inverse of [`rank`].
#[inline]
pub fn unrank<const N: usize>(size: [usize; N], mut rank: usize) -> [usize; N] {
    let mut cell = [0; N];
    for axis in (1..N).rev() {
        cell[axis] = rank % size[axis];
        rank /= size[axis];
    }
    cell[0] = rank;
    cell
}

/// The cell at `offset` from `cell`, if that lies within `size`.
#[inline]
pub fn step<const N: usize>(
    size: [usize; N],
    cell: [usize; N],
    offset: [isize; N],
) -> Option<[usize; N]> {
    let to = moved(cell, offset);
    contains(size, to).then_some(to)
}

/// The cell at `offset` from `cell`. A coordinate below 0 wraps to one that is past any side.
#[inline]
pub fn moved<const N: usize>(mut cell: [usize; N], offset: [isize; N]) -> [usize; N] {
    for axis in 0..N {
        cell[axis] = cell[axis].wrapping_add_signed(offset[axis]);
    }
    cell
}

/// The offset of the step from one cell to another.
pub fn offset_between<const N: usize>(from: [usize; N], to: [usize; N]) -> [isize; N] {
    let mut offset = [0; N];
    for axis in 0..N {
        offset[axis] = to[axis] as isize - from[axis] as isize;
    }
    offset
}

/// The Manhattan distance: the steps between two cells, with nothing in the way.
///
/// ```
/// assert_eq!(gridcore::manhattan([1, 5], [3, 2]), 5);
/// ```
#[must_use]
#[inline]
pub fn manhattan<const N: usize>(one: [usize; N], other: [usize; N]) -> usize {
    (0..N).map(|axis| one[axis].abs_diff(other[axis])).sum()
}

/// Every cell, in reading order.
pub fn all_cells<const N: usize>(size: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    let mut next = [0; N];
    (0..area(&size)).map(move |_| {
        let cell = next;
        // Count up as an odometer does.
        for axis in (0..N).rev() {
            next[axis] += 1;
            if next[axis] < size[axis] {
                break;
            }
            next[axis] = 0;
        }
        cell
    })
}

/// The first cell of every row, in reading order.
pub fn row_starts<const N: usize>(mut size: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    size[N - 1] = size[N - 1].min(1);
    all_cells(size)
}

/// Prints a value for each cell: a row a line, with a blank line between levels.
pub fn print<const N: usize, T: fmt::Display>(
    f: &mut fmt::Formatter,
    size: [usize; N],
    gap: &str,
    value: impl Fn([usize; N]) -> T,
) -> fmt::Result {
    for cell in all_cells(size) {
        if N == 3 && cell[0] > 0 && cell[1..] == [0, 0] {
            f.write_str("\n")?;
        }
        value(cell).fmt(f)?;
        f.write_str(if cell[N - 1] + 1 < size[N - 1] { gap } else { "\n" })?;
    }
    Ok(())
}

/// The only one of `cells`, which are those that hold `value`.
#[track_caller]
pub fn only<C: fmt::Debug>(mut cells: impl Iterator<Item = C>, value: impl fmt::Debug) -> C {
    let Some(cell) = cells.next() else { panic!("no cell holds {:?}", value) };
    let Some(other) = cells.next() else { return cell };
    panic!("both {:?} and {:?} hold {:?}; `find` returns an iterator over all", cell, other, value)
}
