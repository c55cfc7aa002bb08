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

use super::{wrong_length, LIMIT, LONGEST_WORD, MOST_EXTRA};
use crate::grid::size::{area, MAX_CELLS};
use crate::io::error::{Error, Result};
use crate::io::input::{is_space, Input};
use crate::io::rows::Draft;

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

    /// Reads all the rows of a checked size into `draft`.
    #[inline]
    pub(in crate::io) fn read_rows(
        &mut self,
        size: &[usize],
        draft: &mut impl Draft,
    ) -> Result<()> {
        let (height, columns) = (size[size.len().saturating_sub(2)], size[size.len() - 1]);
        let total = area(&size[..size.len() - 1]);
        let shares_header = !self.find_row()?;
        let (first_line, is_spaced) = (self.line, total > 1 && columns > 1);
        let mut hint = if draft.takes_words() { self.hint_for_words(columns)? } else { "" };
        let mut rows = Checked { draft, height, columns, first_line, is_spaced, done: 0 };
        let mut fits_swapped = height > columns && height % columns == 0;
        // How many of the rows that have been read started a line.
        let mut lines = 0;
        while rows.done < total {
            let starts_line = if rows.done == 0 { !shares_header } else { self.find_row()? };
            let taken = self.next_rows(columns, total - rows.done, &mut rows);
            let taken = taken.map_err(|error| with_hint(error, hint))?;
            // With the sides swapped, a line has `height` cells.
            fits_swapped = fits_swapped && starts_line == (rows.done * columns % height == 0);
            rows.done += taken;
            lines += taken - usize::from(!starts_line);
            hint = "";
        }

        let message = if !(self.at_line_start() || self.at_line_end()?) {
            if rows.is_spaced && lines == total {
                return Err(self.unexpected(&format!("the end of the last row; {SWAPPED}")));
            }
            return Ok(());
        } else if rows.is_spaced && fits_swapped {
            format!("found lines of {height} cells, expected {columns}; {SWAPPED}")
        } else if shares_header && total > 1 && lines == total - 1 {
            "found more on the header's line, expected the first row on a line of its own".into()
        } else {
            return Ok(());
        };
        Err(Error::Input { line: first_line, message })
    }

    /// Moves to the next row, and tells whether it starts a line.
    #[inline]
    fn find_row(&mut self) -> Result<bool> {
        let (was_at_line_start, line) = (self.at_line_start(), self.line);
        self.skip(is_space)?.ok_or_else(|| self.unexpected("another row"))?;
        Ok(was_at_line_start || self.line > line)
    }

    /// What to suggest if the next row, which should be words, is refused.
    fn hint_for_words(&mut self, columns: usize) -> Result<&'static str> {
        let len = self.word_len(LONGEST_WORD)?;
        let (word, rest) = self.unread().split_at(len);
        let is_whole_row = len == columns.min(LONGEST_WORD) && !rest.starts_with(b" ");
        Ok(match word.iter().all(u8::is_ascii_digit) {
            true if is_whole_row && columns > 1 => "; read rows of single digits with `digits`",
            false if is_whole_row || len == 1 => "; read rows of characters as a table of `char`",
            _ => "",
        })
    }
}

fn with_hint(mut error: Error, hint: &str) -> Error {
    if let Error::Input { message, .. } = &mut error {
        *message += hint;
    }
    error
}

/// A draft that refuses a row of another length.
struct Checked<'a, D> {
    draft: &'a mut D,
    /// The rows of one level.
    height: usize,
    columns: usize,
    first_line: usize,
    /// Whether blanks have stood between every two cells so far.
    is_spaced: bool,
    /// How many rows have been read.
    done: usize,
}

impl<D: Draft> Draft for Checked<'_, D> {
    #[inline(always)]
    fn take_row(&mut self, text: &[u8], columns: usize) -> bool {
        let is_taken = self.draft.take_row(text, columns);
        self.is_spaced &= !is_taken;
        is_taken
    }

    #[inline(always)]
    fn take_cell(&mut self, input: &mut Input, column: usize) -> Result<()> {
        if let ([b' ', b'!'..=b'~', ..], 1..) = (input.unread(), column) {
            input.head += 1;
        } else if column > 0 {
            self.is_spaced &= input.peek(0)?.is_some_and(is_space);
            if input.at_line_end()? {
                return self.refuse_row(input, column);
            }
        }
        self.draft.take_cell(input, column)?;
        if column + 1 == self.columns && !input.peek(0)?.map_or(true, is_space) {
            return self.refuse_row(input, self.columns);
        }
        Ok(())
    }
}

impl<D> Checked<'_, D> {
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
