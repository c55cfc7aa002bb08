//! A plain array of cells for generators to draw on. It shares no code with gridcore, so that the
//! two cannot share a bug.

use std::fmt;

/// A box of cells in `N` dimensions. Bytes print as rows of text, with a blank line after each
/// level where there are levels.
///
/// ```
/// let board = stresskit::Cells::from_fn([2, 3], |[row, col]| b".#"[(row + col) % 2]);
/// assert_eq!(board.to_string(), ".#.\n#.#\n");
/// ```
#[derive(Clone, Debug)]
pub struct Cells<T, const N: usize> {
    /// The sides, in the order level, row, column.
    pub size: [usize; N],
    /// Row after row.
    pub cells: Vec<T>,
}

impl<T, const N: usize> Cells<T, N> {
    /// Asks `cell` for each position, row after row.
    #[must_use]
    pub fn from_fn(size: [usize; N], mut cell: impl FnMut([usize; N]) -> T) -> Self {
        let mut at = [0; N];
        let cells = (0..size.iter().product()).map(|_| {
            let value = cell(at);
            // Counts on as an odometer does, with the last axis turning fastest.
            for axis in (0..N).rev() {
                at[axis] += 1;
                if at[axis] < size[axis] {
                    break;
                }
                at[axis] = 0;
            }
            value
        });
        Self { size, cells: cells.collect() }
    }

    /// The rows of every level, in order.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size[N - 1].max(1))
    }

    /// The index in `cells` that lies `distance` along `axis` from `index`, unless it is outside.
    #[must_use]
    pub fn step(&self, index: usize, axis: usize, distance: isize) -> Option<usize> {
        let stride = self.stride(axis);
        let from = index / stride % self.size[axis];
        let to = from.checked_add_signed(distance).filter(|&to| to < self.size[axis])?;
        Some(index + to * stride - from * stride)
    }

    /// The indices of the face neighbours of `index`.
    #[must_use]
    pub fn neighbours(&self, index: usize) -> Vec<usize> {
        let steps = (0..N).flat_map(|axis| [-1, 1].map(|way| self.step(index, axis, way)));
        steps.flatten().collect()
    }

    /// How far apart in `cells` two neighbours along `axis` are.
    pub(crate) fn stride(&self, axis: usize) -> usize {
        self.size[axis + 1..].iter().product()
    }
}

impl<const N: usize> fmt::Display for Cells<u8, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in self.rows().enumerate() {
            writeln!(f, "{}", String::from_utf8_lossy(row))?;
            if N > 2 && (index + 1) % self.size[N - 2] == 0 {
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
