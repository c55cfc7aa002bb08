//! The few methods of `bitvec::BitVec<u64>` that grids use, under the same names, on std alone.

use std::ops::Index;

use super::ones;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn from_vec(words: Vec<u64>) -> Self {
        Bits(words)
    }

    pub fn as_raw_slice(&self) -> &[u64] {
        &self.0
    }

    pub fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    pub fn count_ones(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter_ones(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
    }
}

impl Index<usize> for Bits {
    type Output = bool;

    fn index(&self, index: usize) -> &bool {
        &[false, true][(self.0[index / 64] >> (index % 64) & 1) as usize]
    }
}
