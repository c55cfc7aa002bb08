//! Between 64 bytes of text and 64 bits, in either direction.
//!
//! This is the only unsafe code. AVX2 is chosen at run time, since a judge gives no compiler
//! flags; everywhere else plain code does the same work, and packs eight bytes at a time.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_blendv_epi8, _mm256_cmpeq_epi8, _mm256_loadu_si256,
    _mm256_movemask_epi8, _mm256_or_si256, _mm256_set1_epi32, _mm256_set1_epi64x, _mm256_set1_epi8,
    _mm256_setr_epi64x, _mm256_setzero_si256, _mm256_shuffle_epi8, _mm256_storeu_si256,
};
use std::convert::TryInto;

/// The bytes that one operation covers. Text needs this many more after its end.
pub const BLOCK: usize = 64;

/// Every byte is 1, so a product with a byte repeats that byte eight times.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Byte `i` has bit `i` set.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

/// The instructions to use. Only [`with_lanes`] makes one that says AVX2, after checking for it.
#[derive(Clone, Copy)]
pub struct Lanes {
    avx2: bool,
}

/// Runs `work` with the best instructions at hand. Mark the closure `#[inline(always)]`: it is
/// then compiled once for each choice, with no test left in its loops.
#[inline(always)]
pub fn with_lanes<R>(work: impl FnOnce(Lanes) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn with_avx2<R>(work: impl FnOnce(Lanes) -> R) -> R {
            work(Lanes { avx2: true })
        }
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the processor has these features; every one with BMI2 has BMI1 and POPCNT.
            return unsafe { with_avx2(work) };
        }
    }
    work(Lanes { avx2: false })
}

impl Lanes {
    /// Bit `i` tells whether `text[i]` is one of `bytes`.
    #[inline(always)]
    pub fn equal<const K: usize>(self, text: &[u8], bytes: [u8; K]) -> u64 {
        let block = &text[..BLOCK];
        if self.avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: AVX2 is present, and the block holds two vectors.
            return unsafe {
                let mut bits = 0;
                for half in 0..2 {
                    let vector = _mm256_loadu_si256(block.as_ptr().cast::<__m256i>().add(half));
                    let mut hits = _mm256_setzero_si256();
                    for byte in bytes {
                        let wanted = _mm256_set1_epi8(byte as i8);
                        hits = _mm256_or_si256(hits, _mm256_cmpeq_epi8(vector, wanted));
                    }
                    bits |= u64::from(_mm256_movemask_epi8(hits) as u32) << (32 * half);
                }
                bits
            };
        }
        let is_hit = |i: usize| bytes.iter().fold(0, |hit, &byte| hit | u8::from(block[i] == byte));
        let hits: [u8; BLOCK] = std::array::from_fn(is_hit);
        hits.chunks_exact(8).rev().fold(0, |bits, eight| {
            // The product shifts byte `i` so that its low bit lands on bit `i` of the top byte.
            let eight = u64::from_le_bytes(eight.try_into().unwrap());
            bits << 8 | eight.wrapping_mul(DIAGONAL.swap_bytes()) >> 56
        })
    }

    /// Writes `byte` to `text[at + i]` for each bit `i` that is set.
    #[inline(always)]
    pub fn blend(self, text: &mut [u8], at: usize, bits: u64, byte: u8) {
        let block = &mut text[at..at + BLOCK];
        if self.avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: AVX2 is present, and the block holds two vectors.
            return unsafe {
                // Byte `i` of a vector takes byte `i / 8` of the bits, and keeps bit `i % 8` of it.
                let each = EACH_BYTE as i64;
                let owner = _mm256_setr_epi64x(0, each, 2 * each, 3 * each);
                let place = _mm256_set1_epi64x(DIAGONAL as i64);
                for half in 0..2 {
                    let vector = block.as_mut_ptr().cast::<__m256i>().add(half);
                    let copies = _mm256_set1_epi32((bits >> (32 * half)) as i32);
                    let own_bit = _mm256_and_si256(_mm256_shuffle_epi8(copies, owner), place);
                    let chosen = _mm256_cmpeq_epi8(own_bit, place);
                    let (old, new) = (_mm256_loadu_si256(vector), _mm256_set1_epi8(byte as i8));
                    _mm256_storeu_si256(vector, _mm256_blendv_epi8(old, new, chosen));
                }
            };
        }
        for (eight, bits) in block.chunks_exact_mut(8).zip(bits.to_le_bytes()) {
            // Byte `i` keeps bit `i` of the eight. Adding 0x7f carries that to the byte's top bit.
            let own_bit = (u64::from(bits) * EACH_BYTE) & DIAGONAL;
            let chosen = (own_bit + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
            let old = u64::from_le_bytes((&*eight).try_into().unwrap());
            // Each byte of `chosen` is 0 or 1, so a product with it fills just the chosen bytes.
            let blended = old & !(chosen * 0xff) | (chosen * u64::from(byte));
            eight.copy_from_slice(&blended.to_le_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{with_lanes, Lanes};

    #[test]
    fn the_portable_and_the_chosen_version_match_a_loop_over_bytes() {
        let mut rng = fastrand::Rng::with_seed(2);
        for lanes in [Lanes { avx2: false }, with_lanes(|best| best)] {
            for _ in 0..2000 {
                let (byte, bits, at) = (rng.u8(..), rng.u64(..), rng.usize(..20));
                let text: Vec<u8> =
                    (0..90).map(|_| if rng.bool() { byte } else { rng.u8(..) }).collect();
                let equal = (0..64).map(|i| u64::from(text[at + i] == byte) << i).sum();
                assert_eq!(lanes.equal(&text[at..], [byte]), equal);
                let either = equal | lanes.equal(&text[at..], [text[30]]);
                assert_eq!(lanes.equal(&text[at..], [text[30], byte]), either);

                let (mut blended, mut expected) = (text.clone(), text);
                lanes.blend(&mut blended, at, bits, byte);
                (0..64).filter(|i| bits >> i & 1 == 1).for_each(|i| expected[at + i] = byte);
                assert_eq!(blended, expected);
            }
        }
    }
}
