//! Walking out of a dead end. Where there is one way on, a search needs no queue and no marks.

use super::words::{Patch, Strides};
use crate::grid::bits::word_at;
use crate::memory::filled;

/// One step of a walk costs about as much as this many words of [`straight_cells`].
const WORDS_PER_STEP: usize = 32;
/// Allocating those words costs about as much as this many steps.
const STEPS_PER_ALLOCATION: usize = 16;

/// Moves `cell` on for as long as it has no choice and is not the `goal`, and returns the steps
/// taken. `None` means that the way ran out.
pub fn follow(open: &[u64], strides: Strides, cell: &mut isize, goal: isize) -> Option<usize> {
    let (Strides { level, row }, mut straights) = (strides, Vec::new());
    let moves = [1, -1, 64 * row, -64 * row, 64 * level, -64 * level];
    // `onward` and `ways` have a bit for each move.
    let (mut steps, mut onward) = (0, !0);
    while *cell != goal {
        let is_open = |way: usize| u32::from(Patch::of(*cell + moves[way]).touches(open)) << way;
        let ways = (0..6).map(is_open).sum::<u32>() & onward;
        let has_one_way = ways.is_power_of_two();
        if !has_one_way {
            return (ways != 0).then_some(steps);
        }
        let way = ways.trailing_zeros() as usize;
        // Opposite moves stand side by side, so `way ^ 1` is the way back.
        onward = !(1 << (way ^ 1));
        // Finding the straight cells takes a pass over the grid, which only a long walk repays.
        if steps == open.len() / WORDS_PER_STEP + STEPS_PER_ALLOCATION {
            straights = straight_cells(open, strides, goal);
        }
        loop {
            *cell += moves[way];
            steps += 1;
            if !Patch::of(*cell).touches(&straights) {
                break;
            }
        }
    }
    Some(steps)
}

/// The cells in which a walk can only go straight on: open on both sides along one axis, and on no
/// other. The goal is left out, so that a walk stops there.
fn straight_cells(open: &[u64], Strides { level, row }: Strides, goal: isize) -> Vec<u64> {
    let mut straights = filled(0, open.len());
    for (word, at) in straights.iter_mut().zip(0..) {
        let [before, here, after, up, down, below, above] =
            [-1, 0, 1, -row, row, -level, level].map(|step| word_at(open, at + step));
        // Each of the six words now has a cell's bit set if that neighbour of the cell is open.
        let (left, right) = (here << 1 | before >> 63, here >> 1 | after << 63);
        let one_sided = left ^ right | up ^ down | below ^ above;
        let (x, y, z) = (left | right, up | down, below | above);
        let on_two_axes = x & y | x & z | y & z;
        *word = !(one_sided | on_two_axes);
    }
    straights[goal as usize / 64] &= !Patch::of(goal).cells;
    straights
}
