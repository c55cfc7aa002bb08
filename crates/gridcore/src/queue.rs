//! The queue of a search with costs, whose keys never fall below the last one taken.

use std::mem;

/// The number of keys that have a bucket each.
const BUCKETS: u64 = 64;
/// An emptied part of the heap keeps room for at most this many items.
const MOST_KEPT: usize = 1 << 16;
/// A queue with up to this many items is never thinned.
const FEW: usize = 1 << 18;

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
    len: usize,
    /// After a thinning, the best keys of some places, each at its number modulo this length.
    recent: Vec<(usize, u64)>,
    /// The length at which it is thinned next.
    limit: usize,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        let (near, spare, far, recent) = Default::default();
        Buckets { now: 0, near, filled: 0, spare, far, len: 0, recent, limit: FEW }
    }
}

impl<T> Buckets<T> {
    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        self.len += 1;
        match self.near.get_mut((key % BUCKETS) as usize) {
            Some(bucket) if key ^ self.now < BUCKETS && bucket.len() < bucket.capacity() => {
                bucket.push(item)
            }
            _ => self.push_slowly(key, item),
        }
    }

    /// Moves all the items with the least key into the empty `batch`, and returns that key.
    #[inline]
    pub fn take_least(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        if self.filled == 0 {
            self.draw_near()?;
        }
        let slot = self.filled.trailing_zeros();
        self.filled ^= 1 << slot;
        self.now = self.now / BUCKETS * BUCKETS + u64::from(slot);
        self.spare.push(mem::replace(batch, mem::take(&mut self.near[slot as usize])));
        self.len -= batch.len();
        Some(self.now)
    }

    /// Pushes an item, unless it is known that one for the same place was as good. This keeps the
    /// memory in step with the places that wait, however often each is pushed.
    #[inline(always)]
    pub fn push_best(&mut self, key: u64, item: T, place_of: &impl Fn(&T) -> usize) {
        if self.len > self.limit {
            self.thin(place_of);
        }
        // Until the first thinning, `recent` is empty, and there is no slot.
        if let Some(slot) = place_of(&item).checked_rem(self.recent.len()) {
            let (place, best) = self.recent[slot];
            if place == place_of(&item) && best <= key {
                return;
            }
            self.recent[slot] = (place_of(&item), key);
        }
        self.push(key, item);
    }

    /// Pushes all the items again, least key first, which drops nearly all that are beaten.
    #[cold]
    fn thin(&mut self, place_of: &impl Fn(&T) -> usize) {
        let (mut all, mut batch) = (mem::take(self), Vec::new());
        (self.now, self.limit) = (all.now, usize::MAX);
        // The length is odd, so that places which lie a power of two apart get different slots.
        self.recent = vec![(usize::MAX, 0); all.len | 1];
        while let Some(key) = all.take_least(&mut batch) {
            batch.drain(..).for_each(|item| self.push_best(key, item, place_of));
        }
        // The queue must triple before the next thinning, so each push pays only a little for it.
        self.limit = FEW + 3 * self.len;
    }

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
        self.len -= part.len();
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
