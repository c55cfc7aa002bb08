//! Rows of cells, which grids and tables share.

use super::error::Result;
use super::input::{is_space, Input};

/// A grid or a table that is being read.
pub trait Draft {
    /// Takes the row of `columns` cells that `text` starts with, a byte a cell, and tells whether it
    /// could. This reports no errors: any other row is read again by [`Draft::take_cell`].
    fn take_row(&mut self, text: &[u8], columns: usize) -> bool;

    /// Takes one cell of a row in any form.
    fn take_cell(&mut self, input: &mut Input, column: usize) -> Result<()>;

    /// Whether each cell is a word, and not a single character.
    #[cfg(feature = "local")]
    fn takes_words(&self) -> bool {
        false
    }
}

impl Input<'_> {
    /// Reads at least one row and at most `most`, and returns their number. Rows that have a line
    /// each and a byte a cell are taken whole. Any other is taken cell by cell.
    #[inline(never)]
    pub(super) fn next_rows(
        &mut self,
        columns: usize,
        most: usize,
        draft: &mut impl Draft,
    ) -> Result<usize> {
        self.skip(is_space)?;
        if self.unread().len() <= columns {
            self.span(columns + 1, |byte| byte != b'\n')?;
        }
        let (mut text, mut rows) = (self.unread(), 0);
        while rows < most {
            // An empty line often parts the levels.
            let row = text.strip_prefix(b"\n").unwrap_or(text);
            // A row may end in CRLF, and some generators leave a space after each.
            let Some([b'\n', rest @ ..] | [b' ' | b'\r', b'\n', rest @ ..]) = row.get(columns..)
            else {
                break;
            };
            if !draft.take_row(row, columns) {
                break;
            }
            (text, rows) = (rest, rows + 1);
        }
        self.advance(self.unread().len() - text.len());
        if rows == 0 {
            (0..columns).try_for_each(|column| draft.take_cell(self, column))?;
        }
        Ok(rows.max(1))
    }
}
