//! A search over states with known bounds. A state's place among them all finds its mark.
//!
//! While every step costs 1, it is a BFS that marks a state as it is queued. From the first other
//! step on, states wait by their costs, and each is marked when its first turn comes.

use std::{fmt, mem};

use super::bounds::Bounded;
use crate::cost::{assert_fits, Cost, BAD_COST};
use crate::queue::Buckets;
use crate::route::Route;
use crate::scratch::{Marks, Scratch};

/// A search over states that are a few cells and small numbers, each below a known bound. The
/// closure is given each state once, nearest first, and tells where it leads.
///
/// ```
/// use gridcore::{moves, BoundedSearch, Grid};
///
/// // Two robots obey the same orders, and one that meets an edge stays put.
/// let hall = Grid::full([1, 5]);
/// let mut search = BoundedSearch::new([hall.size(); 2], |robots, next| {
///     for offset in moves::CLOCKWISE {
///         next.step(robots.map(|robot| hall.step(robot, offset).unwrap_or(robot)));
///     }
/// });
/// assert_eq!(search.distance([[[0, 1], [0, 3]]], |[one, other]| one == other), Some(3));
/// ```
///
/// # Panics
///
/// On bounds that allow 2^32 states or more, on a state outside them, on a negative cost, and on a
/// distance of `usize::MAX` or more.
///
/// # Complexity
///
/// O(1) time for each step offered. Beside the queue, it takes a bit for each state within the
/// bounds, and a route 4 bytes more.
pub struct BoundedSearch<S, F, C = fn(S, usize) -> bool> {
    bounds: S,
    steps: F,
    /// Whether one may be in a state at a distance, if any state closes.
    is_open_at: Option<C>,
}

/// Takes the steps that lead on from a state in a [`BoundedSearch`].
pub struct Onward<S> {
    bounds: S,
    marks: Marks,
    /// For a route: by rank, that of the state before. A source has its own.
    parents: Option<Scratch<u32>>,
    /// The rank of the state that the steps leave, for a route; and its distance.
    from: u32,
    distance: u64,
    /// The states that are one step further, while every step has cost 1.
    next: Vec<S>,
    /// After that, the states that wait, each with the rank of the one before.
    queue: Option<Buckets<(S, u32)>>,
}

impl<S: Bounded, F: FnMut(S, &mut Onward<S>)> BoundedSearch<S, F> {
    /// A search over the states whose numbers are below those in `bounds`.
    #[must_use]
    #[track_caller]
    pub fn new(bounds: S, steps: F) -> Self {
        assert!(bounds.count() <= u32::MAX as usize, "the bounds allow 2^32 states or more");
        BoundedSearch { bounds, steps, is_open_at: None }
    }
}

impl<S: Bounded, F: FnMut(S, &mut Onward<S>), C: Fn(S, usize) -> bool> BoundedSearch<S, F, C> {
    /// A state closes at a time, as in [`StateSearch::closes_at`](crate::StateSearch::closes_at).
    #[must_use]
    pub fn closes_at(
        self,
        time: impl Fn(S) -> Option<usize>,
    ) -> BoundedSearch<S, F, impl Fn(S, usize) -> bool> {
        let BoundedSearch { bounds, steps, is_open_at: earlier } = self;
        let is_open_at = Some(move |state, distance| {
            time(state).map_or(true, |time| distance < time)
                && earlier.as_ref().map_or(true, |is_open_at| is_open_at(state, distance))
        });
        BoundedSearch { bounds, steps, is_open_at }
    }

    /// The least cost from any source to a goal, or `None` if there is no way.
    #[track_caller]
    pub fn distance(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut is_goal: impl FnMut(S) -> bool,
    ) -> Option<usize> {
        let found = self.explore(sources, None, |state, _| is_goal(state))?;
        Some(found.distance as usize)
    }

    /// A cheapest route from any source to a goal, or `None` if there is no way.
    #[track_caller]
    pub fn route(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut is_goal: impl FnMut(S) -> bool,
    ) -> Option<Route<S>> {
        let parents = Some(Scratch::new(self.bounds.count()));
        let found = self.explore(sources, parents, |state, _| is_goal(state))?;
        let parents = found.parents.as_ref()?;
        let parent = |&rank: &u32| Some(parents.get(rank as usize)).filter(|&it| it != rank);
        let ranks = std::iter::successors(Some(found.from), parent);
        let mut path: Vec<S> =
            ranks.map(|rank| self.bounds.take_off(&mut (rank as usize))).collect();
        path.reverse();
        Some(Route { distance: found.distance as usize, path, offsets: Vec::new() })
    }

