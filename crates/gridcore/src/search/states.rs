//! A search over a solver's own states, which are numbered as they turn up.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use crate::memory;
use crate::search::cost::{expect_whole, Cost};
use crate::search::engines::hashed::{Hashed, Offer};
use crate::search::route::Route;

/// A search over any kind of state, with no bound on their number. For a cell and a small number,
/// [`Walk::states`](crate::Walk::states) is many times faster and smaller.
///
/// ```
/// use gridcore::StateSearch;
///
/// // Doubling is free, and adding one costs a step.
/// let mut search = StateSearch::new(|number: u32, next| {
///     if number < 50 {
///         next.free_step(2 * number);
///         next.step(number + 1);
///     }
/// });
/// assert_eq!(search.distance([1], |number| number == 11), Some(2));
/// assert_eq!(search.route([3], |number| number == 13).unwrap().path, [3, 6, 12, 13]);
/// assert_eq!(search.distances([49])[&50], 1);
/// ```
///
/// Like a [`Search`](crate::Search) it has a destructor, so give it a name before you ask it
/// anything in the last expression of a block.
///
/// # Panics
///
/// On a negative cost, and on a distance of `usize::MAX` or more.
///
/// # Complexity
///
/// One hash-table look-up for each step offered. Each state reached takes its own size and about 28
/// bytes, so where there are millions, build them of small integers. The search ends only if the
/// goal is found or the states run out.
pub struct StateSearch<'a, S> {
    steps: Steps<'a, S>,
}

type Steps<'a, S> = Box<dyn FnMut(S, &mut Next<S>) + 'a>;

/// Takes the steps that lead on from a state in a [`StateSearch`].
pub struct Next<S> {
    offers: Vec<Offer<S>>,
    /// The number of the state that the steps leave.
    from: u32,
    distance: usize,
}

impl<'a, S: Clone + Eq + Hash> StateSearch<'a, S> {
    /// A search in which `steps` is given each state once, nearest first, and tells where it leads.
    #[must_use]
    pub fn new(steps: impl FnMut(S, &mut Next<S>) + 'a) -> Self {
        StateSearch { steps: Box::new(steps) }
    }

    /// The least cost from any source to a goal, or `None` if there is no way.
    pub fn distance(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        is_goal: impl FnMut(S) -> bool,
    ) -> Option<usize> {
        let mut engine = Hashed::new(sources);
        self.explore(&mut engine, is_goal)?;
        Some(engine.distance())
    }

    /// A cheapest route from any source to a goal, or `None` if there is no way.
    pub fn route(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        is_goal: impl FnMut(S) -> bool,
    ) -> Option<Route<S>> {
        let mut engine = Hashed::new(sources);
        let goal = self.explore(&mut engine, is_goal)?;
        let (distance, path) = (engine.distance(), engine.path_to(goal));
        Some(Route { distance, path, offsets: Vec::new() })
    }

    /// The least cost from any source to each state within reach.
    pub fn distances(&mut self, sources: impl IntoIterator<Item = S>) -> HashMap<S, usize> {
        let mut engine = Hashed::new(sources);
        self.explore(&mut engine, |_| false);
        let (reached, mut distances) = (engine.into_distances(), HashMap::new());
        distances.try_reserve(reached.len()).unwrap_or_else(|_| memory::exhausted());
        distances.extend(reached);
        distances
    }

    /// Goes on as far as the nearest goal, and returns its number.
    fn explore(
        &mut self,
        engine: &mut Hashed<S>,
        mut is_goal: impl FnMut(S) -> bool,
    ) -> Option<u32> {
        let mut next = Next { offers: Vec::new(), from: 0, distance: 0 };
        while let Some(number) = engine.take_nearest(&mut next.offers) {
            if is_goal(engine.state(number).clone()) {
                return Some(number);
            }
            (next.from, next.distance) = (number, engine.distance());
            (self.steps)(engine.state(number).clone(), &mut next);
        }
        None
    }
}

impl<S: Clone + Eq + Hash> Next<S> {
    /// `state` can be reached at a cost of 1.
    #[inline]
    pub fn step(&mut self, state: S) {
        self.step_costing(state, 1_usize);
    }

    /// `state` can be reached at no cost.
    #[inline]
    pub fn free_step(&mut self, state: S) {
        self.step_costing(state, 0_usize);
    }

    /// `state` can be reached at this cost, a whole number of any type.
    ///
    /// ```
    /// let mut coins = gridcore::StateSearch::new(|sum: u32, next| {
    ///     next.step_costing(sum + 1, 2);
    ///     next.step_costing(sum + 5, 7);
    /// });
    /// assert_eq!(coins.distance([0], |sum| sum == 11), Some(16));
    /// ```
    #[inline]
    #[track_caller]
    pub fn step_costing(&mut self, state: S, cost: impl Cost) {
        memory::push(&mut self.offers, Offer::new(state, self.from, expect_whole(cost.to_usize())));
    }

    /// The distance of the state that the steps leave. As in
    /// [`Walk::allow`](crate::Walk::allow), it must never pay to arrive later.
    ///
    /// ```
    /// // The door to 3 shuts after two steps.
    /// let mut hall = gridcore::StateSearch::new(|at: u8, next| {
    ///     if at < 2 || at == 2 && next.distance() < 2 {
    ///         next.step(at + 1);
    ///     }
    /// });
    /// assert_eq!(hall.distance([1], |at| at == 3), Some(2));
    /// assert_eq!(hall.distance([0], |at| at == 3), None);
    /// ```
    #[must_use]
    pub fn distance(&self) -> usize {
        self.distance
    }
}

impl<S> fmt::Debug for StateSearch<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("StateSearch").finish_non_exhaustive()
    }
}

impl<S> fmt::Debug for Next<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Next").field("distance", &self.distance).finish_non_exhaustive()
    }
}
