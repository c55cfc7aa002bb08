//! The rules for how the rows of a grid or a table lie on their lines.
//!
//! Blanks may stand between cells, and several rows may share a line. But a row never spans lines
//! and ends in white space, so a short or long row is an error and never a shifted grid.
//!
//! Three forms are far more likely a slip than a folded text, and are refused:
//!
//! ```text
//! 4 2        lines that fit the     2 2      more after the last    2 2 10   a first row that ends
//! a b c d    size with its sides    a b      of rows that have      12       the header's line,
//! e f g h    swapped                c d e    a line each            34       before a line a row
//! ```

use super::{wrong_length, LIMIT, MOST_EXTRA};
use crate::grid::size::{area, MAX_CELLS};
use crate::io::error::{Error, Result};
use crate::io::input::{is_space, Input};

const SWAPPED: &str = "the sides may be swapped";

impl Input<'_> {
    pub(in crate::io) fn check_size(&self, size: &[usize]) -> Result<()> {
        let expected = match area(size) {
            0 => "every side to be at least 1",
            1..=MAX_CELLS => return Ok(()),
            _ => LIMIT,
        };
        Err(self.error(format!("found a grid of size {size:?}, expected {expected}")))
    }

    /// Moves to the next row, and tells whether it starts a line.
    #[inline(always)]
    fn find_row(&mut self) -> Result<bool> {
        let (was_at_line_start, line) = (self.at_line_start(), self.line);
        self.skip(is_space)?.ok_or_else(|| self.unexpected("another row"))?;
        Ok(was_at_line_start || self.line > line)
    }
}

/// How the rows that have been read so far lie on their lines.
pub struct RowLines {
    /// The rows of one level, and of all levels.
    height: usize,
    total: usize,
    columns: usize,
    /// How many rows have been read.
    done: usize,
    /// How many rows have started a line.
    lines: usize,
    first_line: usize,
    shares_header: bool,
    /// Whether blanks have stood between every two cells of a row.
    is_spaced: bool,
    /// Whether each line of spaced cells has had `height` of them.
    fits_swapped: bool,
}

impl RowLines {
    /// Moves to the first row of a checked size.
    #[inline]
    pub fn start(input: &mut Input, size: &[usize]) -> Result<Self> {
        let (height, columns) = (size[size.len().saturating_sub(2)], size[size.len() - 1]);
        let (total, starts_line) = (area(&size[..size.len() - 1]), input.find_row()?);
        Ok(RowLines {
            height,
            total,
            columns,
            done: 0,
            lines: starts_line.into(),
            first_line: input.line,
            shares_header: !starts_line,
            is_spaced: total > 1 && columns > 1,
            fits_swapped: starts_line && height > columns && height % columns == 0,
        })
    }

    /// Checks what follows the `taken` cells that were just read, which end before `column`.
    #[inline(always)]
    pub fn check_gap(&mut self, input: &mut Input, taken: usize, column: usize) -> Result<()> {
        self.is_spaced &= taken == 1;
        let next = input.peek(0)?;
        if column < self.columns {
            self.is_spaced &= next.is_some_and(is_space);
            return if input.at_line_end()? { self.refuse_row(input, column) } else { Ok(()) };
        }
        if !next.map_or(true, is_space) {
            return self.refuse_row(input, column);
        }
        self.done += 1;
        if self.done < self.total {
            let starts_line = input.find_row()?;
            self.lines += usize::from(starts_line);
            if self.is_spaced && self.fits_swapped {
                self.fits_swapped = starts_line == (self.done * self.columns % self.height == 0);
            }
        }
        Ok(())
    }

    /// Refuses the three forms, once all the rows have been read.
    pub fn check_end(&self, input: &mut Input) -> Result<()> {
        let RowLines { height, total, columns, lines, .. } = *self;
        let message = if !input.at_line_end()? {
            if self.is_spaced && lines == total {
                return Err(input.unexpected(&format!("the end of the last row; {SWAPPED}")));
            }
            return Ok(());
        } else if self.is_spaced && self.fits_swapped {
            format!("found lines of {height} cells, expected {columns}; {SWAPPED}")
        } else if self.shares_header && total > 1 && lines == total - 1 {
            "found more on the header's line, expected the first row on a line of its own".into()
        } else {
            return Ok(());
        };
        Err(Error::Input { line: self.first_line, message })
    }

    /// For a row that ends too soon or too late, of which `taken` cells have been read.
    #[cold]
    fn refuse_row(&self, input: &mut Input, taken: usize) -> Result<()> {
        let extra = input.span(MOST_EXTRA, |byte| !is_space(byte))?;
        let found = taken + String::from_utf8_lossy(&input.unread()[..extra]).chars().count();
        let mut message = wrong_length(found, self.columns);
        let is_first_line = self.is_spaced && input.line == self.first_line;
        if is_first_line && self.done * self.columns + found == self.height && self.height > 1 {
            message += &format!("; {SWAPPED}");
        }
        Err(input.error(message))
    }
}
