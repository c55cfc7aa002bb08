//! Between bytes of text and bits, many at a time.
//!
//! Every x86-64 processor has SSE2, so a judge needs no flags.

#![allow(unsafe_code)]

use super::bits::ones;

/// Bit `i` tells whether `text[i]` is `byte`, for the first `LEN` bytes: 32 or 64.
#[inline]
pub fn equal<const LEN: usize>(text: &[u8], byte: u8) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(block) = text.get(..LEN) {
        use std::arch::x86_64::{
            _mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8,
        };

        let mut bits = 0;
        for chunk in block.chunks_exact(16).rev() {
            // SAFETY: the processor has SSE2, and each chunk is as long as the vector that is loaded.
            let hits = unsafe {
                let bytes = _mm_loadu_si128(chunk.as_ptr().cast());
                _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8)))
            };
            bits = bits << 16 | hits as u64;
        }
        return bits;
    }
    equal_one_by_one(&text[..text.len().min(LEN)], byte)
}

#[inline(never)]
fn equal_one_by_one(text: &[u8], byte: u8) -> u64 {
    text.iter().rev().fold(0, |bits, &found| 2 * bits + u64::from(found == byte))
}

/// The places in `text` that hold `byte`.
#[inline]
pub fn places(text: &[u8], byte: u8) -> impl Iterator<Item = usize> + '_ {
    let (mut start, mut bits) = (0, equal::<64>(text, byte));
    std::iter::from_fn(move || {
        while bits == 0 {
            start += 64;
            bits = equal::<64>(text.get(start..)?, byte);
        }
        let place = start + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(place)
    })
}

/// A word whose byte `i` is bit `i` of `bits`: 0 or 1.
#[inline]
pub fn spread(bits: u8) -> u64 {
    /// Every byte is 1, so a product with a byte repeats that byte eight times.
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// Byte `i` has bit `i` set.
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;

    // Byte `i` keeps bit `i` of the eight. Adding 0x7f carries that to the byte's top bit.
    let own_bit = (u64::from(bits) * EACH_BYTE) & DIAGONAL;
    (own_bit + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}

/// Writes `byte` to `text[i]` for each bit `i` that is set.
#[inline]
pub fn blend(text: &mut [u8], bits: u64, byte: u8) {
    let Some(block) = text.get_mut(..64) else { return ones(bits).for_each(|at| text[at] = byte) };
    for (eight, &bits) in block.chunks_exact_mut(8).zip(&bits.to_le_bytes()) {
        let chosen = spread(bits);
        let old = u64::from_le_bytes(std::array::from_fn(|at| eight[at]));
        // Each byte of `chosen` is 0 or 1, so a product with it fills just the chosen bytes.
        let blended = old & !(chosen * 0xff) | (chosen * u64::from(byte));
        eight.copy_from_slice(&blended.to_le_bytes());
    }
}

#[test]
fn whole_blocks_and_short_ends_match_a_loop_over_bytes() {
    let mut rng = fastrand::Rng::with_seed(2);
    for len in (0..2000).map(|round| round % 100) {
        let byte = rng.u8(..);
        let text: Vec<u8> = (0..len).map(|_| if rng.bool() { byte } else { rng.u8(..) }).collect();
        let expected: Vec<usize> = (0..len).filter(|&at| text[at] == byte).collect();
        assert_eq!(places(&text, byte).collect::<Vec<_>>(), expected);
        assert_eq!(equal::<32>(&text, byte), equal::<64>(&text, byte) & 0xffff_ffff);

        let bits = rng.u64(..) & super::bits::low_bits(len);
        let (mut blended, mut expected) = (text.clone(), text);
        blend(&mut blended, bits, byte);
        (0..64).filter(|at| bits >> at & 1 == 1).for_each(|at| expected[at] = byte);
        assert_eq!(blended, expected);
    }
}
