//! The few methods of `bitvec::BitVec<u64>` that grids use, under the same names, on std alone.

use std::ops::Index;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits(Vec<u64>);

impl Bits {
    #[inline]
    pub fn from_vec(words: Vec<u64>) -> Self {
        Bits(words)
    }

    #[inline]
    pub fn as_raw_slice(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    #[inline]
    pub fn count_ones(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl Index<usize> for Bits {
    type Output = bool;

    #[inline]
    fn index(&self, index: usize) -> &bool {
        match self.0[index / 64] >> (index % 64) & 1 {
            0 => &false,
            _ => &true,
        }
    }
}
