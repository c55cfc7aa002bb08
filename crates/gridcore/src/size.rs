//! Sizes, and the reading order of the cells within them.

/// The most cells that one grid may have.
pub const MAX_CELLS: usize = 1 << 30;
/// The same, as messages put it.
pub const LIMIT: &str = "no more than the limit of 2^30 (1073741824) cells";

/// The number of cells, unless it is past the limit.
#[inline]
pub fn checked_area(size: &[usize]) -> Option<usize> {
    let area = size.iter().fold(1, |area: usize, &side| area.saturating_mul(side));
    (area <= MAX_CELLS).then_some(area)
}

pub fn area(size: &[usize]) -> usize {
    checked_area(size).expect("a grid has at most 2^30 cells")
}

#[inline]
#[track_caller]
pub fn assert_inside<const N: usize>(size: [usize; N], cell: [usize; N]) {
    if (0..N).any(|axis| cell[axis] >= size[axis]) {
        // Before edition 2021, `panic!` prints a lone literal as it stands, braces and all.
        panic!("{}", format_args!("cell {cell:?} is outside a grid of size {size:?}"));
    }
}

/// How many cells come before `cell` in reading order.
#[inline]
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

/// Every cell, in reading order.
pub fn all_cells<const N: usize>(size: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    (0..area(&size)).map(move |rank| unrank(size, rank))
}

/// What follows `cell` in print: a line end after a row, and a blank line between levels.
pub fn line_ends_after<const N: usize>(size: [usize; N], cell: [usize; N]) -> &'static str {
    match (0..N).rev().take_while(|&axis| cell[axis] + 1 == size[axis]).count() {
        0 => "",
        2 if N > 2 => "\n\n",
        _ => "\n",
    }
}
