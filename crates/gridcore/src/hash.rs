//! A hasher of one multiplication a word. States are small, and std's own would take most of the time.

use std::hash::{BuildHasherDefault, Hasher};

pub type Quick = BuildHasherDefault<WordHasher>;

#[derive(Default)]
pub struct WordHasher(u64);

/// 2^64 divided by the golden ratio: an odd number whose bits have no pattern.
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15;

impl Hasher for WordHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            // Each bit of the word reaches the high half of the product, so both halves are kept.
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * MULTIPLIER;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
