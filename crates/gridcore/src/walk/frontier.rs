//! The frontier of a search: the nodes that wait for a later turn than the next batch.

use super::search::{Link, Node};
use super::settings::Unset;
use crate::queue::Buckets;
use crate::scratch::Scratch;

/// A move's key, and then its end with what that remembers of it.
pub type Offer<L> = (u64, (Node, L));

/// A queue of nodes by their keys. Where all moves cost 1, each node goes straight into the next
/// batch. That frontier stays empty, so its methods do nothing.
pub trait Frontier<L>: Default {
    /// Queues one node. Only a search for ties does so, as it weighs each offer itself.
    fn push(&mut self, _: Offer<L>) {}

    /// Queues the offers that were made at the key `now`. Where a node may get many, `rivals` is
    /// the number of nodes, and the offers that are beaten are dropped.
    fn add(&mut self, _: &mut [Offer<L>], _now: u64, _rivals: Option<usize>) {}

    /// Moves all the nodes with the least key into the empty `batch`, and returns that key.
    fn take_least(&mut self, _batch: &mut Vec<(Node, L)>) -> Option<u64> {
        None
    }
}

impl<L> Frontier<L> for Unset {}

/// The key of a node that waits less far than this from the search is known from a byte.
const NEAR: u64 = 128;

/// The frontier of a walk with costs or waiting.
#[derive(Default)]
pub struct Weighted<L> {
    queue: Buckets<(Node, L)>,
    /// For a node that waits near the search, 1 plus its best key modulo `NEAR`; otherwise 0.
    best_keys: Option<Scratch<u8>>,
}

impl<L: Link> Frontier<L> for Weighted<L> {
    #[inline(always)]
    fn push(&mut self, (key, item): Offer<L>) {
        self.queue.push_best(key, item, &|item| item.0);
    }

    #[inline]
    fn take_least(&mut self, batch: &mut Vec<(Node, L)>) -> Option<u64> {
        self.queue.take_least(batch)
    }

    #[inline(always)]
    fn add(&mut self, offers: &mut [Offer<L>], now: u64, rivals: Option<usize>) {
        let Some(nodes) = rivals else {
            return offers.iter().for_each(|&(key, item)| self.queue.push(key, item));
        };
        let best_keys = self.best_keys.get_or_insert_with(|| Scratch::new(nodes));
        let mut kept = 0;
        // Which offers are beaten is as good as random, so this has no branch to be guessed.
        for at in 0..offers.len() {
            let (key, (node, _)) = offers[at];
            let (best, cost) = (best_keys.get(node), key - now);
            // This undoes the encoding of `best_keys`: how far the best key lies beyond `now`.
            let best_cost = u64::from(best).wrapping_sub(1 + now) % NEAR;
            let is_better = (best == 0) | (cost < best_cost);
            let is_noted = is_better & (cost < NEAR);
            best_keys.set(node, if is_noted { (1 + key % NEAR) as u8 } else { best });
            offers[kept] = offers[at];
            kept += usize::from(is_better);
        }
        for &(key, item) in &offers[..kept] {
            // A near offer is known to be the best so far.
            if key - now < NEAR {
                self.queue.push(key, item);
            } else {
                self.queue.push_best(key, item, &|item| item.0);
            }
        }
    }
}
