//! A search over a solver's own states, which are numbered as they turn up.

pub mod bounded;
pub mod bounds;
mod numbering;

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use self::numbering::{hash_of, Numbering};
use crate::cost::{assert_fits, Cost, BAD_COST};
use crate::queue::Buckets;
use crate::route::Route;

/// A search over any kind of state, with no bound on their number. For cells and small numbers,
/// a [`BoundedSearch`](crate::BoundedSearch) is several times faster and smaller.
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
/// It has a destructor, so give it a name before you ask it anything in the last expression of a
/// block.
///
/// # Panics
///
/// On a negative cost, and on a distance of `usize::MAX` or more.
///
/// # Complexity
///
/// One hash-table look-up for each step offered. Each state reached takes its own size and about 24
/// bytes, so where there are millions, build them of small integers. The search ends only if the
/// goal is found or the states run out.
pub struct StateSearch<'a, S> {
    steps: Steps<'a, S>,
    closings: Vec<Closing<'a, S>>,
}

type Steps<'a, S> = Box<dyn FnMut(S, &mut Next<S>) + 'a>;
type Closing<'a, S> = Box<dyn Fn(S) -> Option<usize> + 'a>;

/// Takes the steps that lead on from a state in a [`StateSearch`].
pub struct Next<S> {
    states: Numbering<S>,
    /// By number, the least cost so far.
    costs: Vec<usize>,
    /// By number, the state that it came from. Only a route keeps these.
    parents: Option<Vec<u32>>,
    queue: Buckets<u32>,
    /// The number of the state that the steps leave.
    from: u32,
    distance: usize,
    /// A large table is mostly out of the cache. So steps are gathered and looked up together, which
    /// lets the processor wait for all their slots at once.
    offers: Vec<Offer<S>>,
}

/// A step to `state` from the state with the number `from`.
struct Offer<S> {
    state: S,
    hash: u64,
    from: u32,
    total: usize,
}

/// How many offers are gathered before they are looked up.
const GATHERED: usize = 128;
/// The parent of a source.
const NO_PARENT: u32 = u32::MAX;

impl<'a, S: Clone + Eq + Hash> StateSearch<'a, S> {
    /// A search in which `steps` is given each state once, nearest first, and tells where it leads.
    #[must_use]
    pub fn new(steps: impl FnMut(S, &mut Next<S>) + 'a) -> Self {
        StateSearch { steps: Box::new(steps), closings: Vec::new() }
    }

    /// A state closes at a time: one may be in it only while the distance is below that. This holds
    /// for sources and goals too. A state with `None` never closes. Where it may pay to arrive later,
    /// as at a door that opens, make the time part of the state.
    ///
    /// ```
    /// // Go at most two steps deep.
    /// let mut count = gridcore::StateSearch::new(|at: u8, next| next.step(at + 1)).closes_at(|_| Some(3));
    /// assert_eq!(count.distance([1], |at| at == 3), Some(2));
    /// assert_eq!(count.distance([0], |at| at == 3), None);
    /// ```
    #[must_use]
    pub fn closes_at(mut self, time: impl Fn(S) -> Option<usize> + 'a) -> Self {
        self.closings.push(Box::new(time));
        self
    }

    /// The least cost from any source to a goal, or `None` if there is no way.
    pub fn distance(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        is_goal: impl FnMut(S) -> bool,
    ) -> Option<usize> {
        let mut next = Next::new(sources, None);
        self.explore(&mut next, is_goal).map(|_| next.distance)
    }

    /// A cheapest route from any source to a goal, or `None` if there is no way.
    pub fn route(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        is_goal: impl FnMut(S) -> bool,
    ) -> Option<Route<S>> {
        let mut next = Next::new(sources, Some(Vec::new()));
        let goal = self.explore(&mut next, is_goal)?;
        let parents = next.parents.as_ref()?;
        let parent =
            |&number: &usize| (parents[number] != NO_PARENT).then(|| parents[number] as usize);
        let numbers = std::iter::successors(Some(goal), parent);
        let mut path: Vec<S> = numbers.map(|number| next.states.all[number].clone()).collect();
        path.reverse();
        Some(Route { distance: next.distance, path, offsets: Vec::new() })
    }

    /// The least cost from any source to each state within reach.
    pub fn distances(&mut self, sources: impl IntoIterator<Item = S>) -> HashMap<S, usize> {
        let mut next = Next::new(sources, None);
        self.explore(&mut next, |_| false);
        let mut costs = HashMap::with_capacity(next.costs.len());
        let all = next.states.all.into_iter().zip(next.costs);
        costs.extend(all.filter(|(state, cost)| self.is_open_at(state, *cost)));
        costs
    }

    fn is_open_at(&self, state: &S, distance: usize) -> bool {
        self.closings.iter().all(|time| time(state.clone()).map_or(true, |time| distance < time))
    }

    /// Goes on as far as the nearest goal, and returns its number.
    fn explore(&mut self, next: &mut Next<S>, mut is_goal: impl FnMut(S) -> bool) -> Option<usize> {
        let mut batch = Vec::new();
        loop {
            next.queue_offers();
            batch.clear();
            let distance = next.queue.take_least(&mut batch)? as usize;
            next.distance = distance;
            for &number in &batch {
                // A state that got cheaper after it was queued has had its turn.
                let state = &next.states.all[number as usize];
                if next.costs[number as usize] == distance && self.is_open_at(state, distance) {
                    assert_fits(distance as u64);
                    let state = state.clone();
                    if is_goal(state.clone()) {
                        return Some(number as usize);
                    }
                    next.from = number;
                    (self.steps)(state, next);
                    if next.offers.len() >= GATHERED {
                        next.queue_offers();
                    }
                }
            }
        }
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
        let total = self.distance.saturating_add(cost.to_usize().expect(BAD_COST));
        self.offers.push(Offer { hash: hash_of(&state), state, from: self.from, total });
    }

    fn new(sources: impl IntoIterator<Item = S>, parents: Option<Vec<u32>>) -> Self {
        let source = |state| Offer { hash: hash_of(&state), state, from: NO_PARENT, total: 0 };
        let offers = sources.into_iter().map(source).collect();
        Next {
            states: Numbering::new(),
            costs: Vec::new(),
            parents,
            queue: Buckets::default(),
            from: 0,
            distance: 0,
            offers,
        }
    }

    /// Queues the states that are new, or cheaper than before.
    fn queue_offers(&mut self) {
        self.states.fetch(self.offers.iter().map(|offer| offer.hash));
        for Offer { state, hash, from, total } in self.offers.drain(..) {
            let number = self.states.number(state, hash);
            if number == self.costs.len() {
                self.costs.push(total);
            } else if total < self.costs[number] {
                self.costs[number] = total;
            } else {
                continue;
            }
            if let Some(parents) = &mut self.parents {
                parents.resize(self.costs.len(), 0);
                parents[number] = from;
            }
            self.queue.push_best(total as u64, number as u32, &|&number| number as usize);
        }
    }
}

impl<S> fmt::Debug for StateSearch<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("StateSearch")
    }
}

impl<S> fmt::Debug for Next<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Next at {}", self.distance)
    }
}
