//! BFS on a small board by shifting all of its rows at once, for each offset and each step.
//!
//! That costs depth times size, but it allocates nothing. On a chessboard, the other engines would
//! take longer to set up than this takes to answer.

use crate::grid::Grid;
use crate::search::motion;
use crate::search::place::{self, Place};

/// The longest side of a board.
const SIDE: usize = 32;

/// A bit for each cell of a board.
type RowBits = [u32; SIDE];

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
    let (size, mut unseen) = (open.size(), [0; SIDE]);
    for (row, &word) in unseen.iter_mut().zip(open.raw()) {
        *row = word as u32;
    }
    let (mut arriving, goals) = (rows_of(sources, size), rows_of(goals, size));
    // The layer lies between two empty boards, so that any shift up or down is a slice of it.
    let mut padded = [0; 3 * SIDE];
    let mut distance = 0;
    loop {
        let (mut any, mut any_goal) = (0, 0);
        for row in 0..SIDE {
            let new = arriving[row] & unseen[row];
            unseen[row] ^= new;
            padded[SIDE + row] = new;
            any |= new;
            any_goal |= new & goals[row];
        }
        if any_goal != 0 || any == 0 {
            return (any_goal != 0).then_some(distance);
        }
        arriving = [0; SIDE];
        for offset in offsets.iter().filter(|&&offset| motion::fits(offset, size)) {
            let shifted = &padded[(SIDE as isize - offset[0]) as usize..][..SIDE];
            let (right, left) = (offset[1].max(0), (-offset[1]).max(0));
            for row in 0..SIDE {
                arriving[row] |= shifted[row] << right >> left;
            }
        }
        distance += 1;
    }
}

#[inline]
#[track_caller]
fn rows_of<const N: usize>(
    places: impl IntoIterator<Item = impl Place<N>>,
    size: [usize; N],
) -> RowBits {
    let mut rows = [0; SIDE];
    for place in places {
        let cell = place::checked(place, size, 1);
        rows[cell[0]] |= 1 << cell[1];
    }
    rows
}
