//! The frontier of a search: the nodes that have been reached, and wait for their turn to be left.

use std::mem;

use super::search::{Link, Node, Rules, Search};

/// A queue of nodes by their keys. The methods with a body suit a walk whose moves all cost 1.
pub trait Frontier<L: Link>: Sized {
    fn new() -> Self;
    fn push(&mut self, key: u64, item: (Node, L));

    /// Moves all the items with the least key into the empty `batch`, and returns that key.
    fn take_least(&mut self, batch: &mut Vec<(Node, L)>) -> Option<u64>;

    /// Drops the items that are not needed, if the queue has grown crowded.
    fn thin(&mut self, _is_needed: impl FnMut(u64, &(Node, L)) -> bool) {}

    /// Queues a node, unless an earlier move to it was as good.
    #[inline(always)]
    fn offer<const N: usize, R: Rules<N, Frontier<L> = Self>>(
        search: &mut Search<N, R, L>,
        key: u64,
        item: (Node, L),
    ) {
        if search.marks.insert(item.0) {
            search.frontier.push(key, item);
        }
    }

    /// Leaves the batch, takes the next, and tells whether there is one.
    #[inline]
    #[track_caller]
    fn advance<const N: usize, R: Rules<N, Frontier<L> = Self>>(
        search: &mut Search<N, R, L>,
    ) -> bool {
        let batch = mem::take(&mut search.batch);
        search.leave(&batch);
        search.batch = batch;
        search.take_batch()
    }
}

/// The frontier of a breadth-first search, in which all nodes have the next key.
pub struct Layered<L> {
    next: Vec<(Node, L)>,
    layers_taken: u64,
}

impl<L: Link> Frontier<L> for Layered<L> {
    fn new() -> Self {
        Layered { next: Vec::with_capacity(64), layers_taken: 0 }
    }

    fn push(&mut self, _: u64, item: (Node, L)) {
        self.next.push(item);
    }

    fn take_least(&mut self, batch: &mut Vec<(Node, L)>) -> Option<u64> {
        mem::swap(batch, &mut self.next);
        self.layers_taken += 1;
        (!batch.is_empty()).then_some(self.layers_taken - 1)
    }
}
