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
use crate::grid::size::{area, LIMIT, MAX_CELLS};

/// How far past its end a long row is counted for the message. It may be endless.
const MOST_EXTRA: usize = 1_000_000;
const SWAPPED: &str = "the sides may be swapped";

/// A grid or a table that is being read.
pub trait Draft {
    /// Takes the row that `text` starts with, a byte a cell, and tells whether it could. This
    /// reports no errors: any other row is read again by [`Draft::take_cell`].
    fn take_row(&mut self, text: &[u8]) -> bool;

    /// Takes one cell of a row in any form.
    fn take_cell(&mut self, input: &mut Input, column: usize) -> Result<()>;
}

impl Input<'_> {
    /// Checks a size that the input gave.
    pub(super) fn check_size(&self, size: &[usize]) -> Result<()> {
        let expected = match area(size) {
            0 => "every side to be at least 1",
            1..=MAX_CELLS => return Ok(()),
            _ => LIMIT,
        };
        Err(self.error(format!("found a grid of size {size:?}, expected {expected}")))
    }

    /// Reads all the rows of a checked size into `draft`.
    #[inline]
    pub(super) fn rows<const N: usize>(
        &mut self,
        size: [usize; N],
        draft: &mut impl Draft,
    ) -> Result<()> {
        let (height, columns, total) =
            (size[N.saturating_sub(2)], size[N - 1], area(&size[..N - 1]));
        // How many rows have been read, how many of them started a line, and where the first lay.
        let (mut done, mut lines, mut first_line, mut shares_header) = (0, 0, 0, false);
        let mut is_spaced = total > 1 && columns > 1;
        let mut fits_swapped = height > columns && height % columns == 0;
        while done < total {
            let (was_at_start, line) = (self.at_line_start(), self.line);
            self.skip(is_space)?.ok_or_else(|| self.unexpected("another row"))?;
            let starts_line = was_at_start || self.line > line;
            if done == 0 {
                (first_line, shares_header) = (self.line, !starts_line);
            }
            let mut taken =
                if starts_line { self.plain_rows(columns, total - done, draft)? } else { 0 };
            is_spaced &= taken == 0;
            if taken == 0 {
                let found = self.any_row(columns, &mut is_spaced, draft)?;
                if found != columns {
                    let message = wrong_length(found, columns);
                    #[cfg(feature = "local")]
                    if is_spaced
                        && self.line == first_line
                        && done * columns + found == height
                        && height > 1
                    {
                        return Err(self.error(format!("{message}; {SWAPPED}")));
                    }
                    return Err(self.error(message));
                }
                // With the sides swapped, a line has `height` cells.
                fits_swapped &= starts_line == (done * columns % height == 0);
                taken = 1;
            }
            done += taken;
            lines += if starts_line { taken } else { 0 };
        }

        let ends_line = self.at_line_start() || self.at_line_end()?;
        let message = if is_spaced && lines == total && !ends_line {
            return Err(self.unexpected(&format!("the end of the last row; {SWAPPED}")));
        } else if is_spaced && fits_swapped && ends_line {
            format!("found lines of {height} cells, expected {columns}; {SWAPPED}")
        } else if shares_header && total > 1 && lines == total - 1 && ends_line {
            "found more on the header's line, expected the first row on a line of its own".into()
        } else {
            return Ok(());
        };
        Err(Error::Input { line: first_line, message })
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
            if !draft.take_row(text) {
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

    /// Reads one row in any form, and returns how many cells it has.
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
        let extra = self.span(MOST_EXTRA, |byte| !is_space(byte))?;
        Ok(columns + String::from_utf8_lossy(&self.unread()[..extra]).chars().count())
    }
}

pub fn wrong_length(found: usize, columns: usize) -> String {
    let over = if found == columns + MOST_EXTRA { "at least " } else { "" };
    let plural = if found == 1 { "" } else { "s" };
    format!("row has {over}{found} cell{plural}, expected {columns}")
}
