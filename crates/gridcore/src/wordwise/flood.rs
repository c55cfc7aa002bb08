//! Flood fill: a stack of patches, each spread along its word and passed to the words around it.

use super::{spread_left, spread_right, Patch};
use crate::layout::word_at;
use crate::{memory, Grid};

impl<const N: usize> Grid<N> {
    /// The open cells that `sources` reach by steps between face neighbours, themselves included.
    /// A source on a wall reaches nothing. For other moves or rules, see [`Grid::search`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 4], |[_, column]| column != 2);
    /// assert_eq!(open.flood([[0, 0]]).to_string(), "..##\n..##\n");
    /// ```
    ///
    /// # Complexity
    ///
    /// At worst linear in the number of cells.
    pub fn flood(&self, sources: impl IntoIterator<Item = [usize; N]>) -> Self {
        let open = self.raw();
        let mut filled = memory::filled(0, open.len());
        let mut stack = Vec::with_capacity(64);
        for bit in sources.into_iter().map(|source| self.layout.bit_of(source)) {
            stack.push(Patch { at: bit / 64, cells: 1 << (bit % 64) });
            while let Some(Patch { at, cells }) = stack.pop() {
                let fresh = open[at] & !filled[at];
                let cells = spread_left(spread_right(cells & fresh, fresh), fresh);
                filled[at] |= cells;
                let mut offer = |at: usize, cells: u64| {
                    if cells & word_at(open, at) & !word_at(&filled, at) != 0 {
                        memory::push(&mut stack, Patch { at, cells });
                    }
                };
                offer(at + 1, cells >> 63);
                offer(at.wrapping_sub(1), cells << 63);
                for &stride in &self.layout.strides()[3 - N..] {
                    offer(at + stride, cells);
                    offer(at.wrapping_sub(stride), cells);
                }
            }
        }
        Grid::from_words(self.layout, filled)
    }
}
