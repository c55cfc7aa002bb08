//! Contest input, read as it arrives.
//!
//! `decode` makes plain text of the bytes, and `cursor` holds it. On top of those, each form of
//! input has a file: `tokens`, `legend` for grids, `table` and `picture`. Grids and tables share
//! the rules in `rows`. This file has the white space and the messages.

mod cursor;
mod decode;
mod legend;
mod line_ends;
mod picture;
mod rows;
mod table;
mod tokens;

use std::fmt;
use std::io::Read;

use self::cursor::{is_blank, Cursor};
pub use self::legend::Legend;
pub use self::picture::Until;
pub use self::tokens::Token;
use crate::error::{Error, Result};

/// About how many bytes of an unexpected word are read for its message. It may be endless.
const QUOTED_BYTES: usize = 40;
/// The most characters that a message quotes of a word that has been read whole.
const LONGEST_QUOTE: usize = 64;

/// A problem's input. Whatever does not fit is an [`Error`] that names its line, and so is
/// a source that cannot be read. No method waits for more bytes than it needs.
///
/// | To read | Use |
/// | --- | --- |
/// | numbers, words, single characters, and arrays or tuples of them | [`read`](Self::read) |
/// | values joined by commas | [`split`](Self::split) |
/// | coordinates counted from 0 or 1 | [`cell`](Self::cell) |
/// | walls, open cells and a few marks | [`grid`](Self::grid), [`plain_grid`](Self::plain_grid) |
/// | characters or numbers to keep | [`table`](Self::table), [`digits`](Self::digits) |
/// | any of those, with no size given | [`size_ahead`](Self::size_ahead) first |
/// | lines in which spaces are cells | [`picture`](Self::picture) |
/// | cases up to the end of the file | [`has_more`](Self::has_more) |
///
/// ```
/// let mut input = gridcore::Input::new("2\r\nleft 7\r\nx\r\n".as_bytes());
/// assert_eq!(input.read::<usize>()?, 2);
/// assert_eq!(input.read::<String>()?, "left");
/// assert_eq!(input.read::<i32>()?, 7);
/// let error = input.read::<i32>().unwrap_err();
/// assert_eq!(error.to_string(), r#"line 3: found "x", expected a number (i32)"#);
/// # Ok::<(), gridcore::Error>(())
/// ```
pub struct Input<'a> {
    cursor: Cursor<'a>,
    /// Where the rows of the last picture start. Kept here so that pictures share one allocation.
    row_starts: Vec<usize>,
    /// A line that is known to hold text, so that the empty ones before it are looked past once.
    text_line: usize,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    #[must_use]
    pub fn new(source: impl Read + 'a) -> Self {
        Input { cursor: Cursor::new(Box::new(source)), row_starts: Vec::new(), text_line: 0 }
    }

    /// Skips blank lines, and tells whether any text is left.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("1 2\n3\n\n".as_bytes());
    /// let mut sum = 0;
    /// while input.has_more()? {
    ///     sum += input.read::<u32>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the source cannot be read.
    #[inline]
    pub fn has_more(&mut self) -> Result<bool> {
        // The blanks before the text stay unread, since in a picture they are cells.
        let mut ahead = 0;
        while let Some(next) = self.cursor.peek(ahead)? {
            ahead += next.len;
            if next.symbol == '\n' {
                self.cursor.advance(ahead, 1);
                ahead = 0;
            } else if !is_blank(next.symbol) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Refuses any text that is left. Without this call, [`run`](crate::run) only warns of it.
    ///
    /// # Errors
    ///
    /// If anything but white space is left.
    pub fn end(&mut self) -> Result<()> {
        if self.has_more()? {
            return Err(self.unexpected("the end of the input"));
        }
        Ok(())
    }

    /// An error at the line last read, for a rule that only the solver knows.
    #[cold]
    #[must_use]
    pub fn error(&self, message: impl Into<String>) -> Error {
        let line = self.cursor.line() - usize::from(self.cursor.at_line_start());
        Error::Input { line: line.max(1), message: message.into() }
    }

    /// An error that quotes the next word.
    #[cold]
    fn unexpected(&mut self, expected: &str) -> Error {
        match self.word(QUOTED_BYTES) {
            Ok(word) => self.mismatch(&word, expected),
            Err(error) => error,
        }
    }

    /// An error that quotes the word just read.
    #[cold]
    fn mismatch(&self, word: &str, expected: &str) -> Error {
        let quote: String = word.chars().take(LONGEST_QUOTE).collect();
        self.error(match word {
            "" => format!("found the end of the input, expected {expected}"),
            _ => format!("found {quote:?}, expected {expected}"),
        })
    }

    /// Skips blanks, and tells whether the line ends there.
    #[inline(always)]
    fn at_line_end(&mut self) -> Result<bool> {
        Ok(self.cursor.skip(is_blank)?.map_or(true, |next| next.symbol == '\n'))
    }

    /// Moves to the start of a line, over nothing but blanks.
    #[inline]
    fn finish_line(&mut self) -> Result<()> {
        if self.cursor.at_line_start() {
            return Ok(());
        }
        self.skip_line_end()
    }

    /// Moves past the end of this line, over nothing but blanks.
    fn skip_line_end(&mut self) -> Result<()> {
        if !self.cursor.skip(is_blank)?.is_some_and(|next| next.symbol == '\n') {
            return Err(self.unexpected("the end of the line"));
        }
        self.cursor.advance(1, 1);
        Ok(())
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Input").field("line", &self.cursor.line()).finish_non_exhaustive()
    }
}
