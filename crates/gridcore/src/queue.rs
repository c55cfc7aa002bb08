//! Queues for a search, whose keys never fall below the last one taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

pub trait Queue<T>: Default {
    fn push(&mut self, key: u64, item: T);

    /// Moves all the items with the least key into the empty `batch`, and returns that key.
    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64>;
}

/// The queue of a BFS, in which all items have the next key.
#[derive(Default)]
pub struct Layered<T> {
    pub next: Vec<T>,
    layers_taken: u64,
}

impl<T: Default> Queue<T> for Layered<T> {
    fn push(&mut self, _: u64, item: T) {
        self.next.push(item);
    }

    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        mem::swap(batch, &mut self.next);
        self.layers_taken += 1;
        (!batch.is_empty()).then_some(self.layers_taken - 1)
    }
}

/// The number of buckets.
const RING: u64 = 128;

/// Items whose key is near wait in a ring with a bucket for each key, as in Dial's algorithm, and
/// the others in a heap.
#[derive(Default)]
pub struct Buckets<T: Ord> {
    /// The key last taken.
    pub now: u64,
    /// The greatest key that has been in the ring.
    last: u64,
    ring: Vec<Vec<T>>,
    /// Emptied buckets. Using these again keeps the memory in step with the items.
    spare: Vec<Vec<T>>,
    heap: BinaryHeap<(Reverse<u64>, T)>,
}

impl<T: Ord + Default> Queue<T> for Buckets<T> {
    #[inline(always)]
    fn push(&mut self, key: u64, item: T) {
        match self.ring.get_mut((key % RING) as usize) {
            Some(bucket) if key - self.now < RING && bucket.len() < bucket.capacity() => {
                bucket.push(item)
            }
            _ => self.push_slowly(key, item),
        }
    }

    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        loop {
            match self.ring.get_mut((self.now % RING) as usize) {
                Some(bucket) if !bucket.is_empty() => mem::swap(batch, bucket),
                Some(bucket) if bucket.capacity() > 0 => self.spare.push(mem::take(bucket)),
                _ => {}
            }
            while self.heap.peek().is_some_and(|far| far.0 .0 == self.now) {
                batch.extend(self.heap.pop().map(|far| far.1));
            }
            if !batch.is_empty() {
                return Some(self.now);
            }
            self.now = if self.now < self.last { self.now + 1 } else { self.heap.peek()?.0 .0 };
        }
    }
}

impl<T: Ord> Buckets<T> {
    #[inline(never)]
    fn push_slowly(&mut self, key: u64, item: T) {
        if key - self.now >= RING {
            return self.heap.push((Reverse(key), item));
        }
        let slot = (key % RING) as usize;
        self.ring.resize_with(self.ring.len().max(slot + 1), Vec::new);
        if self.ring[slot].is_empty() {
            self.ring[slot] = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(64));
        }
        self.ring[slot].push(item);
        self.last = self.last.max(key);
    }
}
