//! Items that wait until the search has gone as far as they are: Dial's ring of buckets.
//!
//! There is a bucket for each distance from here on, and the ring grows with the costs that turn
//! up. What is too far for it waits in a heap.
//!
//! ```text
//! distance   8  9  6  7     The search is at 6, in bucket 2. A step that costs 3
//! bucket     0  1  2  3     goes into bucket (2 + 3) % 4.
//! ```

use std::mem;

use crate::search::engines::parts::pile::Pile;
use crate::search::engines::parts::radix::RadixHeap;

/// The longest ring. Looking through more buckets than this takes as long as a heap does.
const MOST_BUCKETS: usize = 256;

/// From this many items on, their costs are read a group at a time.
const MANY: usize = 8;
const GROUP: usize = 64;

pub struct Buckets<T> {
    /// A power of two long.
    ring: Vec<Pile<T>>,
    /// The bucket for `distance`.
    current: usize,
    distance: usize,
    /// Distances there stop at `usize::MAX`.
    far: RadixHeap<T>,
}

impl<T: Copy + Default> Buckets<T> {
    pub fn new() -> Self {
        Buckets { ring: Vec::new(), current: 0, distance: 0, far: RadixHeap::new() }
    }

    /// Adds `item` at `cost` beyond the items last taken.
    #[inline(always)]
    pub fn push(&mut self, item: T, cost: usize) {
        let len = self.ring.len();
        if cost < len {
            self.ring[(self.current + cost) & (len - 1)].push_if(item, true);
        } else {
            self.push_past_the_ring(item, cost);
        }
    }

    /// Adds each of `items` at its own cost.
    #[inline(always)]
    pub fn push_all(&mut self, items: &[T], cost_of: impl Fn(&T) -> usize) {
        if items.len() >= MANY {
            return self.push_many(items, cost_of);
        }
        for item in items {
            self.push(*item, cost_of(item));
        }
    }

    /// Reading first and writing after lets the processor fetch many costs at once.
    #[inline(never)]
    fn push_many(&mut self, items: &[T], cost_of: impl Fn(&T) -> usize) {
        let mut costs = [0; GROUP];
        for group in items.chunks(GROUP) {
            for (cost, item) in costs.iter_mut().zip(group) {
                *cost = cost_of(item);
            }
            for (&cost, &item) in costs.iter().zip(group) {
                self.push(item, cost);
            }
        }
    }

    #[cold]
    fn push_past_the_ring(&mut self, item: T, cost: usize) {
        if cost < MOST_BUCKETS {
            self.ring.rotate_left(mem::take(&mut self.current));
            self.ring.resize((cost + 1).next_power_of_two(), Pile::default());
            self.ring[cost].push_if(item, true);
        } else {
            self.far.push(self.distance.saturating_add(cost), item);
        }
    }

    /// Puts the nearest items in place of `batch`, and returns their distance. One that is too large
    /// comes as `usize::MAX`, after which nothing may be added: see [`assert_whole`].
    #[inline(always)]
    pub fn take_nearest(&mut self, batch: &mut Pile<T>) -> Option<usize> {
        let (current, last) = (self.current, self.ring.len().wrapping_sub(1));
        let in_ring =
            (0..self.ring.len()).find(|cost| !self.ring[(current + cost) & last].is_empty());
        batch.clear();
        match self.far.nearest() {
            Some(in_heap) => self.take_with_heap(in_ring, in_heap, batch),
            None => self.take_from_ring(in_ring?, batch),
        }
        Some(self.distance)
    }

    #[inline(always)]
    fn take_from_ring(&mut self, cost: usize, batch: &mut Pile<T>) {
        self.distance = self.distance.saturating_add(cost);
        self.current = (self.current + cost) & (self.ring.len() - 1);
        mem::swap(batch, &mut self.ring[self.current]);
    }

    /// `in_ring` is the cost of the ring's nearest items, and `in_heap` the distance of the heap's.
    fn take_with_heap(&mut self, in_ring: Option<usize>, in_heap: usize, batch: &mut Pile<T>) {
        match in_ring {
            Some(cost) => self.take_from_ring(cost.min(in_heap - self.distance), batch),
            None => {
                // Where costs are large, an empty ring would be looked through for every item.
                self.ring.clear();
                (self.current, self.distance) = (0, in_heap);
            }
        }
        if self.distance == in_heap {
            self.far.take_nearest(|item| batch.push_if(item, true));
        }
    }
}

/// Refuses a distance that [`Buckets`] had to cut short.
#[inline]
pub fn assert_whole(distance: usize) {
    assert!(distance < usize::MAX, "a distance does not fit in a usize");
}
