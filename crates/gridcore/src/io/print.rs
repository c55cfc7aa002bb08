//! Printing a whole grid or table.

use std::any::Any;
use std::fmt::Display;

use super::error::Result;
use super::output::{send_bytes, Output};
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
    ///     out.write_grid(&table.select(|value| value > 0), 'x', '-')
    /// });
    /// assert_eq!(text?, "0 1\n10 11\n-x\nxx\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn write_table<T: Display + Any, const N: usize>(
        &mut self,
        table: &Table<T, N>,
    ) -> Result<()> {
        match (table as &dyn Any).downcast_ref::<Table<char, N>>() {
            Some(symbols) => self.write_symbols(symbols, |symbol| symbol),
            None => write!(self, "{:#}", table),
        }
    }

    /// The same for a grid, with `open` for the cells in the set and `wall` for the others.
    pub fn write_grid<const N: usize>(
        &mut self,
        grid: &Grid<N>,
        open: char,
        wall: char,
    ) -> Result<()> {
        self.write_symbols(&grid.flags(), |flag| if flag == 1 { open } else { wall })
    }

    fn write_symbols<T: Copy, const N: usize>(
        &mut self,
        table: &Table<T, N>,
        symbol: impl Fn(T) -> char,
    ) -> Result<()> {
        let mut text = Vec::with_capacity(table.values.len() + table.rows().len());
        for (done, row) in table.rows().enumerate() {
            if N == 3 && done > 0 && done % table.size[1] == 0 {
                text.push(b'\n');
            }
            let symbols = || row.iter().map(|&value| symbol(value));
            // Neither loop for ASCII has a branch, so the compiler turns them into vector code.
            if symbols().fold(0, |all, symbol| all | u32::from(symbol)) < 128 {
                text.extend(symbols().map(|symbol| symbol as u8));
            } else {
                text.extend(symbols().collect::<String>().bytes());
            }
            text.push(b'\n');
        }
        send_bytes(&mut *self.sink, &text)
    }
}
