//! Numbers for states, in the order in which they turn up. A `HashMap` would hold each state twice.

use std::hash::{Hash, Hasher};
use std::hint::black_box;

use crate::memory;

/// The slots that a table starts with.
const FIRST_SLOTS: usize = 64;
/// The most states that a search may reach.
const MOST_STATES: usize = 1 << 30;

pub struct Numbering<S> {
    /// Each state, at its number.
    pub all: Vec<S>,
    /// A hash table, a power of two long and at most three quarters full.
    slots: Vec<HashSlot>,
}

/// A state's hash in the high half and its number plus one in the low half, or 0 if free. With the
/// hash at hand, the table grows and passes other states by without reading them.
type HashSlot = u64;

impl<S: Eq> Numbering<S> {
    pub fn new() -> Self {
        Numbering { all: Vec::new(), slots: memory::filled(0, FIRST_SLOTS) }
    }

    /// The number of `state`, whose hash is given. A new state gets the next one.
    #[inline(always)]
    pub fn number(&mut self, state: S, hash: u32) -> usize {
        let mut at = home(hash, &self.slots);
        while self.slots[at] != 0 {
            let number = self.slots[at] as u32 as usize - 1;
            if (self.slots[at] >> 32) as u32 == hash && self.all[number] == state {
                return number;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        memory::push(&mut self.all, state);
        self.slots[at] = u64::from(hash) << 32 | self.all.len() as u64;
        if self.all.len() > self.slots.len() / 4 * 3 {
            self.double();
        }
        self.all.len() - 1
    }

    /// Reads the slots of these hashes, only to bring them into the cache.
    #[inline(always)]
    pub fn fetch(&self, hashes: impl Iterator<Item = u32>) {
        black_box(hashes.fold(0, |mixed, hash| mixed ^ self.slots[home(hash, &self.slots)]));
    }

    #[cold]
    fn double(&mut self) {
        if self.all.len() > MOST_STATES {
            memory::exhausted();
        }
        let mut slots = memory::filled(0, 2 * self.slots.len());
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut at = home((slot >> 32) as u32, &slots);
            while slots[at] != 0 {
                at = (at + 1) & (slots.len() - 1);
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }
}

/// The slot where the look for a hash starts. It keeps hashes in order, so that doubling the table
/// writes it from one end to the other.
#[inline(always)]
fn home(hash: u32, slots: &[HashSlot]) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

#[inline(always)]
pub fn hash_of(state: &impl Hash) -> u32 {
    let mut hasher = WordHasher(0);
    state.hash(&mut hasher);
    // One more round spreads the last word over all the bits.
    hasher.write_u8(1);
    (hasher.finish() >> 32) as u32
}

/// One multiplication a word: states are small, and the standard hasher would take most of the time.
struct WordHasher(u64);

/// 2^64 divided by the golden ratio: an odd number whose bits have no pattern.
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15;

impl Hasher for WordHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            // Each bit of the word reaches the high half of the product, so both halves are kept.
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * MULTIPLIER;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
