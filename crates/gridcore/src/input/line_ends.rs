//! Turning CRLF and a lone CR into LF, a piece of text at a time.

use crate::grid::bits::ones;
use crate::simd::{with_lanes, BLOCK};

#[derive(Default)]
pub struct LineEnds {
    /// The last piece ended in a CR. That ended its line at once, so an LF that follows is dropped.
    is_after_cr: bool,
}

impl LineEnds {
    /// Rewrites `text[..len]` and returns its new length. A block after it is overwritten too.
    pub fn make_lf(&mut self, text: &mut [u8], len: usize) -> usize {
        let Some(&last) = text[..len].last() else { return 0 };
        let was_after_cr = std::mem::replace(&mut self.is_after_cr, last == b'\r');
        let first = usize::from(was_after_cr && text[0] == b'\n');
        // Unlike `contains`, a fold has no early exit, so the compiler turns it into vector code.
        let crs = text[..len].iter().fold(0, |crs, &byte| crs | u8::from(byte == b'\r'));
        if first == 0 && crs == 0 {
            return len;
        }
        let padded = [&text[first..len], &[0; BLOCK]].concat();
        copy_with_lf(&padded, text)
    }
}

/// Copies `padded`, less its last block, and returns the length of the copy.
///
/// A copy of a fixed size is far quicker than one of a line's length. So this copies whole blocks,
/// and after each CRLF copies a block again, one byte further back, over the CR.
fn copy_with_lf(padded: &[u8], copy: &mut [u8]) -> usize {
    let len = padded.len() - BLOCK;
    with_lanes(
        #[inline(always)]
        move |lanes| {
            let mut dropped = 0;
            for block in (0..len).step_by(BLOCK) {
                copy[block - dropped..][..BLOCK].copy_from_slice(&padded[block..][..BLOCK]);
                for cr in ones(lanes.equal(&padded[block..], [b'\r'])).map(|bit| block + bit) {
                    if padded[cr + 1] == b'\n' {
                        copy[cr - dropped..][..BLOCK].copy_from_slice(&padded[cr + 1..][..BLOCK]);
                        dropped += 1;
                    } else {
                        copy[cr - dropped] = b'\n';
                    }
                }
            }
            len - dropped
        },
    )
}
