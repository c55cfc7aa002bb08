//! A search over a grid's open cells: choose how to move, then ask a question.

use super::queue::{Cost, Queue};
use crate::grid::size;
use crate::{moves, Grid, Route, Table};

/// A yes-or-no question about a step from one cell to another.
type StepTest<'a, const N: usize> = Box<dyn Fn([usize; N], [usize; N]) -> bool + 'a>;

/// A search over the open cells of a grid, made by [`Grid::search`].
///
/// Set [`moves`](Self::moves), [`allow`](Self::allow) and [`free`](Self::free) as the problem
/// needs, then ask for a [`distance`](Self::distance), all [`distances`](Self::distances), a
/// [`route`](Self::route), the [`flood`](Self::flood) or the [`regions`](Self::regions).
///
/// Sources and goals are lists of cells: `[cell]`, a `Vec`, or `grid.iter()`. A wall is never
/// entered, so a source or goal on one counts for nothing.
///
/// ```
/// use gridcore::{moves, Grid};
///
/// let board = Grid::full([8, 8]);
/// let knight = board.search().moves(moves::KNIGHT);
/// assert_eq!(knight.distance([[0, 0]], [[7, 7]]), Some(6));
/// assert_eq!(knight.distance([[0, 0], [4, 4]], [[7, 7], [6, 5]]), Some(1));
/// ```
///
/// # Panics
///
/// On a source or goal outside the grid.
///
/// # Complexity
///
/// Each question takes time in step with cells times moves, and 8 bytes a cell beside its result.
pub struct Search<'a, const N: usize> {
    pub(super) open: &'a Grid<N>,
    offsets: Vec<[isize; N]>,
    rules: Vec<StepTest<'a, N>>,
    free_steps: Vec<StepTest<'a, N>>,
}

impl<const N: usize> Grid<N> {
    /// A [`Search`] over the open cells, with steps to face neighbours that cost 1 each.
    pub fn search(&self) -> Search<'_, N> {
        let offsets = moves::faces().collect();
        Search { open: self, offsets, rules: Vec::new(), free_steps: Vec::new() }
    }
}

impl<'a, const N: usize> Search<'a, N> {
    /// Steps by these offsets in place of the face neighbours. A step jumps over what lies between.
    ///
    /// ```
    /// let diagonal = gridcore::Grid::from_fn([3, 3], |[row, column]| row == column);
    /// let king = diagonal.search().moves(gridcore::moves::around());
    /// assert_eq!(king.distance([[0, 0]], [[2, 2]]), Some(2));
    /// ```
    #[must_use]
    pub fn moves(self, offsets: impl IntoIterator<Item = [isize; N]>) -> Self {
        Search { offsets: offsets.into_iter().collect(), ..self }
    }

    /// Takes only the steps for which `rule(from, to)` holds. Given several rules, all must.
    ///
    /// ```
    /// let height = gridcore::Table::from_fn([1, 3], |[_, column]| 5 * column);
    /// let land = gridcore::Grid::full(height.size());
    /// let downhill = land.search().allow(|from, to| height[to] < height[from]);
    /// assert_eq!(downhill.distance([[0, 2]], [[0, 0]]), Some(2));
    /// assert_eq!(downhill.distance([[0, 0]], [[0, 2]]), None);
    /// ```
    #[must_use]
    pub fn allow(mut self, rule: impl Fn([usize; N], [usize; N]) -> bool + 'a) -> Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Makes the steps for which `test(from, to)` holds cost 0 in place of 1. Given several tests,
    /// any may.
    ///
    /// ```
    /// let land = gridcore::Grid::full([3, 9]);
    /// let rivers = land.search().free(|from, to| from[0] == to[0]);
    /// assert_eq!(rivers.distance([[0, 0]], [[2, 8]]), Some(2));
    /// ```
    #[must_use]
    pub fn free(mut self, test: impl Fn([usize; N], [usize; N]) -> bool + 'a) -> Self {
        self.free_steps.push(Box::new(test));
        self
    }

    /// The least cost from any source to any goal, or `None` if there is no way.
    pub fn distance(
        &self,
        sources: impl IntoIterator<Item = [usize; N]>,
        goals: impl IntoIterator<Item = [usize; N]>,
    ) -> Option<usize> {
        self.route(sources, goals).map(|route| route.distance)
    }

    /// A cheapest route from any source to any goal, or `None` if there is no way.
    pub fn route(
        &self,
        sources: impl IntoIterator<Item = [usize; N]>,
        goals: impl IntoIterator<Item = [usize; N]>,
    ) -> Option<Route<[usize; N]>> {
        let size = self.open.size();
        let goals = Grid::from_cells(size, goals);
        let mut queue = self.queue_of(sources);
        let goal = std::iter::from_fn(|| self.advance(&mut queue)).find(|&cell| goals.get(cell))?;
        let goal = size::rank(size, goal);
        let path = queue.path_to(goal, |node| size::unrank(size, node));
        Some(Route { distance: queue.distance_of(goal)?, path })
    }

    /// The least cost from any source to each cell; `None` for walls and cells out of reach.
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([1, 5], |[_, column]| column != 3);
    /// let distances = open.search().distances([[0, 1]]);
    /// assert_eq!((distances[[0, 2]], distances[[0, 4]]), (Some(1), None));
    /// assert_eq!(distances.values().flatten().max(), Some(&1));
    /// ```
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = [usize; N]>,
    ) -> Table<Option<usize>, N> {
        let (size, mut queue) = (self.open.size(), self.queue_of(sources));
        while self.advance(&mut queue).is_some() {}
        Table::from_fn(size, |cell| queue.distance_of(size::rank(size, cell)))
    }

    /// The cells that the sources reach, themselves included.
    ///
    /// ```
    /// let line = gridcore::Grid::full([1, 9]);
    /// assert_eq!(line.search().moves([[0, 3]]).flood([[0, 1]]).to_string(), "#.##.##.#\n");
    /// ```
    pub fn flood(&self, sources: impl IntoIterator<Item = [usize; N]>) -> Grid<N> {
        let mut queue = self.queue_of(sources);
        Grid::from_cells(self.open.size(), std::iter::from_fn(|| self.advance(&mut queue)))
    }

    /// The cells that one allowed step leads to.
    pub(super) fn steps_from(&self, from: [usize; N]) -> impl Iterator<Item = [usize; N]> + '_ {
        let open = self.offsets.iter().filter_map(move |&offset| self.open.step(from, offset));
        open.filter(move |&to| self.rules.iter().all(|rule| rule(from, to)))
    }

    fn queue_of(&self, sources: impl IntoIterator<Item = [usize; N]>) -> Queue {
        let mut queue = Queue::new(size::area(&self.open.size()));
        for source in sources.into_iter().filter(|&source| self.open.get(source)) {
            queue.reach(size::rank(self.open.size(), source), Cost::One);
        }
        queue
    }

    /// Takes the nearest waiting cell, and queues the steps from it.
    fn advance(&self, queue: &mut Queue) -> Option<[usize; N]> {
        let from = size::unrank(self.open.size(), queue.take_nearest()?);
        for to in self.steps_from(from) {
            let is_free = self.free_steps.iter().any(|test| test(from, to));
            let cost = if is_free { Cost::Free } else { Cost::One };
            queue.reach(size::rank(self.open.size(), to), cost);
        }
        Some(from)
    }
}
