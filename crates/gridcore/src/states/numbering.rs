//! Numbers for states, in the order in which they turn up.
//!
//! A `HashMap` would hold each state twice, and move them all whenever it grows. Here the time of a
//! search goes into touching new memory, so this table holds only the numbers.

use std::hash::{BuildHasher, Hash};

use crate::hash::Quick;

pub struct Numbering<S> {
    /// Each state, at its number.
    pub all: Vec<S>,
    /// A state's hash in the high half and its number plus one in the low half, or 0 if free. There
    /// is a power of two of them, and at most three quarters are taken.
    slots: Vec<u64>,
}

impl<S: Eq> Numbering<S> {
    pub fn new() -> Self {
        Numbering { all: Vec::new(), slots: vec![0; 64] }
    }

    /// Reads the slots of these hashes, only to bring them into the cache.
    pub fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        std::hint::black_box(
            hashes.fold(0, |mixed, hash| mixed ^ self.slots[home(hash, &self.slots)]),
        );
    }

    /// The number of `state`, whose hash is given. A new state gets the next one.
    #[inline]
    pub fn number(&mut self, state: S, hash: u64) -> usize {
        let mut at = home(hash, &self.slots);
        while let Some(number) = (self.slots[at] as u32 as usize).checked_sub(1) {
            if self.slots[at] >> 32 == hash && self.all[number] == state {
                return number;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.all.push(state);
        self.slots[at] = hash << 32 | self.all.len() as u64;
        if self.all.len() > self.slots.len() / 4 * 3 {
            self.double();
        }
        self.all.len() - 1
    }

    #[cold]
    fn double(&mut self) {
        assert!(self.all.len() < 1 << 31, "a search may reach at most 2^31 states");
        let mut slots = crate::memory::filled(0, 2 * self.slots.len());
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut at = home(slot >> 32, &slots);
            while slots[at] != 0 {
                at = (at + 1) & (slots.len() - 1);
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }
}

pub fn hash_of(state: &impl Hash) -> u64 {
    Quick::default().hash_one(state) >> 32
}

/// The slot where the look for a hash starts. It keeps hashes in order, so that doubling the table
/// writes it from one end to the other.
#[inline]
fn home(hash: u64, slots: &[u64]) -> usize {
    ((hash * slots.len() as u64) >> 32) as usize
}
