//! The rules for the lines of a picture.

use std::str;

use super::LIMIT;
use crate::grid::size::{area, MAX_CELLS};
use crate::io::error::Result;
use crate::io::input::Input;

impl Input<'_> {
    /// Refuses a picture that passes the limit with `line`, which is the last of its `rows` so far.
    /// `width` keeps the most characters in a row.
    #[inline]
    pub(in crate::io) fn check_picture_size(
        &self,
        line: &[u8],
        rows: usize,
        width: &mut usize,
    ) -> Result<()> {
        // A line has no more characters than bytes, so most lines need no count.
        if line.len() - 1 > *width {
            let count = str::from_utf8(line).map_or(line.len(), |it| it.chars().count());
            *width = (*width).max(count - 1 - usize::from(line.ends_with(b"\r\n")));
        }
        if area(&[rows, (*width).max(1)]) > MAX_CELLS {
            let message = format!("found {rows} lines of up to {width} cells, expected {LIMIT}");
            return Err(self.error_below(rows - 1, message));
        }
        Ok(())
    }

    /// Refuses, in the next `len` bytes, what would shift the columns of a picture's `rows`, or shows
    /// a file that was saved in a form that is not read.
    pub(in crate::io) fn check_picture_bytes(&self, len: usize, rows: usize) -> Result<()> {
        let mut row = 0;
        for &byte in &self.unread()[..len] {
            let message = match byte {
                b'\t' if row < rows => "found a tab, whose width is unknown, expected spaces",
                0 => "found a NUL, as in UTF-16 with no byte-order mark, expected plain text",
                _ => {
                    row += usize::from(byte == b'\n');
                    continue;
                }
            };
            return Err(self.error_below(row, message));
        }
        Ok(())
    }
}
