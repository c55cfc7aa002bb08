//! Sizes, and the reading order of the cells within them.

/// The most cells that one grid may have.
pub const MAX_CELLS: usize = 1 << 30;
/// The same, as messages put it.
pub const LIMIT: &str = "no more than the limit of 2^30 (1073741824) cells";

/// The number of cells, or `usize::MAX` if that is less.
pub fn area(size: &[usize]) -> usize {
    size.iter().fold(1, |area, &side| side.saturating_mul(area))
}

/// The number of cells in a size that a solver gave.
#[track_caller]
pub fn assert_fits(size: &[usize]) -> usize {
    // A side of 0 must not excuse the others, since rows take room even when they are empty.
    let span = size.iter().fold(1, |span, &side| side.max(1).saturating_mul(span));
    assert!(span <= MAX_CELLS, "a grid has at most 2^30 cells");
    area(size)
}

#[inline]
#[track_caller]
#[allow(clippy::uninlined_format_args)]
pub fn assert_inside(size: &[usize], cell: &[usize]) {
    let is_inside = cell.iter().zip(size).all(|(place, side)| place < side);
    // With no argument, editions before 2021 would print the message as it stands, braces and all.
    assert!(is_inside, "cell {cell:?} is outside a grid of size {:?}", size);
}

/// How many cells come before `cell` in reading order.
#[track_caller]
pub fn rank<const N: usize>(size: [usize; N], cell: [usize; N]) -> usize {
    assert_inside(&size, &cell);
    (0..N).fold(0, |rank, axis| rank * size[axis] + cell[axis])
}

/// The inverse of [`rank`].
pub fn unrank<const N: usize>(size: [usize; N], mut rank: usize) -> [usize; N] {
    let mut cell = [0; N];
    for axis in (1..N).rev() {
        cell[axis] = rank % size[axis];
        rank /= size[axis];
    }
    cell[0] = rank;
    cell
}

/// Every cell, in reading order.
pub fn all_cells<const N: usize>(size: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    (0..assert_fits(&size)).map(move |rank| unrank(size, rank))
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
