//! Walking out of a dead end. Where there is one way on, a search needs no queue and no marks.

use super::*;

/// Moves `cell` on for as long as it has no choice and is not the `goal`, and returns the steps
/// taken. `None` means that the way ran out.
pub fn follow(open: &[u64], strides: [isize; 2], cell: &mut isize, goal: isize) -> Option<usize> {
    let (moves, mut straights) = (moves(strides), Vec::new());
    let (mut steps, mut onward) = (0, !0);
    while *cell != goal {
        let is_open = |way: usize| u32::from(Patch::of(*cell + moves[way]).touches(open)) << way;
        let ways = (0..6).map(is_open).sum::<u32>() & onward;
        if !ways.is_power_of_two() {
            return (ways != 0).then_some(steps);
        }
        let way = ways.trailing_zeros() as usize;
        onward = !(1 << (way ^ 1));
        // By now the walk has cost about as much as this pass over the grid will.
        if steps == open.len() / 32 + 16 {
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

/// The cells that a walk passes without a look: open on both sides along one axis, and on no other.
fn straight_cells(open: &[u64], [level, row]: [isize; 2], goal: isize) -> Vec<u64> {
    let mut straights = filled(0, open.len());
    for (word, at) in straights.iter_mut().zip(0..) {
        let [before, here, after, up, down, below, above] =
            [-1, 0, 1, -row, row, -level, level].map(|step| word_at(open, at + step));
        let (left, right) = (here << 1 | before >> 63, here >> 1 | after << 63);
        let (x, y, z) = (left | right, up | down, below | above);
        *word = !(left ^ right | up ^ down | below ^ above | x & y | x & z | y & z);
    }
    straights[goal as usize / 64] &= !Patch::of(goal).cells;
    straights
}
