//! Queues for a search, whose keys never fall below the last one taken.

use std::mem;

pub trait Queue<T>: Default {
    fn push(&mut self, key: u64, item: T);

    /// Moves all the items with the least key into the empty `batch`, and returns that key.
    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64>;
}

/// The queue of a BFS, in which all items have the next key.
pub struct Layered<T> {
    next: Vec<T>,
    layers_taken: u64,
}

impl<T> Default for Layered<T> {
    fn default() -> Self {
        Layered { next: Vec::with_capacity(64), layers_taken: 0 }
    }
}

impl<T> Queue<T> for Layered<T> {
    fn push(&mut self, _: u64, item: T) {
        self.next.push(item);
    }

    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        mem::swap(batch, &mut self.next);
        self.layers_taken += 1;
        (!batch.is_empty()).then_some(self.layers_taken - 1)
    }
}

/// The number of keys that have a bucket each.
const BUCKETS: u64 = 64;
/// An emptied part of the heap keeps room for at most this many items.
const MOST_KEPT: usize = 1 << 16;

/// Keys that differ from the last one taken only in their low bits have a bucket each, as in Dial's
/// algorithm. The others wait in a radix heap, where each is sorted only as its turn draws near.
pub struct Buckets<T> {
    /// The key last taken.
    now: u64,
    near: Vec<Vec<T>>,
    /// A bit for each of those that holds something. The others have no room.
    filled: u64,
    /// Emptied buckets. Using these again keeps the memory in step with the items.
    spare: Vec<Vec<T>>,
    /// The items of the heap, by the highest bit in which their keys differ from `now`.
    far: Vec<Vec<(u64, T)>>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Buckets { now: 0, near: Vec::new(), filled: 0, spare: Vec::new(), far: Vec::new() }
    }
}

impl<T> Queue<T> for Buckets<T> {
    #[inline(always)]
    fn push(&mut self, key: u64, item: T) {
        match self.near.get_mut((key % BUCKETS) as usize) {
            Some(bucket) if key ^ self.now < BUCKETS && bucket.len() < bucket.capacity() => {
                bucket.push(item)
            }
            _ => self.push_slowly(key, item),
        }
    }

    #[inline]
    fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        if self.filled == 0 {
            self.draw_near()?;
        }
        let slot = self.filled.trailing_zeros();
        self.filled ^= 1 << slot;
        self.now = self.now / BUCKETS * BUCKETS + u64::from(slot);
        self.spare.push(mem::replace(batch, mem::take(&mut self.near[slot as usize])));
        Some(self.now)
    }
}

impl<T> Buckets<T> {
    #[inline(never)]
    fn push_slowly(&mut self, key: u64, item: T) {
        if let Some(part) = ((key ^ self.now) / BUCKETS).checked_ilog2() {
            return grown(&mut self.far, part as usize).push((key, item));
        }
        self.filled |= 1 << (key % BUCKETS);
        let bucket = grown(&mut self.near, (key % BUCKETS) as usize);
        if bucket.is_empty() {
            *bucket = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(64));
        }
        bucket.push(item);
    }

    /// The keys in the lowest part differ from their least in a lower bit, so they all move down.
    fn draw_near(&mut self) -> Option<()> {
        let lowest = self.far.iter().position(|part| !part.is_empty())?;
        let mut part = mem::take(&mut self.far[lowest]);
        self.now = part.iter().map(|&(key, _)| key).min()?;
        part.drain(..).for_each(|(key, item)| self.push(key, item));
        part.shrink_to(MOST_KEPT);
        self.far[lowest] = part;
        Some(())
    }
}

/// The list at `index`, which is added if need be.
fn grown<T>(lists: &mut Vec<Vec<T>>, index: usize) -> &mut Vec<T> {
    if lists.len() <= index {
        lists.resize_with(index + 1, Vec::new);
    }
    &mut lists[index]
}
