//! Parts of a grid round the ends of a search, so that a near goal does not cost the whole grid.

use super::bits::low_bits;
use super::layout::Layout;
use super::Grid;

/// The first window reaches this far round the ends, and each later one four times as far.
const FIRST_MARGIN: usize = 8;
/// A window is worth trying while the grid has this many times its words.
const SMALL_PART: usize = 16;

pub struct Window<const N: usize> {
    pub open: Grid<N>,
    corner: [usize; N],
    /// A way that leaves the window is more than this much longer than the direct one.
    pub detour: usize,
}

impl<const N: usize> Window<N> {
    pub fn inward(&self, cell: [usize; N]) -> [usize; N] {
        std::array::from_fn(|axis| cell[axis] - self.corner[axis])
    }

    pub fn outward(&self, cell: [usize; N]) -> [usize; N] {
        std::array::from_fn(|axis| cell[axis] + self.corner[axis])
    }
}

impl<const N: usize> Grid<N> {
    /// Ever larger windows round the box that holds `ends`, while they are a small part of the grid.
    pub(crate) fn windows<'a>(
        &self,
        ends: impl Iterator<Item = &'a [usize; N]>,
    ) -> impl Iterator<Item = Window<N>> + '_ {
        let (mut first, mut last) = (self.size(), [0; N]);
        for end in ends {
            first = std::array::from_fn(|axis| first[axis].min(end[axis]));
            last = std::array::from_fn(|axis| last[axis].max(end[axis]));
        }
        (0..).map(|tries| FIRST_MARGIN << (2 * tries)).map_while(move |margin| {
            let mut corner = first.map(|place| place.saturating_sub(margin));
            // Rows are copied by whole words.
            corner[N - 1] -= corner[N - 1] % 64;
            let size = std::array::from_fn(|axis| {
                self.size()[axis].min(last[axis] + margin + 1) - corner[axis]
            });
            let words = &self.words()[self.layout.bit_of(corner) / 64..];
            let copy = |cell, len| words[self.layout.bit_of(cell) / 64] & low_bits(len);
            (Layout::new(size).words < self.layout.words / SMALL_PART).then(|| Window {
                open: Grid::from_stretches(size, copy),
                corner,
                detour: 2 * margin,
            })
        })
    }
}
