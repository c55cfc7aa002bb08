//! Flood fill: a stack of patches, each spread along its word and passed to the words around it.
//!
//! A patch carries on from row to row in the direction it is heading, so rooms and corridors need
//! the stack only where they branch.

use crate::grid::Grid;
use crate::memory::{filled, push};
use crate::search::wordwise::words::{
    spread_left, spread_right, word_at, Patch, Strides, FIRST, LAST,
};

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
    /// assert_eq!(open.flood([[0, 0]]).to_string(), "..##\n..##\n");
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
    pub fn flood(&self, sources: impl IntoIterator<Item = [usize; N]>) -> Self {
        let (open, Strides { level, row }) = (self.raw(), Strides::of(&self.layout));
        let (mut words, mut stack) = (filled(0, open.len()), Vec::new());
        let seen = &mut words[..open.len()];
        for source in sources {
            let mut next =
                self.open_bit(source).map(|bit| Wave { patch: Patch::of(bit), heading: row });
            while let Some(Wave { patch: Patch { mut at, cells }, heading }) = next {
                let fresh = word_at(open, at) & !word_at(seen, at);
                if cells & fresh == 0 {
                    next = stack.pop();
                    continue;
                }
                let cells = spread_left(spread_right(cells & fresh, fresh), fresh);
                seen[at as usize] |= cells;
                let mut offer = |at, cells, heading| {
                    if cells & word_at(open, at) & !word_at(seen, at) != 0 {
                        push(&mut stack, Wave { patch: Patch { at, cells }, heading });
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
                } else if N == 2 {
                    at = fill_passage(open, seen, Patch { at, cells }, heading);
                }
                next = Some(Wave { patch: Patch { at: at + heading, cells }, heading });
            }
        }
        Grid::from_words(self.layout, words)
    }
}

/// Fills the rows after a patch for as long as they hold just its cells, with nothing to enter at
/// either side, and returns the word of the last. Such rows need no spreading and no stack.
#[inline(always)]
fn fill_passage(
    open: &[u64],
    seen: &mut [u64],
    Patch { mut at, cells }: Patch,
    heading: isize,
) -> isize {
    let with_sides = cells << 1 | cells | cells >> 1;
    while word_at(open, at + heading) & !word_at(seen, at + heading) & with_sides == cells {
        at += heading;
        seen[at as usize] |= cells;
    }
    at
}
