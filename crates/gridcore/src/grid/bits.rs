//! Words of bits, and the storage behind a grid: bitvec, or in a bundle a plain vector of words.

#[cfg(feature = "bitvec")]
pub type Bits = bitvec::vec::BitVec<u64>;
#[cfg(not(feature = "bitvec"))]
pub type Bits = Vec<u64>;

/// The places of a word's set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        // Subtracting 1 changes the lowest set bit and only zeros below it, so this clears it.
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The bit at `place` in a run of words, as 0 or 1.
#[inline]
pub fn bit_at(words: &[u64], place: usize) -> u64 {
    words[place / 64] >> (place % 64) & 1
}

/// A word whose lowest `count` bits are set; all of them from 64 on.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        !0
    }
}

/// The word at `index`, or no bits where there is none.
#[inline]
pub fn word_at(words: &[u64], index: isize) -> u64 {
    // A negative index turns into a huge one, so one test covers both ends.
    *words.get(index as usize).unwrap_or(&0)
}

/// Up to 64 flags as a word, the first in the lowest bit.
#[inline]
pub fn pack(flags: impl Iterator<Item = bool>) -> u64 {
    // Bytes first: a loop that only fills an array can use vector instructions.
    let mut bytes = [0; 64];
    for (byte, flag) in bytes.iter_mut().zip(flags) {
        *byte = u8::from(flag);
    }
    super::simd::equal::<64>(&bytes, 1)
}

/// The 64 bits of `row` from `column` on. Those outside it are 0.
#[inline]
pub fn bits_from(row: &[u64], column: isize) -> u64 {
    let word = |at: isize| u128::from(word_at(row, at));
    let at = column.div_euclid(64);
    ((word(at + 1) << 64 | word(at)) >> column.rem_euclid(64)) as u64
}
