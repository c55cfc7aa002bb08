//! Numbers for states, in the order in which they turn up. A `HashMap` would hold each state twice.

use std::hash::{Hash, Hasher};

use crate::memory;

pub struct Numbering<S> {
    /// Each state, at its number.
    pub all: Vec<S>,
    /// A hash table of numbers plus one, with 0 for a free slot. It is at most half full.
    slots: Vec<u32>,
}

impl<S: Eq + Hash> Numbering<S> {
    pub fn new() -> Self {
        Numbering { all: Vec::new(), slots: vec![0; 16] }
    }

    pub fn number(&mut self, state: S) -> usize {
        let slot = self.slot_of(&state);
        if let Some(number) = self.slots[slot].checked_sub(1) {
            return number as usize;
        }
        memory::push(&mut self.all, state);
        let count = self.all.len();
        self.slots[slot] = count as u32;
        if 2 * count > self.slots.len() {
            if count > 1 << 30 {
                memory::exhausted();
            }
            self.slots = memory::filled(0, 2 * self.slots.len());
            for number in 0..count {
                let slot = self.slot_of(&self.all[number]);
                self.slots[slot] = number as u32 + 1;
            }
        }
        count - 1
    }

    /// The slot that holds `state`, or the free one where it belongs.
    fn slot_of(&self, state: &S) -> usize {
        let (mut hasher, mask) = (WordHasher(0), self.slots.len() - 1);
        state.hash(&mut hasher);
        // One more round spreads the last word over all the bits.
        hasher.write_u8(1);
        let mut slot = hasher.finish() as usize & mask;
        while self.slots[slot] != 0 && self.all[self.slots[slot] as usize - 1] != *state {
            slot = (slot + 1) & mask;
        }
        slot
    }
}

/// One multiplication a word: states are small, and the standard hasher would take most of the time.
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
