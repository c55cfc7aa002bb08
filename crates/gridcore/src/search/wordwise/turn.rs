//! A word pays only where rows are long, so a narrow grid is laid on its side, 64 rows at a time.

use super::*;

impl<const N: usize> Grid<N> {
    /// This grid, of under 64 columns, with its columns and `axis` swapped.
    pub(super) fn turned(&self, axis: usize) -> Self {
        let mut size = self.size();
        size.swap(axis, N - 1);
        let layout = Layout::new(size);
        let mut words = filled(0, layout.words);
        let [old, new] = [self.layout, layout].map(|it| [it.level_words, it.row_words]);
        // Slices lie across the third axis, which stays as it is.
        let (along, across) = (axis + 3 - N, N - 2 - axis);
        for slice in 0..if N == 3 { size[across] } else { 1 } {
            for word in 0..layout.row_words {
                let mut square = [0; 64];
                for row in 64 * word..size[N - 1].min(64 * word + 64) {
                    square[row % 64] = self.raw()[row * old[along] + slice * old[across]];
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
        mask ^= mask << side;
        for rows in square.chunks_mut(2 * side) {
            for top in 0..side {
                let change = (rows[top] >> side ^ rows[top + side]) & mask;
                rows[top] ^= change << side;
                rows[top + side] ^= change;
            }
        }
    }
}
