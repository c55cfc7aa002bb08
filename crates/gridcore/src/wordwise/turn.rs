//! A word pays only where rows are long, so a narrow grid is laid on its side, 64 rows at a time.

use crate::grid::layout::Layout;
use crate::grid::Grid;
use crate::memory::filled;

/// Rows of more cells than this fill their words well enough.
const NARROW: usize = 32;
/// Turning pays where the new rows are this many times as long as the old, and [`NARROW`] more.
const LEAST_GAIN: usize = 4;

/// The axis to swap with the columns, if that pays.
pub fn better_axis<const N: usize>(size: [usize; N]) -> Option<usize> {
    let (columns, longer) = (size[N - 1], usize::from(size[1] > size[0]));
    (columns <= NARROW && size[longer] > LEAST_GAIN * columns + NARROW).then_some(longer)
}

impl<const N: usize> Grid<N> {
    /// This grid, of under 64 columns, with its columns and `axis` swapped.
    pub(super) fn turned(&self, axis: usize) -> Self {
        let mut size = self.size();
        size.swap(axis, N - 1);
        let layout = Layout::new(size);
        let mut words = filled(0, layout.words);
        let [old, new] = [self.layout, layout].map(|it| [it.level_words, it.row_words]);
        // `along` picks the stride of `axis` from those, and `across` that of the axis that stays.
        let (along, across) = (axis + 3 - N, N - 2 - axis);
        for slice in 0..if N == 3 { size[across] } else { 1 } {
            for word in 0..layout.row_words {
                let mut square = [0; 64];
                for row in 64 * word..size[N - 1].min(64 * word + 64) {
                    square[row % 64] = self.words()[row * old[along] + slice * old[across]];
                }
                transpose(&mut square);
                for row in 0..size[axis] {
                    words[row * new[along] + slice * new[across] + word] = square[row];
                }
            }
        }
        Grid::from_words(layout, words)
    }
}

/// Swaps the top right and bottom left quarters, then those of each quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    let mut mask = !0;
    for side in [32, 16, 8, 4, 2, 1] {
        // The low `side` bits of every `2 * side`.
        mask ^= mask << side;
        for rows in square.chunks_mut(2 * side) {
            for top in 0..side {
                // Where the two halves differ, flipping both swaps them.
                let change = (rows[top] >> side ^ rows[top + side]) & mask;
                rows[top] ^= change << side;
                rows[top + side] ^= change;
            }
        }
    }
}
