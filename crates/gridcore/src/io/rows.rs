//! The rules for rows of cells, which grids and tables share.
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

use super::error::{Error, Result};
use super::input::{is_space, Input};
use crate::grid::size::{area, MAX_CELLS};

const OWN_LINES: &str = "expected each row on a line of its own";

/// A grid or a table that is being read.
pub trait Draft {
    /// Takes the row of `columns` cells that `text` starts with, a byte a cell, and tells whether it
    /// could. This reports no errors: any other row is read again by [`Draft::take_cell`].
    fn take_row(&mut self, text: &[u8], columns: usize) -> bool;

    /// Takes one cell of a row in any form.
    fn take_cell(&mut self, input: &mut Input, column: usize) -> Result<()>;
}

impl Input<'_> {
    /// Checks a size that the input gave.
    pub(super) fn check_size(&self, size: &[usize]) -> Result<()> {
        if (1..=MAX_CELLS).contains(&area(size)) {
            return Ok(());
        }
        #[cfg(feature = "local")]
        self.explain_size(size)?;
        Err(self.error("expected a size of 1 to 2^30 cells"))
    }

    /// Reads all the rows of a checked size into `draft`.
    #[inline]
    pub(super) fn rows(&mut self, size: &[usize], draft: &mut impl Draft) -> Result<()> {
        let (height, columns) = (size[size.len().saturating_sub(2)], size[size.len() - 1]);
        let total = area(&size[..size.len() - 1]);
        // How many rows have been read, how many of them started a line, and where the first lay.
        let (mut done, mut lines, mut first_line, mut shares_header) = (0, 0, 0, false);
        let mut is_spaced = total > 1 && columns > 1;
        let mut fits_swapped = height > columns && height % columns == 0;
        while done < total {
            let last_line = self.last_line();
            self.skip(is_space)?.ok_or_else(|| self.unexpected("another row"))?;
            let starts_line = self.line > last_line;
            if done == 0 {
                (first_line, shares_header) = (self.line, !starts_line);
            }
            if starts_line {
                let taken = self.plain_rows(columns, total - done, draft)?;
                if taken > 0 {
                    (done, lines, is_spaced) = (done + taken, lines + taken, false);
                    continue;
                }
            }
            let found = self.any_row(columns, &mut is_spaced, draft)?;
            if found < columns || !self.peek(0)?.map_or(true, is_space) {
                #[cfg(feature = "local")]
                self.explain_row(
                    [height, columns],
                    found,
                    (is_spaced && self.line == first_line).then_some(done * columns),
                )?;
                return Err(self.error(format!("expected a row of {columns} cells")));
            }
            // With the sides swapped, a line has `height` cells.
            fits_swapped &= starts_line == (done * columns % height == 0);
            (done, lines) = (done + 1, lines + usize::from(starts_line));
        }

        if !(self.at_line_start() || self.at_line_end()?) {
            if is_spaced && lines == total {
                #[cfg(feature = "local")]
                self.explain_surplus()?;
                return Err(self.error(OWN_LINES));
            }
        } else if is_spaced && fits_swapped || shares_header && total > 1 && lines == total - 1 {
            #[cfg(feature = "local")]
            super::explain::explain_lines(
                [height, columns],
                first_line,
                is_spaced && fits_swapped,
            )?;
            return Err(Error::Input { line: first_line, message: OWN_LINES.into() });
        }
        Ok(())
    }

    /// Reads up to `most` rows that have a line each and a byte a cell, and returns their number.
    #[inline(never)]
    fn plain_rows(&mut self, columns: usize, most: usize, draft: &mut impl Draft) -> Result<usize> {
        if self.unread().len() <= columns {
            self.span(columns + 1, |byte| byte != b'\n')?;
        }
        let (mut text, mut rows, mut lines) = (self.unread(), 0, 0);
        while rows < most {
            // A row may end in CRLF, and some generators leave a space after each.
            let ([b'\n', after @ ..] | [b' ' | b'\r', b'\n', after @ ..]) =
                text.get(columns..).unwrap_or(&[])
            else {
                break;
            };
            if !draft.take_row(text, columns) {
                break;
            }
            (text, rows, lines) = (after, rows + 1, lines + 1);
            // An empty line often parts the levels.
            if let ([b'\n', after @ ..], true) = (text, rows < most) {
                (text, lines) = (after, lines + 1);
            }
        }
        self.advance(self.unread().len() - text.len(), lines);
        Ok(rows)
    }

    /// Reads one row in any form, up to `columns` cells, and returns how many it took.
    #[inline(never)]
    fn any_row(
        &mut self,
        columns: usize,
        is_spaced: &mut bool,
        draft: &mut impl Draft,
    ) -> Result<usize> {
        for column in 0..columns {
            if let ([b' ', b'!'..=b'~', ..], 1..) = (self.unread(), column) {
                self.advance(1, 0);
            } else if column > 0 {
                *is_spaced &= self.peek(0)?.is_some_and(is_space);
                if self.at_line_end()? {
                    return Ok(column);
                }
            }
            draft.take_cell(self, column)?;
        }
        Ok(columns)
    }
}
