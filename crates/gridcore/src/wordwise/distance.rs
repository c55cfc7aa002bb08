//! The distance between two cells.

use super::{corridor, spread_left, spread_right, Patch};
use crate::{memory, Grid};

impl<const N: usize> Grid<N> {
    /// The fewest steps from `start` to `goal` between open face neighbours, or `None` if there is
    /// no way or either is a wall. For other moves, rules or several ends, see [`Grid::search`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 3], |cell| cell != [0, 1]);
    /// assert_eq!(open.distance([0, 0], [0, 2]), Some(4));
    /// assert_eq!(open.distance([0, 0], [0, 1]), None);
    /// ```
    ///
    /// # Complexity
    ///
    /// At worst linear in the number of cells.
    pub fn distance(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        if !(self.get(start) & self.get(goal)) {
            return None;
        }
        let (open, layout) = (self.raw(), self.layout);
        let goal = layout.bit_of(goal);
        let first = corridor::follow(open, layout.strides(), layout.bit_of(start), goal)?;
        let last = corridor::follow(open, layout.strides(), goal, first.cell)?;
        let (mut left, mut right) = (first.cell, last.cell);
        if left == right {
            return Some(first.steps + last.steps);
        }
        let (mut from, mut to) = (layout.cell_of(left), layout.cell_of(right));
        if from[N - 1] > to[N - 1] {
            (left, right, from, to) = (right, left, to, from);
        }
        let mut toward = layout.strides();
        for axis in 0..N - 1 {
            if from[axis] > to[axis] {
                toward[axis + 3 - N] = toward[axis + 3 - N].wrapping_neg();
            }
        }
        let straight: usize = (0..N).map(|axis| from[axis].abs_diff(to[axis])).sum();
        Some(first.steps + last.steps + straight + 2 * detours(open, toward, left, right)?)
    }
}

fn detours(open: &[u64], toward: [usize; 2], left: usize, right: usize) -> Option<usize> {
    let mut ahead = Front::<true>::new(open, toward, left);
    let mut behind = Front::<false>::new(open, toward.map(usize::wrapping_neg), right);
    behind.seen[right / 64] = 1 << (right % 64);
    if ahead.advance(open, &behind.seen) {
        return Some(0);
    }
    behind.seen[right / 64] = 0;
    behind.advance(open, &ahead.seen);
    let mut detours = 0;
    while ahead.len > 0 && behind.len > 0 {
        detours += 1;
        let met = if ahead.len <= behind.len {
            ahead.advance(open, &behind.seen)
        } else {
            behind.advance(open, &ahead.seen)
        };
        if met {
            return Some(detours);
        }
    }
    None
}

struct Front<const RIGHT: bool> {
    seen: Vec<u64>,
    toward: [usize; 2],
    now: Vec<Patch>,
    later: Vec<Patch>,
    len: usize,
}

impl<const RIGHT: bool> Front<RIGHT> {
    fn new(open: &[u64], toward: [usize; 2], start: usize) -> Self {
        let now = vec![Patch { at: start / 64, cells: 1 << (start % 64) }];
        Front { seen: memory::filled(0, open.len()), toward, now, later: Vec::new(), len: 1 }
    }

    #[inline(always)]
    fn advance(&mut self, open: &[u64], other: &[u64]) -> bool {
        let seen = &mut self.seen[..open.len()];
        let (mut now, mut later) = (self.len, 0);
        while now > 0 {
            now -= 1;
            let Patch { at, cells } = self.now[now];
            let fresh = open[at] & !seen[at];
            let cells = cells & fresh;
            if cells == 0 {
                continue;
            }
            let cells = if RIGHT { spread_right(cells, fresh) } else { spread_left(cells, fresh) };
            if cells & other[at] != 0 {
                return true;
            }
            seen[at] |= cells;
            memory::grow(&mut self.now, now + 4, Patch::default());
            memory::grow(&mut self.later, later + 4, Patch::default());
            let offer = |list: &mut [Patch], len: &mut usize, at: usize, cells: u64| {
                if at < open.len() {
                    let cells = cells & open[at] & !seen[at];
                    list[*len] = Patch { at, cells };
                    *len += usize::from(cells != 0);
                }
            };
            for step in self.toward {
                offer(&mut self.now, &mut now, at.wrapping_add(step), cells);
                offer(&mut self.later, &mut later, at.wrapping_sub(step), cells);
            }
            if RIGHT {
                offer(&mut self.now, &mut now, at + 1, cells >> 63);
                offer(&mut self.later, &mut later, at.wrapping_sub(1), cells << 63);
                offer(&mut self.later, &mut later, at, cells >> 1);
            } else {
                offer(&mut self.now, &mut now, at.wrapping_sub(1), cells << 63);
                offer(&mut self.later, &mut later, at + 1, cells >> 63);
                offer(&mut self.later, &mut later, at, cells << 1);
            }
        }
        std::mem::swap(&mut self.now, &mut self.later);
        self.len = later;
        false
    }
}
