//! Flood fill: a stack of patches, each spread along its word and passed to the words around it.
//!
//! A patch carries on from row to row in the direction it is heading, so rooms and corridors need
//! the stack only where they branch.

use super::*;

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
        let (open, [level, row]) = (self.raw(), self.layout.strides());
        let (mut words, mut stack) = (filled(0, open.len()), Vec::new());
        let seen = &mut words[..open.len()];
        for source in sources {
            let mut next = self.open_bit(source).map(|bit| (Patch::of(bit), row));
            while let Some((Patch { at, cells }, heading)) = next {
                let fresh = word_at(open, at) & !word_at(seen, at);
                if cells & fresh == 0 {
                    next = stack.pop();
                    continue;
                }
                let cells = spread_left(spread_right(cells & fresh, fresh), fresh);
                seen[at as usize] |= cells;
                let mut offer = |at, cells, heading| {
                    if cells & word_at(open, at) & !word_at(seen, at) != 0 {
                        push(&mut stack, (Patch { at, cells }, heading));
                    }
                };
                offer(at - heading, cells, -heading);
                if cells & (1 << 63 | 1) != 0 {
                    offer(at + 1, cells >> 63, heading);
                    offer(at - 1, cells << 63, heading);
                }
                if N == 3 {
                    offer(at + level, cells, heading);
                    offer(at - level, cells, heading);
                }
                next = Some((Patch { at: at + heading, cells }, heading));
            }
        }
        Grid::from_words(self.layout, words)
    }
}
