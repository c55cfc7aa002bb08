//! A value for every cell.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::grid::{bits, size, Grid};
use crate::memory;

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
    #[must_use]
    #[track_caller]
    pub fn from_fn(size: [usize; N], mut value: impl FnMut([usize; N]) -> T) -> Self {
        let mut values = Vec::new();
        memory::reserve(&mut values, size::assert_fits(&size));
        for mut cell in size::row_starts(size) {
            values.extend((0..size[N - 1]).map(|column| {
                cell[N - 1] = column;
                value(cell)
            }));
        }
        Table { size, values }
    }

    /// The length of each side.
    #[must_use]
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
        let mut rest = self.values.iter();
        std::iter::from_fn(move || {
            rest.find(|&held| *held == value)?;
            Some(size::unrank(self.size, self.values.len() - rest.len() - 1))
        })
    }

    /// The grid of the cells whose value passes `test`.
    #[must_use]
    pub fn select(&self, mut test: impl FnMut(T) -> bool) -> Grid<N>
    where
        T: Clone,
    {
        Grid::from_stretches(self.size, |first, len| {
            let stretch = &self.values[size::rank(self.size, first)..][..len];
            bits::pack(stretch.iter().map(|value| test(value.clone())))
        })
    }

    /// A table of what `change` makes of each value.
    #[must_use]
    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Table<U, N>
    where
        T: Clone,
    {
        let changed = self.values.iter().cloned().map(change);
        Table { size: self.size, values: memory::collect(self.values.len(), changed) }
    }

    /// This table inside a border of `value`, one cell thick. Every coordinate is one more than it
    /// was.
    ///
    /// ```
    /// let hill = gridcore::Table::from_fn([1, 2], |_| 7);
    /// assert_eq!(hill.with_border(0).to_string(), "0000\n0770\n0000\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn with_border(&self, value: T) -> Self
    where
        T: Clone,
    {
        Table::from_fn(self.size.map(|side| side + 2), |cell| {
            let inner = size::moved(cell, [-1; N]);
            if size::contains(self.size, inner) { &self[inner] } else { &value }.clone()
        })
    }
}

impl<T, const N: usize> Index<[usize; N]> for Table<T, N> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, cell: [usize; N]) -> &T {
        &self.values.as_slice()[size::rank(self.size, cell)]
    }
}

impl<T, const N: usize> IndexMut<[usize; N]> for Table<T, N> {
    #[inline(always)]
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
