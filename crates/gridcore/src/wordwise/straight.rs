//! Is there a way that never steps away from the goal? One pass over the box between the ends tells.
//!
//! Such a way enters a word from the level, the row or the word before it, and then only moves
//! right. So one level's worth of words, overwritten in order, holds all that it can reach.

use super::course::Course;
use super::words::{spread_right, Patch};
use crate::memory::filled;

pub fn exists(open: &[u64], course: Course) -> bool {
    let Course { left, right, toward, .. } = course;
    let (words, rows) = ((left as usize % 64 + course.columns) / 64 + 1, course.rows + 1);
    // A strip is one word wide and has every row of the box. An empty one comes first.
    let mut strips = filled(0, (words + 1) * rows);
    strips[rows] = Patch::of(left).cells;
    for level in 0..=course.levels as isize {
        let mut any = 0;
        for word in 0..words {
            let (before, strip) = strips[word * rows..].split_at_mut(rows);
            let (mut at, mut above) = (left / 64 + level * toward.level + word as isize, 0);
            for (reached, beside) in strip.iter_mut().zip(before) {
                let open = open[at as usize];
                // From the row before, the level before, and the last cell of the word before.
                let entered = above | *reached | *beside >> 63;
                above = spread_right(entered & open, open);
                *reached = above;
                any |= above;
                at += toward.row;
            }
        }
        if any == 0 {
            return false;
        }
    }
    strips[strips.len() - 1] & Patch::of(right).cells != 0
}
