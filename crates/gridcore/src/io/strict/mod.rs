//! The checks and messages of the cargo build, as a layer over the reader that a bundle holds.
//!
//! A `check_` method refuses what the reader would take. An `explain_` method makes a refusal that
//! the reader is about to make, with a better message. Every cell and number still comes from the
//! reader. Only two parts do more than refuse: `saved` turns a file into plain bytes before the
//! reader sees it, and `map_size` measures a map while it checks the spaces in it.

mod lines;
mod picture;
mod rows;
pub mod saved;
mod table;

use std::io;

pub use self::rows::RowLines;
use super::error::{Error, Result};
use super::input::Input;

/// The most bytes that a message quotes. A number must have fewer.
const LONGEST_WORD: usize = 64;
/// How far past its end a long row is counted. It may be endless.
const MOST_EXTRA: usize = 1_000_000;
/// How messages put the limit of `MAX_CELLS`.
const LIMIT: &str = "no more than the limit of 2^30 (1073741824) cells";

impl Input<'_> {
    /// Counts the lines that end within the next `len` bytes, which are about to be passed.
    #[inline]
    pub(super) fn count_lines(&mut self, len: usize) {
        // A count that fits in a byte lets the compiler use the widest vector code.
        let count = |part: &[u8]| part.iter().fold(0_u8, |sum, &it| sum + u8::from(it == b'\n'));
        self.line += self.unread()[..len].chunks(128).map(count).map(usize::from).sum::<usize>();
    }

    /// The line of the byte last read, or 1 at the start.
    #[inline]
    pub(super) fn last_line(&self) -> usize {
        (self.line - usize::from(self.at_line_start())).max(1)
    }

    /// An error that lies `lines` lines below the next byte.
    fn error_below(&self, lines: usize, message: impl Into<String>) -> Error {
        Error::Input { line: self.line + lines, message: message.into() }
    }

    /// Gives the line last read to an error from the solver's own `parse`.
    pub(super) fn with_line(&self, error: Error) -> Error {
        match error {
            Error::Parse(message) => self.error(message),
            other => other,
        }
    }

    /// An error that quotes the next word.
    #[cold]
    pub(super) fn unexpected(&mut self, expected: &str) -> Error {
        let found = match self.word_len(LONGEST_WORD) {
            Ok(0) => "the end of the input".into(),
            Ok(len) => {
                self.head += len;
                format!("{:?}", String::from_utf8_lossy(&self.text[self.head - len..self.head]))
            }
            Err(error) => return error,
        };
        self.error(format!("found {found}, expected {expected}"))
    }

    /// Refuses a next word that is too long for a number. It may be endless.
    pub(super) fn check_number_length<T>(&mut self) -> Result<()> {
        let is_short = self.word_len(LONGEST_WORD)? < LONGEST_WORD;
        is_short.then_some(()).ok_or_else(|| self.no_number::<T>())
    }

    pub(super) fn explain_number<T, E>(
        &mut self,
        parsed: &std::result::Result<T, E>,
    ) -> Result<()> {
        parsed.as_ref().map(drop).map_err(|_| self.no_number::<T>())
    }

    fn no_number<T>(&mut self) -> Error {
        self.unexpected(&format!("a number ({})", std::any::type_name::<T>()))
    }

    /// For a coordinate that is none of the `side` numbers from `first` on.
    pub(super) fn explain_coordinate(&self, found: usize, first: usize, side: usize) -> Result<()> {
        let last = side.saturating_add(first).saturating_sub(1);
        Err(self.error(format!("found {found}, expected a coordinate from {first} to {last}")))
    }

    pub(super) fn explain_source(&self, outcome: &io::Result<usize>) -> Result<()> {
        outcome.as_ref().map(drop).map_err(|cause| self.error_below(0, cause.to_string()))
    }

    /// For a `symbol` that is none of the `cells`, or is one of the `marks` for the second time.
    pub(super) fn explain_symbol(
        &self,
        symbol: char,
        cells: [&str; 2],
        marks: &[&str],
    ) -> Result<()> {
        Err(self.error(match marks.iter().find(|mark| mark.contains(symbol)) {
            Some(mark) => format!("found a second '{mark:.1}', expected one"),
            None => {
                format!(
                    "found {symbol:?}, expected one of \"{}{}\"",
                    cells.concat(),
                    marks.concat()
                )
            }
        }))
    }

    /// Refuses more `cells` on the last line of a grid, which would be taken for what follows it.
    pub(super) fn check_grid_end(&mut self, cells: [&str; 2]) -> Result<()> {
        if self.at_line_end()? {
            return Ok(());
        }
        match self.peek(0)? {
            Some(next) if cells.concat().as_bytes().contains(&next) => {
                Err(self.unexpected("the end of the grid"))
            }
            _ => Ok(()),
        }
    }
}

/// The message for a row of `found` cells.
fn wrong_length(found: usize, columns: usize) -> String {
    let over = if found == columns + MOST_EXTRA { "at least " } else { "" };
    let plural = if found == 1 { "" } else { "s" };
    format!("row has {over}{found} cell{plural}, expected {columns}")
}
