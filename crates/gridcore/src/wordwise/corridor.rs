//! Walking out of a dead end. Where there is one way on, a search needs no queue and no marks.

use super::*;

/// Moves `cell` on for as long as it has no choice and is not the `goal`, and returns the steps
/// taken. `None` means that the way ran out.
#[inline(always)]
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
        if steps == open.len() / 32 + 16 && straights.is_empty() {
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
#[inline(always)]
fn straight_cells(open: &[u64], [level, row]: [isize; 2], goal: isize) -> Vec<u64> {
    let mut straights = filled(0, open.len() + 8);
    for (chunk, at) in straights.chunks_exact_mut(8).zip((0..).step_by(8)) {
        let eight = |step: isize| -> [u64; 8] {
            match open.get((at + step) as usize..) {
                Some(words) if words.len() >= 8 => std::array::from_fn(|i| words[i]),
                _ => std::array::from_fn(|i| word_at(open, at + step + i as isize)),
            }
        };
        let (before, here, after) = (eight(-1), eight(0), eight(1));
        let (up, down, below, above) = (eight(-row), eight(row), eight(-level), eight(level));
        for i in 0..8 {
            let (left, right) = (here[i] << 1 | before[i] >> 63, here[i] >> 1 | after[i] << 63);
            let (x, y, z) = (left | right, up[i] | down[i], below[i] | above[i]);
            let ends = left ^ right | up[i] ^ down[i] | below[i] ^ above[i];
            chunk[i] = !(ends | x & y | x & z | y & z);
        }
    }
    straights[goal as usize / 64] &= !Patch::of(goal).cells;
    straights
}
