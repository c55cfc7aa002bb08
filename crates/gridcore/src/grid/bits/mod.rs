//! The storage behind a grid: bitvec, or its std-only twin where bitvec is too large to submit.

#[cfg(any(test, not(feature = "bitvec")))]
mod twin;

#[cfg(not(feature = "bitvec"))]
pub use self::twin::Bits;

#[cfg(feature = "bitvec")]
pub type Bits = bitvec::vec::BitVec<u64>;

/// The places of a word's set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A word whose lowest `count` bits are set; all of them from 64 on.
pub fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        !0
    }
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
            assert!(twin.iter_ones().eq(real.iter_ones()));
        }
    }

    #[test]
    fn the_twin_counts_bits_from_the_low_end() {
        let bits = twin::Bits::from_vec(vec![0b101, 1 << 63]);
        assert_eq!(bits.iter_ones().collect::<Vec<_>>(), [0, 2, 127]);
    }
}
