//! A search over a solver's own states, which are numbered as they turn up.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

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
/// One hash-table look-up for each step offered. The search ends only if the goal is found or the
/// states run out.
pub struct StateSearch<'a, S> {
    steps: Steps<'a, S>,
}

type Steps<'a, S> = Box<dyn FnMut(S, &mut Next<S>) + 'a>;

/// Takes the steps that lead on from a state in a [`StateSearch`].
pub struct Next<S> {
    numbers: HashMap<S, usize, BuildHasherDefault<WordHasher>>,
    states: Vec<S>,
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
        let path = queue.path_to(goal?, |node| states[node].clone());
        Some(Route { distance: queue.distance_of(goal?)?, path })
    }

    /// The least cost from any source to each state within reach.
    pub fn distances(&mut self, sources: impl IntoIterator<Item = S>) -> HashMap<S, usize> {
        let (Next { states, queue, .. }, _) = self.explore(sources, |_| false);
        let mut distances = HashMap::new();
        distances.try_reserve(states.len()).unwrap_or_else(|_| memory::exhausted());
        let numbered = states.into_iter().enumerate();
        distances.extend(numbered.filter_map(|(at, state)| Some((state, queue.distance_of(at)?))));
        distances
    }

    /// What was reached, and the number of the nearest goal.
    fn explore(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut is_goal: impl FnMut(S) -> bool,
    ) -> (Next<S>, Option<usize>) {
        let mut next = Next { numbers: HashMap::default(), states: vec![], queue: Queue::new(0) };
        sources.into_iter().for_each(|source| next.step(source));
        while let Some(node) = next.queue.take_nearest() {
            if is_goal(next.states[node].clone()) {
                return (next, Some(node));
            }
            (self.steps)(next.states[node].clone(), &mut next);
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
        self.numbers.try_reserve(1).unwrap_or_else(|_| memory::exhausted());
        let states = &mut self.states;
        let node = *self.numbers.entry(state).or_insert_with_key(|state| {
            memory::push(states, state.clone());
            states.len() - 1
        });
        self.queue.reach(node, cost);
    }
}

/// One multiplication a word: states are small, and the standard hasher would take most of the time.
#[derive(Default)]
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
