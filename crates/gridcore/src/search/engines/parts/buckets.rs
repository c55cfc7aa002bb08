//! Items that wait until the search has gone as far as they are: Dial's ring of buckets.
//!
//! There is a bucket for each distance from here on, and the ring grows with the costs that turn
//! up. What is too far for it waits in a heap.
//!
//! ```text
//! distance   8  9  6  7     The search is at 6, in bucket 2. A step that costs 3
//! bucket     0  1  2  3     goes into bucket (2 + 3) % 4.
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use crate::memory;
use crate::search::engines::parts::pile::Pile;

/// The longest ring. Looking through more buckets than this takes as long as a heap does.
const MOST_BUCKETS: usize = 256;

pub struct Buckets<T> {
    /// A power of two long.
    ring: Vec<Pile<T>>,
    /// The bucket for `distance`.
    current: usize,
    distance: usize,
    /// Each with its distance, which stops at `usize::MAX`.
    far: BinaryHeap<Reverse<(usize, T)>>,
}

impl<T: Copy + Default + Ord> Buckets<T> {
    pub fn new() -> Self {
        Buckets { ring: Vec::new(), current: 0, distance: 0, far: BinaryHeap::new() }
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

    #[cold]
    fn push_past_the_ring(&mut self, item: T, cost: usize) {
        if cost < MOST_BUCKETS {
            self.ring.rotate_left(mem::take(&mut self.current));
            self.ring.resize((cost + 1).next_power_of_two(), Pile::default());
            self.ring[cost].push_if(item, true);
        } else {
            self.far.try_reserve(1).unwrap_or_else(|_| memory::exhausted());
            self.far.push(Reverse((self.distance.saturating_add(cost), item)));
        }
    }

    /// Puts the nearest items in place of `batch`, and returns their distance, or `usize::MAX` if
    /// that is less.
    #[inline]
    pub fn take_nearest(&mut self, batch: &mut Pile<T>) -> Option<usize> {
        let (ring, current) = (&mut self.ring, self.current);
        let last = ring.len().wrapping_sub(1);
        let in_ring = (0..ring.len()).find(|cost| !ring[(current + cost) & last].is_empty());
        let in_heap = self.far.peek().map(|Reverse((distance, _))| *distance);
        let cost = match (in_ring, in_heap) {
            (Some(cost), Some(far)) => cost.min(far - self.distance),
            (Some(cost), None) => cost,
            (None, far) => {
                // Where costs are large, an empty ring would be looked through for every item.
                ring.clear();
                far? - self.distance
            }
        };
        self.distance = self.distance.saturating_add(cost);
        batch.clear();
        if in_ring.is_some() {
            self.current = (current + cost) & last;
            mem::swap(batch, &mut ring[self.current]);
        } else {
            self.current = 0;
        }
        while let Some(&Reverse((distance, item))) = self.far.peek() {
            if distance > self.distance {
                break;
            }
            batch.push_if(item, true);
            self.far.pop();
        }
        Some(self.distance)
    }
}

/// Refuses a distance that [`Buckets`] had to cut short.
#[inline]
pub fn assert_whole(distance: usize) {
    assert!(distance < usize::MAX, "a distance does not fit in a usize");
}
