//! Dijkstra's search over states that are numbered as they turn up.
//!
//! A large hash table is mostly out of the cache. So the steps offered are gathered, and looked up
//! many at a time, which lets the processor wait for all of their slots at once.

mod numbering;

use std::hash::Hash;

use crate::memory;
use crate::search::engines::hashed::numbering::Numbering;
use crate::search::engines::parts::buckets::{self, Buckets};
use crate::search::engines::parts::pile::Pile;

/// How many offers are gathered before they are looked up.
const GATHERED: usize = 128;
/// The parent of a source.
const NO_PARENT: u32 = u32::MAX;

/// A step to `state` from the state with the number `from`.
pub struct Offer<S> {
    state: S,
    hash: u32,
    from: u32,
    cost: usize,
}

impl<S: Hash> Offer<S> {
    #[inline(always)]
    pub fn new(state: S, from: u32, cost: usize) -> Self {
        Offer { hash: numbering::hash_of(&state), state, from, cost }
    }
}

pub struct Hashed<S> {
    states: Numbering<S>,
    /// By number: the least cost so far, and the state that it came from.
    costs: Vec<usize>,
    parents: Vec<u32>,
    buckets: Buckets<u32>,
    /// Numbers that were queued at `distance`, and how many of them have been taken.
    batch: Pile<u32>,
    taken: usize,
    distance: usize,
}

impl<S: Clone + Eq + Hash> Hashed<S> {
    pub fn new(sources: impl IntoIterator<Item = S>) -> Self {
        let mut search = Hashed {
            states: Numbering::new(),
            costs: Vec::new(),
            parents: Vec::new(),
            buckets: Buckets::new(),
            batch: Pile::default(),
            taken: 0,
            distance: 0,
        };
        for source in sources {
            search.consider(Offer::new(source, NO_PARENT, 0));
        }
        search
    }

    /// The number of the nearest state that has not been taken. `offers` are the steps from those
    /// that have; it is emptied whenever that is due.
    #[inline(always)]
    pub fn take_nearest(&mut self, offers: &mut Vec<Offer<S>>) -> Option<u32> {
        loop {
            let next = self.batch.items().get(self.taken).copied();
            if next.is_none() || offers.len() >= GATHERED {
                self.states.fetch(offers.iter().map(|offer| offer.hash));
                offers.drain(..).for_each(|offer| self.consider(offer));
            }
            let Some(number) = next else {
                self.distance = self.buckets.take_nearest(&mut self.batch)?;
                self.taken = 0;
                continue;
            };
            self.taken += 1;
            // A state that got cheaper after it was queued has been taken already.
            if self.costs[number as usize] == self.distance {
                buckets::assert_whole(self.distance);
                return Some(number);
            }
        }
    }

    /// The distance of the state last taken.
    pub fn distance(&self) -> usize {
        self.distance
    }

    pub fn state(&self, number: u32) -> &S {
        &self.states.all[number as usize]
    }

    /// The states from a source to the one with this number.
    pub fn path_to(&self, mut number: u32) -> Vec<S> {
        let mut path = Vec::new();
        while number != NO_PARENT {
            memory::push(&mut path, self.state(number).clone());
            number = self.parents[number as usize];
        }
        path.reverse();
        path
    }

    /// Each state with its distance, once all have been taken.
    pub fn into_distances(self) -> impl ExactSizeIterator<Item = (S, usize)> {
        self.states.all.into_iter().zip(self.costs)
    }

    /// Queues the state of `offer`, if it is new or cheaper than before.
    #[inline(always)]
    fn consider(&mut self, Offer { state, hash, from, cost }: Offer<S>) {
        let (number, total) = (self.states.number(state, hash), self.distance.saturating_add(cost));
        if number == self.costs.len() {
            memory::push(&mut self.costs, total);
            memory::push(&mut self.parents, from);
        } else if total < self.costs[number] {
            (self.costs[number], self.parents[number]) = (total, from);
        } else {
            return;
        }
        self.buckets.push(number as u32, cost);
    }
}
