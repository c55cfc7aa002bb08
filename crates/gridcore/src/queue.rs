//! Queues for a search, whose keys never fall below the last one taken.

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
/// An emptied part of the heap keeps room for at most this many items.
const MOST_KEPT: usize = 1 << 16;

/// Items whose key is near wait in a ring with a bucket for each key, as in Dial's algorithm. The
/// others wait in a radix heap, where each is sorted only as its turn draws near.
#[derive(Default)]
pub struct Buckets<T> {
    /// The key last taken.
    pub now: u64,
    /// The greatest key that has been in the ring.
    last: u64,
    ring: Vec<Vec<T>>,
    /// Emptied buckets. Using these again keeps the memory in step with the items.
    spare: Vec<Vec<T>>,
    /// The items of the heap, by the highest bit in which their keys differ from `base`.
    heap: Vec<Vec<(u64, T)>>,
    base: u64,
    least_in_heap: Option<u64>,
}

impl<T: Default> Queue<T> for Buckets<T> {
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
            if self.least_in_heap == Some(self.now) {
                self.take_from_heap(batch);
            }
            if !batch.is_empty() {
                return Some(self.now);
            }
            self.now = if self.now < self.last { self.now + 1 } else { self.least_in_heap? };
        }
    }
}

impl<T> Buckets<T> {
    #[inline(never)]
    fn push_slowly(&mut self, key: u64, item: T) {
        if key - self.now >= RING {
            self.heap.resize_with(64, Vec::new);
            self.least_in_heap = Some(self.least_in_heap.unwrap_or(key).min(key));
            return self.heap[(key ^ self.base).ilog2() as usize].push((key, item));
        }
        let slot = (key % RING) as usize;
        self.ring.resize_with(self.ring.len().max(slot + 1), Vec::new);
        if self.ring[slot].is_empty() {
            self.ring[slot] = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(64));
        }
        self.ring[slot].push(item);
        self.last = self.last.max(key);
    }

    /// The keys in the lowest part differ from their least in a lower bit, so they all move down.
    fn take_from_heap(&mut self, batch: &mut Vec<T>) {
        let (lower, lowest) = self.heap.split_at_mut((self.now ^ self.base).ilog2() as usize);
        self.base = self.now;
        for (key, item) in lowest[0].drain(..) {
            match (key ^ self.base).checked_ilog2() {
                Some(bit) => lower[bit as usize].push((key, item)),
                None => batch.push(item),
            }
        }
        lowest[0].shrink_to(MOST_KEPT);
        let lowest = self.heap.iter().find(|part| !part.is_empty());
        self.least_in_heap = lowest.and_then(|part| part.iter().map(|&(key, _)| key).min());
    }
}
