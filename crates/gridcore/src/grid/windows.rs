//! Parts of a grid round the ends of a search, so that a near goal does not cost the whole grid.

use super::layout::Layout;
use super::Grid;

/// The first window reaches this far round the ends, and each later one four times as far.
const FIRST_MARGIN: usize = 8;
/// A window is worth trying while the grid has this many times its words.
const SMALL_PART: usize = 16;

pub struct Window<const N: usize> {
    pub open: Grid<N>,
    /// The cell of the whole grid that is the first of the window.
    pub corner: [usize; N],
    /// A way that leaves the window is more than this much longer than the direct one.
    pub detour: usize,
}

impl<const N: usize> Grid<N> {
    /// The window round the box that holds `ends`, while that is a small part of the grid. It grows
    /// with the number of `tries` that have failed.
    pub(crate) fn window(&self, ends: &[[usize; N]], tries: usize) -> Option<Window<N>> {
        let (margin, mut corner, mut size) = (FIRST_MARGIN << (2 * tries), [0; N], [0; N]);
        for axis in 0..N {
            let places = || ends.iter().map(|end| end[axis]);
            corner[axis] = places().min()?.saturating_sub(margin);
            // Rows are copied by whole words.
            corner[N - 1] -= corner[N - 1] % 64;
            size[axis] = self.size()[axis].min(places().max()? + margin + 1) - corner[axis];
        }
        let (whole, part) = (self.layout, Layout::new(size));
        if part.words >= whole.words / SMALL_PART {
            return None;
        }
        let mut words = vec![0; part.words];
        for (level, rows) in words.chunks_mut(part.level_words).enumerate() {
            let mut from = whole.bit_of(corner) / 64 + level * whole.level_words;
            for row in rows.chunks_mut(part.row_words).take(size[N - 2]) {
                row.copy_from_slice(&self.words()[from..][..part.row_words]);
                // The last word of a row keeps only the columns that lie in the window.
                row[part.row_words - 1] &= (1 << (size[N - 1] % 64)) - 1;
                from += whole.row_words;
            }
        }
        Some(Window { open: Grid::from_words(part, words), corner, detour: 2 * margin })
    }
}
