//! The frontier of a walk with costs or waiting, as in Dijkstra's algorithm.
//!
//! Where all the moves into a node cost the same, the first is a best one, and the node is marked as
//! it is queued. Otherwise it may be queued several times, and is marked when its first turn comes.

use std::mem;

use super::frontier::Frontier;
use super::search::{Link, Node, Rules, Search, AT_A_TIME};
use crate::cost::assert_fits;
use crate::queue::Buckets;
use crate::scratch::{Marks, Scratch};

/// The key of a node that waits less far than this from the search is known from a byte.
const NEAR: u64 = 128;

pub struct Weighted<L> {
    queue: Buckets<(Node, L)>,
    /// The ends of free moves. Nothing can better those, so they are the next batch.
    free: Vec<(Node, L)>,
    /// For a node that waits near the search, 1 plus its best key modulo `NEAR`; otherwise 0.
    best_keys: Option<Scratch<u8>>,
}

impl<L: Link> Frontier<L> for Weighted<L> {
    fn new() -> Self {
        Weighted { queue: Buckets::new(0), free: Vec::new(), best_keys: None }
    }

    #[inline(always)]
    fn push(&mut self, key: u64, item: (Node, L)) {
        self.queue.push(key, item);
    }

    #[inline]
    fn take_least(&mut self, batch: &mut Vec<(Node, L)>) -> Option<u64> {
        self.queue.take_least(batch)
    }

    fn thin(&mut self, is_needed: impl FnMut(u64, &(Node, L)) -> bool) {
        if self.queue.is_crowded() {
            self.queue.retain(is_needed);
        }
    }

    #[inline(always)]
    fn offer<const N: usize, R: Rules<N, Frontier<L> = Self>>(
        search: &mut Search<N, R, L>,
        key: u64,
        item: (Node, L),
    ) {
        if Search::<N, R, L>::FIRST_IS_BEST {
            if search.marks.insert(item.0) {
                search.offers.push((key, item));
            }
        } else if key != search.key {
            search.keep_offer(key, item);
        } else if search.marks.insert(item.0) {
            search.frontier.free.push(item);
        }
    }

    #[inline]
    #[track_caller]
    fn advance<const N: usize, R: Rules<N, Frontier<L> = Self>>(
        search: &mut Search<N, R, L>,
    ) -> bool {
        let batch = mem::take(&mut search.batch);
        for chunk in batch.chunks(AT_A_TIME) {
            search.queue_offers();
            search.leave(chunk);
        }
        search.queue_offers();
        search.batch = batch;
        search.batch.clear();
        mem::swap(&mut search.batch, &mut search.frontier.free);
        while search.batch.is_empty() && search.take_batch() {
            if !Search::<N, R, L>::FIRST_IS_BEST {
                let marks = &mut search.marks;
                search.batch.retain(|&(node, _)| marks.insert(node));
            }
        }
        let has_batch = !search.batch.is_empty();
        if has_batch {
            assert_fits(search.key);
        }
        has_batch
    }
}

impl<const N: usize, R: Rules<N, Frontier<L> = Weighted<L>>, L: Link> Search<'_, N, R, L> {
    #[inline(always)]
    fn queue_offers(&mut self) {
        if !Self::FIRST_IS_BEST && self.has_many_moves() && !self.offers.is_empty() {
            self.drop_beaten();
        }
        for &(key, item) in &self.offers {
            self.frontier.push(key, item);
        }
        self.offers.clear();
    }

    /// Drops the offers that a near one beats, and from a crowded queue all but the best of each node.
    fn drop_beaten(&mut self) {
        let (nodes, now, mut kept) = (self.nodes(), self.key, 0);
        let best_keys = self.frontier.best_keys.get_or_insert_with(|| Scratch::new(nodes));
        let offers = &mut self.offers[..];
        // Which offers are beaten is as good as random, so there is no branch to be guessed.
        for at in 0..offers.len() {
            let (key, (node, _)) = offers[at];
            let (best, cost) = (best_keys.get(node), key - now);
            let is_better = (best == 0) | (cost < u64::from(best).wrapping_sub(1 + now) % NEAR);
            let is_noted = is_better & (cost < NEAR);
            best_keys.set(node, if is_noted { (1 + key % NEAR) as u8 } else { best });
            offers[kept] = offers[at];
            kept += usize::from(is_better);
        }
        self.offers.truncate(kept);
        if self.frontier.queue.is_crowded() {
            let mut seen = Marks::new(nodes);
            self.frontier.queue.retain(|_, &(node, _)| seen.insert(node));
        }
    }
}
