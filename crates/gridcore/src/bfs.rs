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
use crate::memory;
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
        let sources = Some(self.open_cells(sources)).filter(|cells| !cells.is_empty())?;
        let goals = Some(self.open_cells(goals)).filter(|cells| !cells.is_empty())?;
        for window in self.windows(sources.iter().chain(&goals)) {
            let inside = |cells: &[_]| cells.iter().map(|&cell| window.inward(cell)).collect();
            let found = window.open.search_route(inside(&sources), inside(&goals));
            if let Some(mut route) = found.filter(|route| route.distance <= window.detour) {
                route.path.iter_mut().for_each(|cell| *cell = window.outward(*cell));
                return Some(route);
            }
        }
        self.search_route(sources, goals)
    }

    #[track_caller]
    fn open_cells<const MANY: bool>(&self, ends: impl Places<N, MANY>) -> Vec<[usize; N]> {
        let mut cells = Vec::new();
        for end in ends.places() {
            cells.extend(Some(places::checked(end, self.size(), 1)).filter(|&it| self.holds(it)));
        }
        cells
    }

    fn search_route(
        &self,
        sources: Vec<[usize; N]>,
        goals: Vec<[usize; N]>,
    ) -> Option<Route<[usize; N]>> {
        // Walls before and after the words keep every step inside them.
        let rim = if N == 3 { self.layout.level_words } else { self.layout.row_words };
        let place = |cell| 64 * rim + self.layout.bit_of(cell);
        let mut strides = [0_usize; 6];
        for (stride, offset) in strides.iter_mut().zip(moves::faces::<N>()) {
            *stride = place(offset.map(|by| (1 + by) as usize)).wrapping_sub(place([1; N]));
        }
        let words = self.words().len() + 2 * rim;
        let (mut unseen, mut is_goal) = (memory::filled(0, words), memory::filled(0, words));
        unseen[rim..words - rim].copy_from_slice(self.words());
        goals.into_iter().map(place).for_each(|at| is_goal[at / 64] |= 1 << (at % 64));
        let mut layer: Vec<_> = sources.into_iter().map(place).collect();
        layer.retain(|&at| claim(&mut unseen, at));

        // A phase takes two bits: 1 plus the distance modulo 3, or 0 until the cell is left.
        let mut phases = memory::filled(0, 2 * words);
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
                // dear. So each is written down, and only an unseen one is counted.
                for &stride in &strides[..2 * N] {
                    next[found] = at.wrapping_add(stride);
                    found += usize::from(claim(&mut unseen, at.wrapping_add(stride)));
                }
            }
            if found == 0 {
                return None;
            }
            std::mem::swap(&mut layer, &mut next);
            (width, distance) = (found, distance + 1);
        };

        let mut path = memory::filled(self.layout.cell_of(at - 64 * rim), distance + 1);
        for steps in (0..distance).rev() {
            let is_before = |&face: &usize| {
                let beside = at.wrapping_add(strides[face]);
                phases[beside / 32] >> (beside % 32 * 2) & 3 == phase(steps)
            };
            let face =
                (0..2 * N).fold(0, |found, face| if is_before(&face) { face } else { found });
            at = at.wrapping_add(strides[face]);
            path[steps] = size::moved(path[steps + 1], moves::face(face));
        }
        Some(Route { distance, path, offsets: Vec::new() })
    }
}

/// Marks a place as seen, and tells whether it was not.
#[inline]
fn claim(unseen: &mut [u64], place: usize) -> bool {
    let (word, bit) = (&mut unseen[place / 64], 1 << (place % 64));
    std::mem::replace(word, *word & !bit) & bit != 0
}