    /// Calls `visit` with each state that the sources reach and its least cost, nearest first.
    ///
    /// ```
    /// let mut seen = Vec::new();
    /// let mut doubling = gridcore::BoundedSearch::new(7, |number, next| next.step(2 * number % 7));
    /// doubling.for_each([3], |number, steps| seen.push((number, steps)));
    /// assert_eq!(seen, [(3, 0), (6, 1), (5, 2)]);
    /// ```
    #[track_caller]
    pub fn for_each(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut visit: impl FnMut(S, usize),
    ) {
        self.explore(sources, None, |state, distance| {
            visit(state, distance);
            false
        });
    }

    /// Goes on as far as the nearest goal, and returns the search as it stands on that.
    #[track_caller]
    fn explore(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        parents: Option<Scratch<u32>>,
        mut is_goal: impl FnMut(S, usize) -> bool,
    ) -> Option<Onward<S>> {
        let (bounds, marks) = (self.bounds, Marks::new(self.bounds.count()));
        let (mut layer, next) = (Vec::with_capacity(64), Vec::with_capacity(64));
        let mut onward = Onward { bounds, marks, parents, from: 0, distance: 0, next, queue: None };
        // A source is a step from itself. They make the first layer, at a distance of 0.
        for source in sources {
            onward.from = onward.rank(source);
            onward.step(source);
        }
        mem::swap(&mut layer, &mut onward.next);
        let mut batch = Vec::new();
        while !layer.is_empty() {
            if let Some(is_open_at) = &self.is_open_at {
                layer.retain(|&state| is_open_at(state, onward.distance as usize));
            }
            if !layer.is_empty() {
                assert_fits(onward.distance);
            }
            for &state in &layer {
                if onward.parents.is_some() {
                    onward.from = onward.rank(state);
                }
                if is_goal(state, onward.distance as usize) {
                    return Some(onward);
                }
                (self.steps)(state, &mut onward);
            }
            layer.clear();
            if onward.queue.is_none() {
                mem::swap(&mut layer, &mut onward.next);
                onward.distance += 1;
            } else {
                onward.take_least(&mut batch, &mut layer);
            }
        }
        None
    }
}

impl<S: Bounded> Onward<S> {
    /// `state` can be reached at a cost of 1.
    #[inline(always)]
    #[track_caller]
    pub fn step(&mut self, state: S) {
        let rank = self.rank(state);
        if self.queue.is_some() {
            self.step_costing(state, 1_u8);
        } else if self.claim(rank, self.from) {
            self.next.push(state);
        }
    }

    /// `state` can be reached at this cost, a whole number of any type, 0 included.
    #[track_caller]
    pub fn step_costing(&mut self, state: S, cost: impl Cost) {
        let total = self.distance.saturating_add(cost.to_usize().expect(BAD_COST) as u64);
        let rank = self.rank(state);
        if self.queue.is_none() {
            self.queue = Some(self.unclaim_next());
        }
        if let (Some(queue), false) = (&mut self.queue, self.marks.get(rank as usize)) {
            let bounds = self.bounds;
            queue.push_best(total, (state, self.from), &|item| {
                item.0.append(bounds, 0).unwrap_or(0)
            });
        }
    }

    /// A queue of the next layer, which a free step might now better.
    #[cold]
    fn unclaim_next(&mut self) -> Buckets<(S, u32)> {
        let mut queue = Buckets::default();
        for state in mem::take(&mut self.next) {
            let rank = self.rank(state);
            self.marks.remove(rank as usize);
            let parent = self.parents.as_ref().map_or(0, |parents| parents.get(rank as usize));
            queue.push(self.distance + 1, (state, parent));
        }
        queue
    }

    /// Fills `layer` with the nearest states that wait, if there are any.
    #[track_caller]
    fn take_least(&mut self, batch: &mut Vec<(S, u32)>, layer: &mut Vec<S>) {
        while layer.is_empty() {
            let least = self.queue.as_mut().and_then(|queue| queue.take_least(batch));
            let Some(distance) = least else { return };
            self.distance = distance;
            for (state, parent) in batch.drain(..) {
                if self.claim(self.rank(state), parent) {
                    layer.push(state);
                }
            }
        }
    }

    /// Marks a state, and tells whether it is new.
    #[inline(always)]
    fn claim(&mut self, rank: u32, parent: u32) -> bool {
        let is_new = self.marks.insert(rank as usize);
        if let (Some(parents), true) = (&mut self.parents, is_new) {
            parents.set(rank as usize, parent);
        }
        is_new
    }

    #[inline(always)]
    #[track_caller]
    fn rank(&self, state: S) -> u32 {
        state.append(self.bounds, 0).expect("a state is not below its bounds") as u32
    }
}

impl<S: fmt::Debug, F, C> fmt::Debug for BoundedSearch<S, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "BoundedSearch below {:?}", self.bounds)
    }
}

impl<S> fmt::Debug for Onward<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Onward at {}", self.distance)
    }
}
