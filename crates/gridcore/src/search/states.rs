//! A search over a solver's own states, which are numbered as they turn up.

use std::collections::HashMap;
use std::hash::Hash;

use super::numbering::Numbering;
use super::queue::{Cost, Queue};
use crate::{memory, Route};

/// A search over any kind of state, such as a cell with the keys held or the way faced.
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
/// # Complexity
///
/// One hash-table look-up for each step offered. Each state reached takes its own size and about 24
/// bytes, so where there are millions, build them of small integers. The search ends only if the
/// goal is found or the states run out.
pub struct StateSearch<'a, S> {
    steps: Steps<'a, S>,
}

type Steps<'a, S> = Box<dyn FnMut(S, &mut Next<S>) + 'a>;

/// Takes the steps that lead on from a state in a [`StateSearch`].
pub struct Next<S> {
    states: Numbering<S>,
    queue: Queue,
}

impl<'a, S: Clone + Eq + Hash> StateSearch<'a, S> {
    /// A search in which `steps` is given each state once, and tells where it leads.
    pub fn new(steps: impl FnMut(S, &mut Next<S>) + 'a) -> Self {
        StateSearch { steps: Box::new(steps) }
    }

    /// The least cost from any source to a goal, or `None` if there is no way.
    pub fn distance(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        is_goal: impl FnMut(S) -> bool,
    ) -> Option<usize> {
        self.route(sources, is_goal).map(|route| route.distance)
    }

    /// A cheapest route from any source to a goal, or `None` if there is no way.
    pub fn route(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        is_goal: impl FnMut(S) -> bool,
    ) -> Option<Route<S>> {
        let (Next { states, queue, .. }, goal) = self.explore(sources, is_goal);
        let path = queue.path_to(goal?, |node| states.all[node].clone());
        Some(Route { distance: queue.distance_of(goal?)?, path })
    }

    /// The least cost from any source to each state within reach.
    pub fn distances(&mut self, sources: impl IntoIterator<Item = S>) -> HashMap<S, usize> {
        let (Next { states, queue, .. }, _) = self.explore(sources, |_| false);
        let mut distances = HashMap::new();
        distances.try_reserve(states.all.len()).unwrap_or_else(|_| memory::exhausted());
        let numbered = states.all.into_iter().enumerate();
        distances.extend(numbered.filter_map(|(at, state)| Some((state, queue.distance_of(at)?))));
        distances
    }

    /// What was reached, and the number of the nearest goal.
    fn explore(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut is_goal: impl FnMut(S) -> bool,
    ) -> (Next<S>, Option<usize>) {
        let mut next = Next { states: Numbering::new(), queue: Queue::new(0) };
        sources.into_iter().for_each(|source| next.step(source));
        while let Some(node) = next.queue.take_nearest() {
            if is_goal(next.states.all[node].clone()) {
                return (next, Some(node));
            }
            (self.steps)(next.states.all[node].clone(), &mut next);
        }
        (next, None)
    }
}

impl<S: Clone + Eq + Hash> Next<S> {
    /// `state` can be reached at a cost of 1.
    pub fn step(&mut self, state: S) {
        self.offer(state, Cost::One);
    }

    /// `state` can be reached at no cost.
    pub fn free_step(&mut self, state: S) {
        self.offer(state, Cost::Free);
    }

    fn offer(&mut self, state: S, cost: Cost) {
        let node = self.states.number(state);
        self.queue.reach(node, cost);
    }
}
