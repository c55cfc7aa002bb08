//! A [`Walk`] whose rules are boxed, so that it has one type whatever they are.

use std::fmt;

use crate::grid::table::Table;
use crate::grid::Grid;
use crate::search::rules::{Permit, Price, Pricing, RuleSet, Step, Unset};
use crate::search::{Regions, Route, Walk};

/// A [`Walk`] with fewer settings, made by [`Grid::search`]. It keeps one type whatever its rules,
/// so they can be added in an `if` or a loop. For anything else prefer a walk, whose rules are
/// faster.
///
/// ```
/// use gridcore::{moves, Grid};
///
/// let board = Grid::full([8, 8]);
/// let mut knight = board.search().moves(moves::KNIGHT);
/// for taken in [[1, 2], [2, 1]] {
///     knight = knight.allow(move |_, to| to != taken);
/// }
/// assert_eq!(knight.distance([[0, 0]], [[7, 7]]), None);
/// ```
///
/// Its boxes give it a destructor. So before edition 2024, a search of a local grid cannot be made
/// in the last expression of a block: "borrowed value does not live long enough". Give the answer
/// a name first, or write `walk()` for `search()`.
///
/// # Panics
///
/// On a source or goal outside the grid.
///
/// # Complexity
///
/// O(cells × moves) for each question.
pub struct Search<'a, const N: usize>(Walk<'a, N, RuleSet<StepTests<'a, N>, StepTests<'a, N>>>);

/// Yes-or-no questions about a step from one cell to another.
struct StepTests<'a, const N: usize>(Vec<StepTest<'a, N>>);

type StepTest<'a, const N: usize> = Box<dyn Fn([usize; N], [usize; N]) -> bool + 'a>;

/// A step is allowed if it passes all of the tests.
impl<const N: usize> Permit<N> for StepTests<'_, N> {
    fn allows_all(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    fn allows(&self, step: Step<N>) -> bool {
        self.0.iter().all(|rule| rule(step.from, step.to))
    }
}

/// A step is free if it passes any of the tests.
impl<const N: usize> Price<N> for StepTests<'_, N> {
    fn pricing(&self) -> Pricing {
        match self.0.is_empty() {
            true => Pricing::Unit,
            false => Pricing::ByStep,
        }
    }

    #[inline(always)]
    fn cost(&self, step: Step<N>) -> usize {
        usize::from(!self.0.iter().any(|is_free| is_free(step.from, step.to)))
    }
}

impl<const N: usize> Grid<N> {
    /// A [`Search`] over the open cells, with steps to face neighbours that cost 1 each.
    #[must_use]
    pub fn search(&self) -> Search<'_, N> {
        let rules =
            RuleSet { allow: StepTests(Vec::new()), cost: StepTests(Vec::new()), states: Unset };
        Search(self.walk().with_rules(|_| rules))
    }
}

impl<'a, const N: usize> Search<'a, N> {
    /// Steps by these offsets in place of the face neighbours, as in [`Walk::moves`].
    #[must_use]
    pub fn moves(self, offsets: impl IntoIterator<Item = [isize; N]>) -> Self {
        Search(self.0.moves(offsets))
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
        self.0.rules.allow.0.push(Box::new(rule));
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
        self.0.rules.cost.0.push(Box::new(test));
        self
    }

    /// The least cost from any source to any goal, or `None` if there is no way.
    #[must_use]
    #[track_caller]
    pub fn distance(
        &self,
        sources: impl IntoIterator<Item = [usize; N]>,
        goals: impl IntoIterator<Item = [usize; N]>,
    ) -> Option<usize> {
        self.0.distance(sources, goals)
    }

    /// A cheapest route from any source to any goal, or `None` if there is no way.
    #[must_use]
    #[track_caller]
    pub fn route(
        &self,
        sources: impl IntoIterator<Item = [usize; N]>,
        goals: impl IntoIterator<Item = [usize; N]>,
    ) -> Option<Route<[usize; N]>> {
        self.0.route(sources, goals)
    }

    /// The least cost from any source to each cell; `None` for walls and cells out of reach. The
    /// table takes 16 bytes a cell, where [`Walk::distances`] takes 4.
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([1, 5], |[_, column]| column != 3);
    /// let distances = open.search().distances([[0, 1]]);
    /// assert_eq!((distances[[0, 2]], distances[[0, 4]]), (Some(1), None));
    /// assert_eq!(distances.values().flatten().max(), Some(&1));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = [usize; N]>,
    ) -> Table<Option<usize>, N> {
        self.0.distances(sources).map(|distance| distance)
    }

    /// The cells that the sources reach, themselves included.
    #[must_use]
    #[track_caller]
    pub fn flood(&self, sources: impl IntoIterator<Item = [usize; N]>) -> Grid<N> {
        self.0.flood(sources)
    }

    /// Groups the open cells into [`Regions`]. A step in either direction joins two cells.
    #[must_use]
    pub fn regions(&self) -> Regions<N> {
        self.0.regions()
    }
}

impl<const N: usize> fmt::Debug for Search<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Search").field(&self.0).finish()
    }
}
