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

use crate::memory::{filled, push};
use crate::search::wordwise::course::Course;
use crate::search::wordwise::thin;
use crate::search::wordwise::words::{
    spread_left, spread_right, word_at, Patch, Strides, FIRST, LAST,
};

/// The search checks once whether it is in a maze. That takes a pass over the grid, so it first
/// spends as much on searching: one detour for this many words, and [`FEW_DETOURS`] more.
const WORDS_PER_DETOUR: usize = 16;
const FEW_DETOURS: usize = 32;
/// With fewer cells than this in a patch, on average, the search is in a maze and [`thin`] is faster.
const THIN_PATCH: usize = 3;

/// The fewest steps between the ends.
pub fn distance<const N: usize>(open: &[u64], course: Course) -> Option<usize> {
    let mut forward = Front::<true>::new(open, course.toward, course.left);
    let mut backward = Front::<false>::new(open, course.toward.reversed(), course.right);
    let mut have_met =
        forward.take_free_steps(&backward.seen) || backward.take_free_steps(&forward.seen);
    let (mut detours, mut spare) = (0, Vec::new());
    let maze_check_at = open.len() / WORDS_PER_DETOUR + FEW_DETOURS;
    while !have_met {
        detours += 1;
        if detours == maze_check_at && forward.is_thin() && backward.is_thin() {
            drop((forward, backward));
            return thin::distance::<N>(open, course);
        }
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
    /// The patches of all earlier rims.
    passed: usize,
}

impl<'a, const RIGHT: bool> Front<'a, RIGHT> {
    fn new(open: &'a [u64], toward: Strides, bit: isize) -> Self {
        let mut front =
            Front { open, toward, seen: filled(0, open.len()), rim: Vec::new(), passed: 0 };
        front.claim(bit / 64, Patch::of(bit).cells);
        front
    }

    fn is_thin(&self) -> bool {
        let cells: usize = self.seen.iter().map(|word| word.count_ones() as usize).sum();
        cells < THIN_PATCH * (self.passed + self.rim.len())
    }

    /// Spends one more detour, and tells whether that meets the `other` front's cells.
    #[inline(always)]
    fn advance(&mut self, other: &[u64], last_rim: &mut Vec<Patch>) -> bool {
        self.passed += self.rim.len();
        std::mem::swap(&mut self.rim, last_rim);
        for patch in last_rim.drain(..) {
            self.pass_on(patch, -1);
            self.claim(patch.at, if RIGHT { patch.cells >> 1 } else { patch.cells << 1 });
        }
        self.take_free_steps(other)
    }

    /// Follows the course from the rim, and tells whether that meets the `other` front's cells.
    #[inline(always)]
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
            push(&mut self.rim, Patch { at, cells });
        }
    }
}
