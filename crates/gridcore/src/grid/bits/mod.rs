//! The storage behind a grid: bitvec, or its std-only twin where bitvec is too large to submit.

#[cfg(any(test, not(feature = "bitvec")))]
mod twin;

#[cfg(not(feature = "bitvec"))]
pub use self::twin::Bits;

#[cfg(feature = "bitvec")]
pub type Bits = bitvec::vec::BitVec<u64>;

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

/// A word whose lowest `count` bits are set; all of them from 64 on.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        !0
    }
}

/// A bit for each of up to 64 items, the first in the lowest, set where it passes `test`.
#[inline(always)]
pub fn mask<T>(items: &[T], test: impl Fn(&T) -> bool) -> u64 {
    items.iter().rev().fold(0, |mask, item| 2 * mask + u64::from(test(item)))
}

/// Up to 64 flags as a word, the first in the lowest bit.
#[inline(always)]
pub fn pack(flags: impl Iterator<Item = bool>) -> u64 {
    // Bytes first: a loop that only fills an array can use vector instructions.
    let mut bytes = [0; 64];
    let mut len = 0_usize;
    for (byte, flag) in bytes.iter_mut().zip(flags) {
        *byte = u8::from(flag);
        len += 1;
    }
    bytes.chunks_exact(8).take(len.div_ceil(8)).rev().fold(0, |word, eight| {
        let eight = u64::from_le_bytes(std::array::from_fn(|at| eight[at]));
        // The product holds eight shifted copies, which put byte i's low bit at bit 56 + i.
        word << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

#[cfg(test)]
mod tests {
    use super::twin;

    #[test]
    #[cfg(feature = "bitvec")]
    fn the_twin_behaves_like_bitvec() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 1..40 {
            let words: Vec<u64> = (0..len).map(|_| rng.u64(..) & rng.u64(..)).collect();
            let mut real = super::Bits::from_vec(words.clone());
            let mut twin = twin::Bits::from_vec(words);
            for _ in 0..200 {
                let (index, value) = (rng.usize(..64 * len), rng.bool());
                assert_eq!(twin[index], real[index]);
                real.set(index, value);
                twin.set(index, value);
            }
            assert_eq!(twin.as_raw_slice(), real.as_raw_slice());
            assert_eq!(twin.count_ones(), real.count_ones());
        }
    }

    #[test]
    fn the_twin_counts_bits_from_the_low_end() {
        let bits = twin::Bits::from_vec(vec![0b101, 1 << 63]);
        assert_eq!((0..128).filter(|&index| bits[index]).collect::<Vec<_>>(), [0, 2, 127]);
    }
}
