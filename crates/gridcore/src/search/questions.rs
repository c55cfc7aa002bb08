//! What a [`Walk`] can be asked, and which engine answers.

use crate::grid::{moves, Grid};
use crate::search::engines::parts::link::Link;
use crate::search::engines::queue::trail::Trail;
use crate::search::engines::queue::Queue;
use crate::search::engines::{bfs, sweep, tiles};
use crate::search::layers::{Layer, Layers};
use crate::search::place::{self, Place};
use crate::search::route::Route;
use crate::search::rules::{self, Rules};
use crate::search::{Distances, Walk};

impl<const N: usize, R: Rules<N>> Walk<'_, N, R> {
    /// The least cost from any source to any goal, or `None` if there is no way.
    ///
    /// ```
    /// let open = gridcore::Grid::full([5, 7]);
    /// assert_eq!(open.walk().distance([[2, 3]], open.edge()), Some(2));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn distance(
        &self,
        sources: impl IntoIterator<Item = impl Place<N>>,
        goals: impl IntoIterator<Item = impl Place<N>>,
    ) -> Option<usize> {
        if !self.is_plain() {
            let mut queue = Queue::<N, R, ()>::new(self.open, &self.motion, &self.rules, sources);
            queue.find(goals, |_| {})?;
            Some(queue.distance())
        } else if sweep::takes(self.open.size()) {
            sweep::distance(self.open, &self.motion.offsets, sources, goals)
        } else {
            tiles::distance(self.open, &self.motion.offsets, sources, goals)
        }
    }

    /// A cheapest route from any source to any goal, or `None` if there is no way.
    ///
    /// ```
    /// use gridcore::moves::{DOWN, LEFT, RIGHT, UP};
    ///
    /// let rink = gridcore::Grid::from_fn([3, 4], |cell| cell != [1, 0]);
    /// let route = rink.walk().slide_until_blocked().route([[0, 0]], [[2, 3]]).unwrap();
    /// assert_eq!(route.path, [[0, 0], [0, 3], [2, 3]]);
    /// assert_eq!(route.spell(&[(UP, 'U'), (DOWN, 'D'), (LEFT, 'L'), (RIGHT, 'R')]), "RD");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn route(
        &self,
        sources: impl IntoIterator<Item = impl Place<N>>,
        goals: impl IntoIterator<Item = impl Place<N>>,
    ) -> Option<Route<[usize; N]>> {
        if self.is_plain() && self.motion.offsets.len() <= bfs::MOST_WAYS {
            return bfs::route(self.open, &self.motion.offsets, sources, goals);
        }
        let mut queue = Queue::<N, R, Link>::new(self.open, &self.motion, &self.rules, sources);
        let mut trail = Trail::new(queue.board());
        let goal = queue.find(goals, |nodes| trail.record(nodes))?;
        Some(trail.route_to(queue.board(), goal, queue.distance()))
    }

    /// The least cost from any source to each cell.
    #[must_use]
    #[track_caller]
    pub fn distances(&self, sources: impl IntoIterator<Item = impl Place<N>>) -> Distances<N> {
        let mut distances = Distances::new(self.open.size());
        self.layers(sources).for_each_cell(|cell, distance| distances.set(cell, distance));
        distances
    }

    /// The cells at each distance from the sources, nearest first. Distances that no cell has are
    /// left out. The search goes on only as the layers are taken.
    ///
    /// ```
    /// let open = gridcore::Grid::full([9, 9]);
    /// let walk = open.walk();
    /// let near = walk.layers([[4, 4]]).take_while(|layer| layer.distance <= 2);
    /// assert_eq!(near.map(|layer| layer.cells.len()).collect::<Vec<_>>(), [1, 4, 8]);
    /// ```
    #[track_caller]
    pub fn layers(&self, sources: impl IntoIterator<Item = impl Place<N>>) -> Layers<'_, N, R> {
        Layers::new(self, sources)
    }

    /// The farthest cells that the sources reach, and their distance. `None` means that no source
    /// is open.
    ///
    /// ```
    /// let last = gridcore::Grid::full([2, 5]).walk().farthest([[0, 1]]).unwrap();
    /// assert_eq!((last.distance, last.cells), (4, vec![[1, 4]]));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn farthest(&self, sources: impl IntoIterator<Item = impl Place<N>>) -> Option<Layer<N>> {
        self.layers(sources).last()
    }

    /// The cells that the sources reach, themselves included.
    ///
    /// ```
    /// let line = gridcore::Grid::full([1, 9]);
    /// assert_eq!(line.walk().moves([[0, 3]]).flood([[0, 1]]).to_string(), "#.##.##.#\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn flood(&self, sources: impl IntoIterator<Item = impl Place<N>>) -> Grid<N> {
        let mut reached = Grid::empty(self.open.size());
        if self.is_plain() && *self.motion.offsets == *moves::face_list() {
            for source in sources {
                reached.set(place::checked(source, self.open.size(), 1), true);
            }
            return self.open.flood(&reached);
        }
        self.layers(sources).for_each_cell(|cell, _| reached.set(cell, true));
        reached
    }

    /// Whether only the moves are set, so that an engine can take many cells a step at once.
    pub(super) fn is_plain(&self) -> bool {
        rules::are_unset(&self.rules) && self.motion.is_single_step()
    }
}

impl<const N: usize> Grid<N> {
    /// A shortest route from `start` to `goal` between open face neighbours, or `None` if there is
    /// no way or either is a wall. This is the plain queue-based BFS. For other moves, rules or
    /// several ends, see [`Self::walk`].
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
    /// O(cells) time, and 10 bits a cell beside the queue.
    #[must_use]
    #[track_caller]
    pub fn route(&self, start: [usize; N], goal: [usize; N]) -> Option<Route<[usize; N]>> {
        if !self.get(start) || !self.get(goal) {
            return None;
        }
        bfs::route(self, moves::face_list(), [start], [goal])
    }
}
