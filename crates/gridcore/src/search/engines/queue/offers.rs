//! The cheapest offer for each node so far, which keeps most dearer ones out of the buckets.
//!
//! It takes a byte a node: the distance modulo 256. An offer that costs under 128 lies within 128 of
//! the search while it waits, so that byte still tells how far it is. An offer that costs more is
//! not noted. Letting a dear offer in is never wrong, only slower.

use crate::memory;
use crate::search::engines::parts::board::Node;
use crate::search::engines::parts::buckets::Buckets;
use crate::search::engines::parts::pile::Pile;
use crate::search::engines::queue::trail::Note;

/// The end of a move, and its cost.
#[derive(Clone, Copy, Default)]
pub struct Priced<L> {
    pub node: Node<L>,
    pub cost: usize,
}

/// The dearest offer that is noted.
const MOST_NOTED: usize = i8::MAX as usize;

/// By id, or 0 for no offer.
pub struct BestOffers(Vec<u8>);

impl BestOffers {
    pub fn new(ids: usize) -> Self {
        BestOffers(memory::filled(0, ids))
    }

    /// Whether an offer from `distance` at this `cost` could be the best for the node.
    #[inline(always)]
    pub fn may_improve(&self, id: usize, distance: usize, cost: usize) -> bool {
        let best = self.0[id];
        let best_cost = isize::from(best.wrapping_sub(distance as u8) as i8);
        (best == 0) | ((cost as isize) < best_cost)
    }

    /// Notes and queues `offers`, which were made from `distance` and may improve.
    #[inline(never)]
    pub fn queue<L: Note>(
        &mut self,
        offers: &mut Pile<Priced<L>>,
        distance: usize,
        buckets: &mut Buckets<Node<L>>,
    ) {
        for &Priced { node, cost } in offers.items() {
            if cost <= MOST_NOTED {
                self.0[node.id] = distance.wrapping_add(cost) as u8;
            }
            buckets.push(node, cost);
        }
        offers.clear();
    }
}
