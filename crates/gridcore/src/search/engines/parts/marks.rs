//! Plain words as a set of numbers: a bit for each spot or state.

use crate::memory;

/// Room for `len` bits, all clear.
#[inline]
pub fn unmarked(len: usize) -> Vec<u64> {
    // The spare word lets `add_word` write two words wherever it starts.
    memory::filled(0, len / 64 + 2)
}

pub trait Marks {
    /// Past the end, nothing is marked.
    fn has(&self, index: usize) -> bool;
    /// Marks `index`, and tells whether that is new.
    fn add(&mut self, index: usize) -> bool;
    /// Takes the mark off `index`, and tells whether it had one.
    fn unmark(&mut self, index: usize) -> bool;
    /// Marks `first + i` for each bit `i` of `word`.
    fn add_word(&mut self, first: usize, word: u64);
}

impl Marks for [u64] {
    #[inline(always)]
    fn has(&self, index: usize) -> bool {
        self.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    #[inline(always)]
    fn add(&mut self, index: usize) -> bool {
        let before = self[index / 64];
        self[index / 64] |= 1 << (index % 64);
        before >> (index % 64) & 1 == 0
    }

    #[inline(always)]
    fn unmark(&mut self, index: usize) -> bool {
        let before = self[index / 64];
        self[index / 64] &= !(1 << (index % 64));
        before >> (index % 64) & 1 != 0
    }

    #[inline]
    fn add_word(&mut self, first: usize, word: u64) {
        let shifted = u128::from(word) << (first % 64);
        self[first / 64] |= shifted as u64;
        self[first / 64 + 1] |= (shifted >> 64) as u64;
    }
}
