//! Flood fill: a stack of patches, each spread along its word and passed to the words around it.
//!
//! A patch carries on from row to row in the direction it is heading, so rooms and corridors need
//! the stack only where they branch.

use super::words::{spread_left, spread_right, Patch, Strides, FIRST, LAST};
use crate::grid::bits::word_at;
use crate::grid::Grid;
use crate::memory::filled;
use crate::places::{self, Places};

/// Cells that the flood is about to enter.
struct Wave {
    patch: Patch,
    /// The words to add for the row in which it goes on.
    heading: isize,
}

impl<const N: usize> Grid<N> {
    /// The open cells that `sources` reach by steps between face neighbours, themselves included.
    /// A source on a wall reaches nothing. For other moves or rules, see [`Grid::walk`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 4], |[_, column]| column != 2);
    /// assert_eq!(open.flood([0, 0]).to_string(), "..##\n..##\n");
    /// ```
    ///
    /// # Panics
    ///
    /// On a source outside the grid.
    ///
    /// # Complexity
    ///
    /// O(n) for n cells.
    #[must_use]
    #[track_caller]
    pub fn flood<const MANY: bool>(&self, sources: impl Places<N, MANY>) -> Self {
        let (open, Strides { level, row }) = (self.words(), Strides::of(&self.layout));
        let (mut words, mut stack) = (filled(0, open.len()), Vec::new());
        let seen = &mut words[..open.len()];
        for source in sources.places() {
            let source = places::checked(source, self.size(), 1);
            let patch = Patch::of(self.layout.bit_of(source) as isize);
            let mut next = Some(Wave { patch, heading: row });
            while let Some(Wave { patch: Patch { at, cells }, heading }) = next {
                let fresh = word_at(open, at) & !word_at(seen, at);
                if cells & fresh == 0 {
                    next = stack.pop();
                    continue;
                }
                let cells = spread_left(spread_right(cells & fresh, fresh), fresh);
                seen[at as usize] |= cells;
                let mut offer = |at, cells, heading| {
                    if cells & word_at(open, at) & !word_at(seen, at) != 0 {
                        stack.push(Wave { patch: Patch { at, cells }, heading });
                    }
                };
                offer(at - heading, cells, -heading);
                if N == 3 {
                    offer(at + level, cells, heading);
                    offer(at - level, cells, heading);
                }
                if cells & (FIRST | LAST) != 0 {
                    // The last cell of a word is beside the first cell of the next.
                    offer(at + 1, cells >> 63, heading);
                    offer(at - 1, cells << 63, heading);
                }
                next = Some(Wave { patch: Patch { at: at + heading, cells }, heading });
            }
        }
        Grid::from_words(self.layout, words)
    }
}
