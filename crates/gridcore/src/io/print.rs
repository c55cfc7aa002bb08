//! Printing a whole grid or table.

use std::fmt::Display;

use super::error::Result;
use super::output::Output;
use crate::grid::table::Table;
use crate::grid::Grid;

impl Output<'_> {
    /// Prints a row a line, with a blank line between levels. Characters stand side by side, and
    /// any other values have a space between them.
    ///
    /// ```
    /// let table = gridcore::Table::from_fn([2, 2], |[row, column]| 10 * row + column);
    /// let text = gridcore::answer("", |_, out| {
    ///     out.write_table(&table)?;
    ///     out.write_grid(&table.select(|value| value > 0), ['x', '-'])
    /// });
    /// assert_eq!(text?, "0 1\n10 11\n-x\nxx\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn write_table<T: Display, const N: usize>(&mut self, table: &Table<T, N>) -> Result<()> {
        match table.as_chars() {
            Some(_) => write!(self, "{}", table),
            None => write!(self, "{:#}", table),
        }
    }

    /// The same for a grid, with the first of `symbols` for a cell in the set, and else the second.
    pub fn write_grid<const N: usize>(&mut self, grid: &Grid<N>, symbols: [char; 2]) -> Result<()> {
        let [open, wall] = symbols;
        write!(self, "{}", grid.flags().text(move |&flag| if flag == 1 { open } else { wall }))
    }
}
