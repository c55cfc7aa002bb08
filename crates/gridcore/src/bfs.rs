//! The textbook breadth-first search.
//!
//! Cells leave the queue in the order of their distances, so the first way into a cell is a
//! shortest one. Each cell keeps that way, and the route is read back from the goal.
//!
//! ```text
//! S > > #      Each cell shows the move by which it was entered.
//! v # v >      Read back from E, they give the route
//! v > # E      right, right, down, right, down.
//! ```

use std::collections::VecDeque;

use crate::grid::frame::Frame;
use crate::grid::{moves, Grid};
use crate::memory;
use crate::route::Route;

impl<const N: usize> Grid<N> {
    /// A shortest route from `start` to `goal` between open face neighbours, or `None` if there is
    /// no way or either is a wall. For other moves, rules or several ends, see [`Self::walk`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 2], |cell| cell != [0, 1]);
    /// assert_eq!(open.route([0, 0], [1, 1]).unwrap().path, [[0, 0], [1, 0], [1, 1]]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `start` is outside the grid, or if it is open and `goal` is outside.
    ///
    /// # Complexity
    ///
    /// O(cells) time, and 9 bits a cell beside the queue.
    #[must_use]
    #[track_caller]
    pub fn route(&self, start: [usize; N], goal: [usize; N]) -> Option<Route<[usize; N]>> {
        if !self.get(start) || !self.get(goal) {
            return None;
        }
        let mut unseen = Frame::new(self, &moves::faces().collect::<Vec<_>>());
        let (start, goal, ways) =
            (unseen.spots.of(start), unseen.spots.of(goal), unseen.ways.clone());
        let mut entered_by = memory::filled(0_u8, unseen.len());
        let mut queue = VecDeque::from([start]);
        unseen.close(start);
        while unseen.is_open(goal) {
            let spot = queue.pop_front()?;
            // With the length spelled out, the compiler unrolls this.
            for way in &ways[..2 * N] {
                let next = spot.wrapping_add_signed(way.stride);
                if unseen.is_open(next) {
                    unseen.close(next);
                    entered_by[next] = way.number as u8;
                    queue.push_back(next);
                }
            }
        }

        let (mut spot, mut path) = (goal, vec![unseen.cell_of(goal)]);
        while spot != start {
            spot = spot.wrapping_add_signed(-ways[usize::from(entered_by[spot])].stride);
            path.push(unseen.cell_of(spot));
        }
        path.reverse();
        Some(Route { distance: path.len() - 1, path, offsets: Vec::new() })
    }
}
