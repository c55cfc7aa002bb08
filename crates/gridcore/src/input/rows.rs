//! The rules for rows of cells, which grids and tables share.
//!
//! Blanks may stand between cells, and several rows may share a line. But a row never spans lines
//! and ends in white space, so a short or long row is an error and never a shifted grid.
//!
//! Where every cell is spaced, blanks cannot show where a row ends. Two such forms are far more
//! likely a slip than a folded text, and are refused. For 4 rows of 2, and for 2 rows of 2:
//!
//! ```text
//! a b c d     lines that fit the size      a b       more after the last row, where the
//! e f g h     with its sides swapped       c d e     rows have a line each
//! ```

use crate::error::{Error, Result};
use crate::grid::size::{area, LIMIT, MAX_CELLS};
use crate::input::cursor::{is_space, Cursor};
use crate::input::Input;

/// How far past its end a long row is counted for the message. It may be endless.
const MOST_EXTRA: usize = 1_000_000;
/// The longest row that is gathered whole, to be read at speed. A header may claim any size.
const LONGEST_PLAIN_ROW: usize = 1 << 25;
const SWAPPED: &str = "the sides may be swapped";

/// How far the rows of one grid or table have been read, and how they lay on their lines.
pub struct Rows {
    /// The rows of one level.
    height: usize,
    columns: usize,
    /// The rows of all levels.
    total: usize,
    done: usize,
    first_line: usize,
    /// Whether nothing but blanks stands before the current row on its line.
    starts_line: bool,
    /// Whether there are several rows and columns, with a blank between any two cells so far.
    is_spaced: bool,
    /// Whether every row so far started a line.
    has_own_lines: bool,
    /// Whether every line so far would be a row if the sides were swapped.
    fits_swapped: bool,
}

impl Rows {
    /// Checks a size that the input gave.
    #[inline(always)]
    pub fn new<const N: usize>(input: &Input, size: [usize; N]) -> Result<Self> {
        if !(1..=MAX_CELLS).contains(&area(&size)) {
            return Err(bad_size(input, size));
        }
        let (height, columns) = (size[N.saturating_sub(2)], size[N - 1]);
        let total = area(&size[..N - 1]);
        Ok(Rows {
            height,
            columns,
            total,
            done: 0,
            first_line: 0,
            starts_line: false,
            is_spaced: total > 1 && columns > 1,
            has_own_lines: true,
            fits_swapped: height > columns && height % columns == 0,
        })
    }

    /// The number of rows that are still to be read.
    #[inline]
    pub fn left(&self) -> usize {
        self.total - self.done
    }

    /// Moves to the first cell of the next row.
    #[inline(always)]
    pub fn begin(&mut self, input: &mut Input) -> Result<()> {
        let (was_at_start, line) = (input.cursor.at_line_start(), input.cursor.line());
        if input.cursor.skip(is_space)?.is_none() {
            return Err(input.unexpected("another row"));
        }
        self.starts_line = was_at_start || input.cursor.line() > line;
        if self.done == 0 {
            self.first_line = input.cursor.line();
        }
        Ok(())
    }

    /// Lets `take` read plain rows, which have a line each and a byte a cell, and tells whether it
    /// read any. It returns their number, and leaves all other rows, good or bad, to [`Rows::read`].
    #[inline(always)]
    pub fn read_plain(
        &mut self,
        input: &mut Input,
        take: impl FnOnce(&mut Cursor) -> usize,
    ) -> Result<bool> {
        if !self.starts_line {
            return Ok(false);
        }
        gather_row(&mut input.cursor, self.columns)?;
        let taken = take(&mut input.cursor);
        self.done += taken;
        self.is_spaced &= taken == 0;
        Ok(taken > 0)
    }

    /// Reads one row in any form. `cells` is given a column, reads the cell there, and returns 1. It
    /// may also read more of the row's cells, if they are spaced, and returns their number.
    #[inline(always)]
    pub fn read(
        &mut self,
        input: &mut Input,
        mut cells: impl FnMut(&mut Input, usize) -> Result<usize>,
    ) -> Result<()> {
        let (columns, mut found) = (self.columns, 0);
        loop {
            found += cells(input, found)?;
            let Some(after) = input.cursor.peek(0)?.map(|next| next.symbol) else { break };
            if found == columns {
                if !is_space(after) {
                    found += count_extra(&mut input.cursor)?;
                }
                break;
            }
            self.is_spaced &= is_space(after);
            if input.at_line_end()? {
                break;
            }
        }
        if found != columns {
            return Err(self.bad_row(input, found));
        }
        self.has_own_lines &= self.starts_line;
        if self.fits_swapped {
            // With the sides swapped, each line has `height` cells, which make this many rows.
            let rows_a_line = self.height / columns;
            self.fits_swapped = self.starts_line == (self.done % rows_a_line == 0);
        }
        self.done += 1;
        Ok(())
    }

    /// After the last row, refuses the two forms of spaced cells that are likely a slip.
    #[inline(always)]
    pub fn finish(&self, input: &mut Input) -> Result<()> {
        input.cursor.shrink();
        if self.is_spaced && self.has_own_lines && !input.at_line_end()? {
            return Err(input.unexpected(&format!("the end of the last row; {SWAPPED}")));
        }
        if self.is_spaced && self.fits_swapped && input.at_line_end()? {
            let Rows { height, columns, .. } = self;
            let message = format!("found lines of {height} cells, expected {columns}; {SWAPPED}");
            return Err(Error::Input { line: self.first_line, message });
        }
        Ok(())
    }

    #[cold]
    fn bad_row(&self, input: &Input, found: usize) -> Error {
        let fault = wrong_length(found, self.columns);
        let is_first_line = input.cursor.line() == self.first_line;
        let on_line = self.done * self.columns + found;
        if self.is_spaced && is_first_line && on_line == self.height && self.height > 1 {
            return input.error(format!("{fault}; {SWAPPED}"));
        }
        input.error(fault)
    }
}

/// Waits for as much text as a plain row would take, unless the line ends sooner.
#[inline]
pub fn gather_row(cursor: &mut Cursor, columns: usize) -> Result<()> {
    cursor.fill_line(columns.min(LONGEST_PLAIN_ROW) + 1)
}

pub fn wrong_length(found: usize, columns: usize) -> String {
    let over = if found == columns + MOST_EXTRA { "at least " } else { "" };
    let plural = if found == 1 { "" } else { "s" };
    format!("row has {over}{found} cell{plural}, expected {columns}")
}

/// Counts the characters by which a row runs on past its end.
#[cold]
fn count_extra(cursor: &mut Cursor) -> Result<usize> {
    let mut extra = 0;
    cursor.skip(|next| {
        extra += usize::from(!is_space(next));
        !is_space(next) && extra < MOST_EXTRA
    })?;
    Ok(extra)
}

#[cold]
fn bad_size<const N: usize>(input: &Input, size: [usize; N]) -> Error {
    let expected = if size.contains(&0) { "every side to be at least 1" } else { LIMIT };
    input.error(format!("found a grid of size {size:?}, expected {expected}"))
}
