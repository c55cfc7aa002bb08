//! The textbook breadth-first search, for a route between face neighbours.
//!
//! The queue holds one layer, and each of its cells puts its unseen neighbours into the next. Each
//! cell keeps its distance modulo 3, which tells the neighbour before it from the others.
//!
//! ```text
//! 0 1 2 #      From the goal at the bottom right, each step back
//! 1 # 0 1      goes to a cell with one less, modulo 3.
//! 2 0 # 2
//! ```

use crate::grid::bits::bit_at;
use crate::grid::{moves, size, Grid};
use crate::memory::filled;
use crate::places::{self, Places};
use crate::route::Route;

impl<const N: usize> Grid<N> {
    /// A shortest route from any source to any goal between open face neighbours, or `None` if there
    /// is no way. A wall counts for nothing. For other moves or rules, see [`Self::walk`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 2], |cell| cell != [0, 1]);
    /// assert_eq!(open.route([0, 0], [1, 1]).unwrap().path, [[0, 0], [1, 0], [1, 1]]);
    /// assert_eq!(open.route([0, 0], [[1, 1], [1, 0]]).unwrap().distance, 1);
    /// ```
    ///
    /// # Panics
    ///
    /// On a cell outside the grid. But with no open source the answer is `None`, whatever the goals.
    ///
    /// # Complexity
    ///
    /// O(n) time for n cells, and 4 bits a cell beside the queue. Ends that are near each other cost
    /// only the cells around them.
    #[must_use]
    #[track_caller]
    pub fn route<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<Route<[usize; N]>> {
        let sources = self.open_cells(sources)?;
        let goals = self.open_cells(goals)?;
        let ends = [&sources[..], &goals].concat();
        (0..)
            .map_while(|tries| self.window(&ends, tries))
            .find_map(|it| search(&it.open, it.corner, it.detour, &sources, &goals))
            .or_else(|| search(self, [0; N], usize::MAX, &sources, &goals))
    }

    /// Those of `ends` that are open, if any is.
    #[track_caller]
    fn open_cells<const MANY: bool>(&self, ends: impl Places<N, MANY>) -> Option<Vec<[usize; N]>> {
        let mut cells = Vec::new();
        for end in ends.places() {
            cells.push(places::checked(end, self.size(), 1));
        }
        cells.retain(|&cell| self.holds(cell));
        (!cells.is_empty()).then_some(cells)
    }
}

/// A shortest route of at most `most` steps. `open` is the part of a grid that starts at `corner`.
fn search<const N: usize>(
    open: &Grid<N>,
    corner: [usize; N],
    most: usize,
    sources: &[[usize; N]],
    goals: &[[usize; N]],
) -> Option<Route<[usize; N]>> {
    let layout = open.layout;
    let place = |&cell: &[usize; N]| layout.bit_of(cell) - layout.bit_of(corner);
    // What a step through each face adds to a place, as seen from a cell that has all its neighbours.
    let mut strides = [0; 6];
    for (face, stride) in strides[..2 * N].iter_mut().enumerate() {
        let beside = size::moved([1; N], moves::face(face));
        *stride = layout.bit_of(beside).wrapping_sub(layout.bit_of([1; N]));
    }
    let (mut unseen, mut is_goal) = (open.words().to_vec(), filled(0, layout.words));
    goals.iter().map(place).for_each(|at| is_goal[at / 64] |= 1 << (at % 64));
    let mut layer: Vec<_> = sources.iter().map(place).collect();
    layer.retain(|&at| claim(&mut unseen, at));

    // A phase takes two bits: 1 plus the distance modulo 3, or 0 until the cell is left.
    let mut phases = filled(0, 2 * layout.words);
    let phase = |distance: usize| distance as u64 % 3 + 1;
    let (mut next, mut width, mut distance) = (Vec::new(), layer.len(), 0);
    let mut at = 'search: loop {
        next.resize(next.len().max(2 * N * width), 0);
        let (now, mut found) = (phase(distance), 0);
        for &at in &layer[..width] {
            if bit_at(&is_goal, at) != 0 {
                break 'search at;
            }
            phases[at / 32] |= now << (at % 32 * 2);
            // Which neighbours are unseen is as good as random, and a wrongly guessed branch is
            // slow. So each is written down, and only an unseen one is counted.
            for &stride in &strides[..2 * N] {
                next[found] = at.wrapping_add(stride);
                found += usize::from(claim(&mut unseen, at.wrapping_add(stride)));
            }
        }
        if found == 0 || distance == most {
            return None;
        }
        std::mem::swap(&mut layer, &mut next);
        (width, distance) = (found, distance + 1);
    };

    let mut path = filled(*goals.iter().find(|goal| place(goal) == at)?, distance + 1);
    for steps in (0..distance).rev() {
        let mut back = 0;
        for (face, &stride) in strides[..2 * N].iter().enumerate() {
            let beside = at.wrapping_add(stride);
            if phases.get(beside / 32).unwrap_or(&0) >> (beside % 32 * 2) & 3 == phase(steps) {
                back = face;
            }
        }
        at = at.wrapping_add(strides[back]);
        path[steps] = size::moved(path[steps + 1], moves::face(back));
    }
    Some(Route { distance, path, offsets: Vec::new() })
}

/// Marks a place as seen, and tells whether it was not. A place outside the words is a wall.
#[inline]
fn claim(unseen: &mut [u64], place: usize) -> bool {
    let bit = 1 << (place % 64);
    unseen.get_mut(place / 64).is_some_and(|word| std::mem::replace(word, *word & !bit) & bit != 0)
}
