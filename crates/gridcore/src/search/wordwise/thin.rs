//! A plain BFS, one step at a time, for the thin fronts of a maze.
//!
//! In a maze the processor cannot guess which neighbour is open, and a wrong guess costs more than
//! a step. So every neighbour is written to the queue, and its end moves on by 0 or 1.

use crate::memory::{collect, grow};
use crate::search::wordwise::course::Course;
use crate::search::wordwise::words::{Patch, Strides, FIRST, LAST};

/// The most patches that one patch can lead to: its own word, and the six around it.
const MOST_NEXT: usize = 7;
/// The fewest slots that the queue has free after it has been tidied.
const SPARE_SLOTS: usize = 256;

#[derive(Clone, Copy)]
struct QueuedPatch {
    patch: Patch,
    steps: usize,
}

/// The fewest steps between the ends.
pub fn distance<const N: usize>(open: &[u64], course: Course) -> Option<usize> {
    let (Strides { level, row }, goal) = (course.toward, Patch::of(course.right));
    let unseen = &mut collect(open.len(), open.iter().copied())[..];
    let start = QueuedPatch { patch: Patch::of(course.left), steps: 0 };
    // The queue is `slots[head..tail]`.
    let (mut slots, mut head, mut tail) = (vec![start], 0, 1);
    while head < tail {
        let QueuedPatch { patch: Patch { at, cells }, steps } = slots[head];
        if at == goal.at && cells & goal.cells != 0 {
            return Some(steps);
        }
        head += 1;
        if tail + MOST_NEXT > slots.len() {
            slots.copy_within(head..tail, 0);
            (head, tail) = (0, tail - head);
            grow(&mut slots, 2 * tail + SPARE_SLOTS, start);
        }
        let (free, mut kept) = (&mut slots[tail..tail + MOST_NEXT], 0);
        let mut offer = |patch: Patch| {
            free[kept] = QueuedPatch { patch, steps: steps + 1 };
            kept += usize::from(patch.cells != 0);
        };
        // The words are read first, as a load may have to wait for the place of each earlier store.
        let beside = take(unseen, at, cells << 1 | cells >> 1);
        let (up, down) = (take(unseen, at - row, cells), take(unseen, at + row, cells));
        if N == 3 {
            let (below, above) = (take(unseen, at - level, cells), take(unseen, at + level, cells));
            offer(below);
            offer(above);
        }
        offer(up);
        offer(down);
        offer(beside);
        if cells & (FIRST | LAST) != 0 {
            // The last cell of a word is beside the first cell of the next.
            offer(take(unseen, at + 1, cells >> 63));
            offer(take(unseen, at - 1, cells << 63));
        }
        tail += kept;
    }
    None
}

/// Takes `cells` out of a word, and returns those that were in it.
#[inline(always)]
fn take(words: &mut [u64], at: isize, cells: u64) -> Patch {
    let Some(word) = words.get_mut(at as usize) else { return Patch { at, cells: 0 } };
    let cells = *word & cells;
    *word ^= cells;
    Patch { at, cells }
}
