//! The distance to every cell, at 4 bytes each.

use std::fmt;

use crate::grid::size;
use crate::grid::table::Table;
use crate::memory;

/// The least cost of every cell, from [`Walk::distances`](crate::Walk::distances). It takes 4 bytes
/// a cell, or 8 once a distance needs more than 32 bits.
///
/// ```
/// let open = gridcore::Grid::from_fn([1, 5], |[_, column]| column != 3);
/// let distances = open.walk().distances([[0, 1]]);
/// assert_eq!((distances.get([0, 2]), distances.get([0, 4])), (Some(1), None));
/// assert_eq!(distances.iter().map(|(_, distance)| distance).sum::<usize>(), 2);
/// assert_eq!(distances.to_string(), "1 0 1 -1 -1\n");
/// assert_eq!(distances.map(|steps| steps.map_or('#', |_| '.')).to_string(), "...##\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances<const N: usize> {
    size: [usize; N],
    /// The low half of each distance plus one, in reading order. A cell out of reach has 0.
    low: Vec<u32>,
    /// The high halves, or nothing while they are all 0.
    high: Vec<u32>,
}

impl<const N: usize> Distances<N> {
    /// The length of each side.
    #[must_use]
    pub fn size(&self) -> [usize; N] {
        self.size
    }

    /// The least cost of `cell`; `None` for a wall or a cell out of reach.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[must_use]
    #[inline(always)]
    #[track_caller]
    pub fn get(&self, cell: [usize; N]) -> Option<usize> {
        self.at_rank(size::rank(self.size, cell))
    }

    /// Each cell within reach and its distance, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = ([usize; N], usize)> + '_ {
        let ranked = size::all_cells(self.size).enumerate();
        ranked.filter_map(move |(rank, cell)| Some((cell, self.at_rank(rank)?)))
    }

    /// A table of what `change` makes of each cell's distance.
    #[must_use]
    pub fn map<T>(&self, mut change: impl FnMut(Option<usize>) -> T) -> Table<T, N> {
        let values = (0..self.low.len()).map(|rank| change(self.at_rank(rank)));
        Table { size: self.size, values: memory::collect(self.low.len(), values) }
    }

    pub(super) fn new(size: [usize; N]) -> Self {
        Distances { size, low: memory::filled(0, size::area(&size)), high: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: [usize; N], distance: usize) {
        let (rank, stored) = (size::rank(self.size, cell), distance as u64 + 1);
        self.low[rank] = stored as u32;
        if stored >> 32 != 0 {
            memory::grow(&mut self.high, self.low.len(), 0);
            self.high[rank] = (stored >> 32) as u32;
        }
    }

    #[inline(always)]
    fn at_rank(&self, rank: usize) -> Option<usize> {
        let high = self.high.get(rank).map_or(0, |&high| u64::from(high));
        ((high << 32 | u64::from(self.low[rank])) as usize).checked_sub(1)
    }
}

/// Prints a row a line, with spaces between the distances and -1 where there is none.
impl<const N: usize> fmt::Display for Distances<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for rank in 0..self.low.len() {
            match self.at_rank(rank) {
                Some(distance) => fmt::Display::fmt(&distance, f)?,
                None => fmt::Display::fmt(&-1, f)?,
            }
            match size::line_ends(&self.size, rank + 1) {
                "" => f.write_str(" ")?,
                ends => f.write_str(ends)?,
            }
        }
        Ok(())
    }
}
