//! A value for every cell.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::grid::size;
use crate::{memory, Grid};

/// A value for every cell: the characters or numbers of an input, or the distances of a search.
///
/// ```
/// use gridcore::Table;
///
/// let mut heights = Table::from_fn([2, 3], |[row, column]| 10 * row + column);
/// heights[[0, 0]] = 7;
/// assert_eq!(heights.values().max(), Some(&12));
/// assert_eq!(heights.find(11).next(), Some([1, 1]));
/// assert_eq!(heights.select(|height| height < 10).count(), 3);
/// assert_eq!(format!("{heights:#}"), "7 1 2\n10 11 12\n");
/// assert_eq!(heights.map(|height| height % 2).to_string(), "110\n010\n");
/// ```
///
/// # Panics
///
/// On a cell outside the table, and on a size of more than 2^30 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table<T, const N: usize> {
    pub(crate) size: [usize; N],
    pub(crate) values: Vec<T>,
}

impl<T, const N: usize> Table<T, N> {
    /// A table of what `value` gives for each cell, asked in reading order.
    pub fn from_fn(size: [usize; N], value: impl FnMut([usize; N]) -> T) -> Self {
        let values = memory::collect(size::assert_fits(&size), size::all_cells(size).map(value));
        Table { size, values }
    }

    /// The length of each side.
    pub fn size(&self) -> [usize; N] {
        self.size
    }

    /// The values, in reading order.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = ([usize; N], &T)> {
        size::all_cells(self.size).zip(&self.values)
    }

    /// The cells that hold `value`, in reading order.
    pub fn find(&self, value: T) -> impl Iterator<Item = [usize; N]> + '_
    where
        T: PartialEq,
    {
        let ranks = (0..self.values.len()).filter(move |&rank| self.values[rank] == value);
        ranks.map(move |rank| size::unrank(self.size, rank))
    }

    /// The grid of the cells whose value passes `test`.
    pub fn select(&self, mut test: impl FnMut(T) -> bool) -> Grid<N>
    where
        T: Clone,
    {
        Grid::from_fn(self.size, |cell| test(self[cell].clone()))
    }

    /// A table of what `change` makes of each value.
    pub fn map<U>(&self, mut change: impl FnMut(T) -> U) -> Table<U, N>
    where
        T: Clone,
    {
        Table::from_fn(self.size, |cell| change(self[cell].clone()))
    }
}

impl<T, const N: usize> Index<[usize; N]> for Table<T, N> {
    type Output = T;

    #[track_caller]
    fn index(&self, cell: [usize; N]) -> &T {
        &self.values[size::rank(self.size, cell)]
    }
}

impl<T, const N: usize> IndexMut<[usize; N]> for Table<T, N> {
    #[track_caller]
    fn index_mut(&mut self, cell: [usize; N]) -> &mut T {
        &mut self.values[size::rank(self.size, cell)]
    }
}

/// Prints a row a line, with a blank line between levels. `{:#}` puts a space between values, and
/// a width such as `{:3}` applies to each value.
impl<T: fmt::Display, const N: usize> fmt::Display for Table<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (value, done) in self.values.iter().zip(1..) {
            value.fmt(f)?;
            match size::line_ends(&self.size, done) {
                "" if f.alternate() => f.write_str(" ")?,
                ends => f.write_str(ends)?,
            }
        }
        Ok(())
    }
}
