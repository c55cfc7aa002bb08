//! BFS on a small board by shifting all of its rows at once, for each offset and each step.
//!
//! That costs depth times size, but it allocates nothing. On a chessboard, the other engines would
//! take longer to set up than this takes to answer.

use crate::grid::Grid;
use crate::search::motion;
use crate::search::place::{self, Place};

/// The longest side of a board.
const SIDE: usize = 32;

/// A board with no more rows than this is swept as one of this height.
const FEW_ROWS: usize = 8;

pub fn takes<const N: usize>(size: [usize; N]) -> bool {
    N == 2 && size[0] <= SIDE && size[1] <= SIDE
}

/// The fewest steps from a source to a goal.
#[track_caller]
pub fn distance<const N: usize>(
    open: &Grid<N>,
    offsets: &[[isize; N]],
    sources: impl IntoIterator<Item = impl Place<N>>,
    goals: impl IntoIterator<Item = impl Place<N>>,
) -> Option<usize> {
    if open.size()[0] <= FEW_ROWS {
        on_rows::<N, FEW_ROWS>(open, offsets, sources, goals)
    } else {
        on_rows::<N, SIDE>(open, offsets, sources, goals)
    }
}

/// With a fixed number of rows, each loop over them becomes a few vector instructions.
#[track_caller]
fn on_rows<const N: usize, const ROWS: usize>(
    open: &Grid<N>,
    offsets: &[[isize; N]],
    sources: impl IntoIterator<Item = impl Place<N>>,
    goals: impl IntoIterator<Item = impl Place<N>>,
) -> Option<usize> {
    let (size, mut unseen) = (open.size(), [0; ROWS]);
    for (row, &word) in unseen.iter_mut().zip(open.raw()) {
        *row = word as u32;
    }
    let (mut arriving, goals) =
        (rows_of::<N, ROWS>(sources, size), rows_of::<N, ROWS>(goals, size));
    // The layer lies between two empty boards, so that any shift up or down is a slice of it.
    let mut padded = [0; 3 * SIDE];
    let mut distance = 0;
    loop {
        let (mut any, mut any_goal) = (0, 0);
        for row in 0..ROWS {
            let new = arriving[row] & unseen[row];
            unseen[row] ^= new;
            padded[ROWS + row] = new;
            any |= new;
            any_goal |= new & goals[row];
        }
        if any_goal != 0 || any == 0 {
            return (any_goal != 0).then_some(distance);
        }
        arriving = [0; ROWS];
        for offset in offsets.iter().filter(|&&offset| motion::fits(offset, size)) {
            let shifted = &padded[(ROWS as isize - offset[0]) as usize..][..ROWS];
            let (right, left) = (offset[1].max(0), (-offset[1]).max(0));
            for row in 0..ROWS {
                arriving[row] |= shifted[row] << right >> left;
            }
        }
        distance += 1;
    }
}

#[inline]
#[track_caller]
fn rows_of<const N: usize, const ROWS: usize>(
    places: impl IntoIterator<Item = impl Place<N>>,
    size: [usize; N],
) -> [u32; ROWS] {
    let mut rows = [0; ROWS];
    for place in places {
        let cell = place::checked(place, size, 1);
        rows[cell[0]] |= 1 << cell[1];
    }
    rows
}
