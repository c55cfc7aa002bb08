//! Walking out of a dead end. Where there is one way on, no queue is needed, and no marks.

use crate::layout::word_at;

/// Where a walk stopped: at the goal, or at a cell with several ways on. Cells are bit numbers.
pub struct Walk {
    pub cell: usize,
    pub steps: usize,
}

/// Walks from `start` for as long as there is no choice. `None` means that the way ran out.
#[inline(always)]
pub fn follow(open: &[u64], strides: [usize; 2], start: usize, goal: usize) -> Option<Walk> {
    let [level, row] = [64 * strides[0], 64 * strides[1]];
    // Moves `2 * axis` and `2 * axis + 1` are opposites.
    let moves = [1, !0, row, row.wrapping_neg(), level, level.wrapping_neg()];
    let is_open = |cell: usize| word_at(open, cell / 64) >> (cell % 64) & 1;
    let (mut cell, mut steps, mut onward) = (start, 0, !0);
    while cell != goal {
        let ways = (0..6).fold(0, |ways, way| ways | is_open(cell.wrapping_add(moves[way])) << way);
        let ways = ways & onward;
        if !ways.is_power_of_two() {
            return (ways != 0).then_some(Walk { cell, steps });
        }
        let way = ways.trailing_zeros() as usize;
        onward = !(1 << (way ^ 1));
        cell = cell.wrapping_add(moves[way]);
        steps += 1;
    }
    Some(Walk { cell, steps })
}
