//! The queue of a search with costs, whose keys never fall below the last one taken.

use std::mem;

use crate::scratch::Marks;

/// The number of keys that have a bucket each.
const BUCKETS: u64 = 64;
/// An emptied part of the heap keeps room for at most this many items.
const MOST_KEPT: usize = 1 << 16;
/// A queue with up to this many items is never crowded.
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
    /// How many items the last [`retain`](Self::retain) kept.
    kept: usize,
    /// Once it has been crowded, the best keys of some places, each at its number modulo `FEW`.
    pub recent: Vec<(usize, u64)>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        let (near, spare, far, recent) = Default::default();
        Buckets { now: 0, near, filled: 0, spare, far, len: 0, kept: 0, recent }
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

    /// Whether it has grown so much that a [`retain`](Self::retain) costs little for each push. To
    /// drop the beaten items then keeps the memory in step with the places that wait, however often
    /// each is pushed.
    pub fn is_crowded(&self) -> bool {
        self.len > FEW + 3 * self.kept
    }

    /// Keeps only the items that are needed. It asks in the order of their keys.
    #[cold]
    pub fn retain(&mut self, mut is_needed: impl FnMut(u64, &T) -> bool) {
        let (mut all, mut batch) = (mem::take(self), Vec::new());
        self.now = all.now;
        while let Some(key) = all.take_least(&mut batch) {
            for item in batch.drain(..).filter(|item| is_needed(key, item)) {
                self.push(key, item);
            }
        }
        self.kept = self.len;
    }

    /// If it is crowded, keeps only the best item for each of the numbers below `places`.
    #[inline]
    pub fn keep_best(&mut self, places: usize, place_of: impl Fn(&T) -> usize) {
        if self.is_crowded() {
            let mut seen = Marks::new(places);
            self.retain(|_, item| seen.insert(place_of(item)));
            self.recent = vec![(usize::MAX, 0); FEW];
        }
    }

    /// Whether an item for `place` is worth a push. It says no only if one as good came before.
    #[inline]
    pub fn may_be_best(&mut self, key: u64, place: usize) -> bool {
        let Some(best) = self.recent.get_mut(place % FEW) else { return true };
        let is_better = best.0 != place || key < best.1;
        if is_better {
            *best = (place, key);
        }
        is_better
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
