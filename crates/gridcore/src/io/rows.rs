//! Rows of cells, which grids and tables share.

use super::error::Result;
use super::input::{is_space, Input};
use crate::grid::size::contains;

impl Input<'_> {
    /// Reads all the cells of `size`, in reading order. `take` is given the next cell, at its first
    /// byte. It takes that cell and perhaps more of its row, and returns how many it has taken.
    #[inline]
    pub(super) fn read_rows<const N: usize>(
        &mut self,
        size: [usize; N],
        mut take: impl FnMut(&mut Self, [usize; N]) -> Result<usize>,
    ) -> Result<()> {
        #[cfg(feature = "local")]
        let mut lines = super::strict::RowLines::start(self, &size)?;
        let mut cell = [0; N];
        while contains(size, cell) {
            self.skip(is_space)?;
            let taken = take(self, cell)?;
            cell[N - 1] += taken;
            #[cfg(feature = "local")]
            lines.check_gap(self, taken, cell[N - 1])?;
            // At the end of a row or a level, carry over as an odometer does.
            for axis in (1..N).rev() {
                if cell[axis] == size[axis] {
                    cell[axis] = 0;
                    cell[axis - 1] += 1;
                }
            }
        }
        #[cfg(feature = "local")]
        lines.check_end(self)?;
        Ok(())
    }
}
