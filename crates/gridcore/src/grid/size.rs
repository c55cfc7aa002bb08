//! Sizes, and the reading order of the cells within them.

/// The most cells that one grid may have.
pub const MAX_CELLS: usize = 1 << 30;
/// The same, as messages put it.
pub const LIMIT: &str = "no more than the limit of 2^30 (1073741824) cells";

/// The number of cells, or `usize::MAX` if that is less.
#[inline]
pub fn area(size: &[usize]) -> usize {
    size.iter().fold(1, |area, &side| side.saturating_mul(area))
}

/// The number of cells in a size that a solver gave.
#[inline]
#[track_caller]
pub fn assert_fits(size: &[usize]) -> usize {
    // A side of 0 must not excuse the others, since rows take room even when they are empty.
    let span = size.iter().fold(1, |span, &side| side.max(1).saturating_mul(span));
    assert!(span <= MAX_CELLS, "a grid has at most 2^30 cells");
    area(size)
}

/// Panics, at the caller's line, unless `cell` lies within `size`.
#[inline(always)]
#[track_caller]
pub fn assert_inside<const N: usize>(size: [usize; N], cell: [usize; N]) {
    if !contains(size, cell) {
        // Copies made on this branch leave the originals in registers on the other.
        outside(&size.map(|side| side), &cell.map(|place| place));
    }
}

#[cold]
#[track_caller]
#[allow(clippy::uninlined_format_args)]
fn outside(size: &[usize], cell: &[usize]) -> ! {
    // With no argument, editions before 2021 would print the message as it stands, braces and all.
    panic!("cell {cell:?} is outside a grid of size {:?}", size);
}

/// How many cells come before `cell` in reading order.
#[inline(always)]
#[track_caller]
pub fn rank<const N: usize>(size: [usize; N], cell: [usize; N]) -> usize {
    assert_inside(size, cell);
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

/// The cell at `offset` from `cell`. A coordinate below 0 wraps to one that is past any side.
#[inline(always)]
pub fn moved<const N: usize>(mut cell: [usize; N], offset: [isize; N]) -> [usize; N] {
    for axis in 0..N {
        cell[axis] = cell[axis].wrapping_add_signed(offset[axis]);
    }
    cell
}

/// Whether `cell` lies within `size`.
#[inline(always)]
pub fn contains<const N: usize>(size: [usize; N], cell: [usize; N]) -> bool {
    (0..N).all(|axis| cell[axis] < size[axis])
}

/// Every cell, in reading order.
#[track_caller]
pub fn all_cells<const N: usize>(size: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    let mut next = [0; N];
    (0..assert_fits(&size)).map(move |_| {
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

/// What follows the first `done` cells in print: a line end after a row, and a blank line between
/// levels.
pub fn line_ends(size: &[usize], done: usize) -> &'static str {
    match *size {
        [.., columns] if done % columns > 0 => "",
        [_, rows, columns] if done % (rows * columns) == 0 && done < area(size) => "\n\n",
        _ => "\n",
    }
}
