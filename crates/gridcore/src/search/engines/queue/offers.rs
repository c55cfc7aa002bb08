//! The cheapest offer for each node so far, which keeps most dearer ones out of the buckets.
//!
//! For cheap offers it takes a byte a node: the distance modulo 256. An offer that costs under 128
//! lies within 128 of the search while it waits, so that byte still tells how far it is. Dear offers
//! get a table of whole distances, if any turn up. Letting one in is never wrong, only slower.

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

/// The most that a cheap offer costs.
const MOST_CHEAP: usize = i8::MAX as usize;

/// Both by id, with 0 for no offer.
pub struct BestOffers {
    cheap: Vec<u8>,
    dear: Vec<usize>,
}

impl BestOffers {
    pub fn new(ids: usize) -> Self {
        BestOffers { cheap: memory::filled(0, ids), dear: Vec::new() }
    }

    /// Whether an offer from `distance` at this `cost` could beat the node's cheap ones.
    #[inline(always)]
    pub fn may_improve(&self, id: usize, distance: usize, cost: usize) -> bool {
        let best = self.cheap[id];
        // How far beyond the search the best offer lies. It is negative once the search is past it.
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
        is_claimed: impl Fn(usize) -> bool,
    ) {
        for &Priced { node, cost } in offers.items() {
            if cost <= MOST_CHEAP {
                self.cheap[node.id] = distance.wrapping_add(cost) as u8;
            } else if is_claimed(node.id) || !self.note_dear(node.id, distance.saturating_add(cost))
            {
                continue;
            }
            buckets.push(node, cost);
        }
        offers.clear();
    }

    /// Notes a dear offer if it is the node's best, and tells whether it is.
    #[inline]
    fn note_dear(&mut self, id: usize, total: usize) -> bool {
        if self.dear.is_empty() {
            self.dear = memory::filled(0, self.cheap.len());
        }
        let is_best = self.dear[id] == 0 || total < self.dear[id];
        if is_best {
            self.dear[id] = total;
        }
        is_best
    }
}
