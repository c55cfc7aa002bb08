//! What the desk says about input that is refused. Nobody reads a message on a judge, so a bundle
//! refuses the same input in fewer words. Nothing here decides what is refused.

use super::error::{Error, Result};
use super::input::{is_space, Input, LONGEST_WORD};
use super::legend::Legend;
use crate::grid::size::{area, LIMIT};

/// How far past its end a long row is counted. It may be endless.
const MOST_EXTRA: usize = 1_000_000;
const SWAPPED: &str = "the sides may be swapped";

impl Input<'_> {
    pub(super) fn explain_word(&mut self, expected: &str) -> Error {
        let found = match self.word(LONGEST_WORD) {
            Ok([]) => "the end of the input".into(),
            Ok(word) => format!("{:?}", String::from_utf8_lossy(word)),
            Err(error) => return error,
        };
        self.error(format!("found {found}, expected {expected}"))
    }

    pub(super) fn explain_size(&self, size: &[usize]) -> Result<()> {
        let expected = if area(size) == 0 { "every side to be at least 1" } else { LIMIT };
        Err(self.error(format!("found a grid of size {size:?}, expected {expected}")))
    }

    pub(super) fn explain_symbol<const MARKS: usize>(
        &self,
        symbol: char,
        Legend { open, wall, marks }: &Legend<MARKS>,
    ) -> Result<()> {
        Err(self.error(match marks.iter().find(|mark| mark.contains(symbol)) {
            Some(mark) => format!("found a second '{mark:.1}', expected one"),
            None => format!("found {symbol:?}, expected one of \"{open}{wall}{}\"", marks.concat()),
        }))
    }

    /// For a row of which `found` cells have been read. If its cells are spaced and it lies on the
    /// first line, `before` is the number of cells that come before it there.
    pub(super) fn explain_row(
        &mut self,
        [height, columns]: [usize; 2],
        found: usize,
        before: Option<usize>,
    ) -> Result<()> {
        let extra = self.span(MOST_EXTRA, |byte| !is_space(byte))?;
        let found = found + String::from_utf8_lossy(&self.unread()[..extra]).chars().count();
        let mut message = wrong_length(found, columns);
        if before.is_some_and(|before| before + found == height) && height > 1 {
            message += &format!("; {SWAPPED}");
        }
        Err(self.error(message))
    }

    /// For more text after the last of spaced rows that have a line each.
    pub(super) fn explain_surplus(&mut self) -> Result<()> {
        Err(self.unexpected(&format!("the end of the last row; {SWAPPED}")))
    }
}

/// For rows from `line` on, whose sides look swapped, or else whose first ends the header's line.
pub fn explain_lines([height, columns]: [usize; 2], line: usize, is_swapped: bool) -> Result<()> {
    let message = if is_swapped {
        format!("found lines of {height} cells, expected {columns}; {SWAPPED}")
    } else {
        "found more on the header's line, expected the first row on a line of its own".into()
    };
    Err(Error::Input { line, message })
}

pub fn wrong_length(found: usize, columns: usize) -> String {
    let over = if found == columns + MOST_EXTRA { "at least " } else { "" };
    let plural = if found == 1 { "" } else { "s" };
    format!("row has {over}{found} cell{plural}, expected {columns}")
}
