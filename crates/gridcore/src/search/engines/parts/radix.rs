//! A radix heap: items by distance, for a search that never goes back to a smaller one.
//!
//! An item lies at the level of the highest bit in which its distance differs from the last one
//! taken. The lowest level in use holds the nearest items. When they are taken, the rest of that
//! level agree with them in more bits, and so move down. No item moves more than 64 times.

use std::mem;

use crate::memory;

pub struct RadixHeap<T> {
    levels: Vec<Level<T>>,
    /// A bit for each level that has items.
    in_use: u64,
    last_taken: usize,
}

#[derive(Clone, Default)]
struct Level<T> {
    /// Each with its distance.
    items: Vec<(usize, T)>,
    /// The least of those distances.
    nearest: usize,
}

impl<T: Copy + Default> RadixHeap<T> {
    pub fn new() -> Self {
        RadixHeap { levels: Vec::new(), in_use: 0, last_taken: 0 }
    }

    /// Adds an item that is farther than the last one taken.
    #[inline]
    pub fn push(&mut self, distance: usize, item: T) {
        let height = (distance ^ self.last_taken).ilog2() as usize;
        memory::grow(&mut self.levels, height + 1, Level::default());
        let level = &mut self.levels[height];
        level.nearest = if level.items.is_empty() { distance } else { distance.min(level.nearest) };
        memory::push(&mut level.items, (distance, item));
        self.in_use |= 1 << height;
    }

    /// The least distance of any item.
    #[inline]
    pub fn nearest(&self) -> Option<usize> {
        self.levels.get(self.in_use.trailing_zeros() as usize).map(|level| level.nearest)
    }

    /// Calls `take` with each item at that distance. There must be one.
    pub fn take_nearest(&mut self, mut take: impl FnMut(T)) {
        let lowest = self.in_use.trailing_zeros() as usize;
        let Level { mut items, nearest } = mem::take(&mut self.levels[lowest]);
        self.in_use ^= 1 << lowest;
        self.last_taken = nearest;
        for (distance, item) in items.drain(..) {
            if distance == nearest {
                take(item);
            } else {
                self.push(distance, item);
            }
        }
        self.levels[lowest].items = items;
    }
}
