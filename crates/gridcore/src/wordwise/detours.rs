//! The fewest steps against the course: Hadlock's search, from both ends, a word at a time.
//!
//! Each step either follows the course or goes against it, and each step against it has to be made
//! up. So a way's length is the direct distance plus two for each such detour, and the search need
//! only count those. Steps that follow the course are free, and fill whole words at once.
//!
//! ```text
//! 0 0 # 1 1 1     Each cell shows the fewest detours from the top left, on a course that runs
//! # 0 0 0 # 1     right and down. The bottom right is 7 + 2 * 1 steps away.
//! 1 0 0 0 # 1
//! ```
//!
//! The two ends take turns to spend one more detour. Costs rise one at a time along a way, so the
//! fronts first share a cell when their budgets add up to the least cost.

use super::course::Course;
use super::words::{spread_left, spread_right, Patch, Strides, FIRST, LAST};
use crate::grid::bits::word_at;
use crate::memory::filled;

/// The fewest steps between the ends.
pub fn distance(open: &[u64], course: Course) -> Option<usize> {
    let mut forward = Front::<true>::new(open, course.toward, course.left);
    let back = Strides { level: -course.toward.level, row: -course.toward.row };
    let mut backward = Front::<false>::new(open, back, course.right);
    let mut have_met =
        forward.take_free_steps(&backward.seen) || backward.take_free_steps(&forward.seen);
    let (mut detours, mut spare) = (0, Vec::new());
    while !have_met {
        detours += 1;
        have_met = match (forward.rim.len(), backward.rim.len()) {
            (0, _) | (_, 0) => return None,
            (ahead, behind) if ahead <= behind => forward.advance(&backward.seen, &mut spare),
            _ => backward.advance(&forward.seen, &mut spare),
        };
    }
    Some(course.length() + 2 * detours)
}

/// The search from one end, whose course runs to the `RIGHT` or to the left.
struct Front<'a, const RIGHT: bool> {
    open: &'a [u64],
    toward: Strides,
    /// The cells within the detours spent so far.
    seen: Vec<u64>,
    /// Those that needed every one of the detours. This is also the queue for the free steps.
    rim: Vec<Patch>,
}

impl<'a, const RIGHT: bool> Front<'a, RIGHT> {
    fn new(open: &'a [u64], toward: Strides, bit: isize) -> Self {
        let mut front = Front { open, toward, seen: filled(0, open.len()), rim: Vec::new() };
        front.claim(bit / 64, Patch::of(bit).cells);
        front
    }

    /// Spends one more detour, and tells whether that meets the `other` front's cells.
    #[inline]
    fn advance(&mut self, other: &[u64], last_rim: &mut Vec<Patch>) -> bool {
        std::mem::swap(&mut self.rim, last_rim);
        for patch in last_rim.drain(..) {
            self.pass_on(patch, -1);
            self.claim(patch.at, if RIGHT { patch.cells >> 1 } else { patch.cells << 1 });
        }
        self.take_free_steps(other)
    }

    /// Follows the course from the rim, and tells whether that meets the `other` front's cells.
    #[inline]
    fn take_free_steps(&mut self, other: &[u64]) -> bool {
        let mut done = 0;
        while done < self.rim.len() && !self.rim[done].touches(other) {
            self.pass_on(self.rim[done], 1);
            done += 1;
        }
        done < self.rim.len()
    }

    /// Steps into the words around a patch: with the course for a `sign` of 1, against it for -1.
    #[inline(always)]
    fn pass_on(&mut self, Patch { at, cells }: Patch, sign: isize) {
        self.claim(at + sign * self.toward.level, cells);
        self.claim(at + sign * self.toward.row, cells);
        let goes_right = RIGHT == (sign > 0);
        if goes_right && cells & LAST != 0 {
            self.claim(at + 1, FIRST);
        } else if !goes_right && cells & FIRST != 0 {
            self.claim(at - 1, LAST);
        }
    }

    /// If any of `seeds` is open and new, adds to the rim all that its word can now get for free.
    #[inline(always)]
    fn claim(&mut self, at: isize, seeds: u64) {
        let seen = &mut self.seen[..self.open.len()];
        let fresh = word_at(self.open, at) & !word_at(seen, at);
        if seeds & fresh != 0 {
            // Taking the free steps from both words before this one now saves a second visit.
            let free = word_at(seen, at - self.toward.level) | word_at(seen, at - self.toward.row);
            let spread = if RIGHT { spread_right } else { spread_left };
            let cells = spread((seeds | free) & fresh, fresh);
            seen[at as usize] |= cells;
            self.rim.push(Patch { at, cells });
        }
    }
}
