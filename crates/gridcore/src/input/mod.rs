//! Contest input, read as it arrives.
//!
//! This file holds the buffer and the white space; its neighbours read tokens, rows and pictures.

mod decode;
mod legend;
mod picture;
mod rows;
mod tokens;

use std::io::{self, ErrorKind, Read};

use self::decode::Decoder;
pub use self::legend::Legend;
pub use self::picture::Until;
pub use self::tokens::Token;
use crate::grid::bits::{low_bits, ones};
use crate::grid::layout::Layout;
use crate::grid::size::{area, LIMIT, MAX_CELLS};
use crate::simd::{with_lanes, Lanes, BLOCK};
use crate::{memory, Error, Grid, Picture, Result, Table};

/// How many bytes to ask the source for at a time.
const PIECE: usize = 1 << 16;

/// A problem's input. Whatever does not fit is an [`Error`] that names its line.
///
/// | To read | Use |
/// | --- | --- |
/// | numbers, words, single characters | [`read`](Self::read) |
/// | values joined by commas | [`split`](Self::split) |
/// | coordinates counted from 0 or 1 | [`cell`](Self::cell) |
/// | walls, open cells and a few marks | [`grid`](Self::grid) |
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
    decoder: Decoder<'a>,
    /// The unread text is `buffer[head..tail]`. The last byte read stays before it, and a block
    /// of slack after it.
    buffer: Vec<u8>,
    head: usize,
    tail: usize,
    line: usize,
    /// Where the rows of the last picture start. Kept here so that pictures share one allocation.
    starts: Vec<usize>,
    /// A line that is known to hold text, so that the empty ones before it are looked past once.
    text_line: usize,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'a) -> Self {
        Input {
            decoder: Decoder::new(Box::new(source)),
            buffer: vec![b'\n'; 1 + BLOCK],
            head: 1,
            tail: 1,
            line: 1,
            starts: Vec::new(),
            text_line: 0,
        }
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
    pub fn has_more(&mut self) -> Result<bool> {
        let mut ahead = 0;
        while let Some((next, len)) = self.char_at(ahead)? {
            ahead += len;
            if next == '\n' {
                self.head += ahead;
                self.line += 1;
                ahead = 0;
            } else if !is_blank(next) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Refuses any text that is left. Without this call, [`run`](crate::run) only warns of it.
    pub fn end(&mut self) -> Result<()> {
        match self.has_more()? {
            true => Err(self.unexpected("the end of the input")),
            false => Ok(()),
        }
    }

    /// An error at the line last read, for a rule that only the solver knows.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Error {
        let line = self.line - usize::from(self.at_line_start() && self.line > 1);
        Error::Input { line, message: message.into() }
    }

    /// An error that quotes the next word.
    #[cold]
    fn unexpected(&mut self, expected: &str) -> Error {
        self.word(40).map_or_else(|error| error, |word| self.mismatch(&word, expected))
    }

    /// An error that quotes the word just read.
    #[cold]
    fn mismatch(&self, word: &str, expected: &str) -> Error {
        self.error(match word {
            "" => format!("found the end of the input, expected {expected}"),
            _ => format!("found {word:?}, expected {expected}"),
        })
    }

    fn at_line_start(&self) -> bool {
        matches!(self.buffer[self.head - 1], b'\n' | b'\r')
    }

    /// Moves to the start of a line, over nothing but blanks.
    fn finish_line(&mut self) -> Result<()> {
        if !self.at_line_start() {
            self.skip(is_blank)?;
            self.skip_line_end()?;
        }
        Ok(())
    }

    fn skip_line_end(&mut self) -> Result<()> {
        let Some(('\n', len)) = self.char_at(0)? else {
            return Err(self.unexpected("the end of the line"));
        };
        self.head += len;
        self.line += 1;
        Ok(())
    }

    /// Skips the characters that pass `test`, and returns the next without taking it.
    #[inline(always)]
    fn skip(&mut self, mut test: impl FnMut(char) -> bool) -> Result<Option<char>> {
        while let Some((next, len)) = self.char_at(0)? {
            if !test(next) {
                return Ok(Some(next));
            }
            self.head += len;
            self.line += usize::from(next == '\n');
        }
        Ok(None)
    }

    /// The character that starts `ahead` bytes from here, and its length.
    #[inline(always)]
    fn char_at(&mut self, ahead: usize) -> Result<Option<(char, usize)>> {
        match self.buffer[self.head + ahead] {
            byte @ (b'\n' | b' '..=b'~') if self.head + ahead < self.tail => {
                Ok(Some((byte.into(), 1)))
            }
            _ => self.any_char_at(ahead),
        }
    }

    #[cold]
    fn any_char_at(&mut self, ahead: usize) -> Result<Option<(char, usize)>> {
        if self.fill_to(ahead + 1)? && matches!(self.unread()[ahead], b'\r' | 0x80..) {
            self.fill_to(ahead + 4)?;
        }
        Ok(first_char(&self.unread()[ahead..]))
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.head..self.tail]
    }

    /// Reads on until `len` bytes are unread, and tells whether the input had that many.
    fn fill_to(&mut self, len: usize) -> Result<bool> {
        while self.tail - self.head < len {
            if self.head > 1 {
                self.buffer.copy_within(self.head - 1..self.tail, 0);
                self.tail -= self.head - 1;
                self.head = 1;
            }
            memory::grow(&mut self.buffer, self.tail + PIECE + BLOCK, 0);
            match self.decoder.decode(&mut self.buffer[self.tail..][..PIECE]) {
                Ok(0) => return Ok(false),
                Ok(got) => self.tail += got,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => {
                    return Err(Error::Input { line: self.line, message: cause.to_string() })
                }
            }
        }
        Ok(true)
    }
}

/// The first character and its length. Every line end is an LF, and a byte that starts no UTF-8
/// character is read as Latin-1.
fn first_char(text: &[u8]) -> Option<(char, usize)> {
    let lead = *text.first()?;
    let len = (lead.leading_ones() as usize).clamp(1, text.len());
    Some(match std::str::from_utf8(&text[..len]) {
        Ok("\r") => ('\n', 1 + usize::from(text.get(1) == Some(&b'\n'))),
        Ok(valid) => (valid.chars().next()?, len),
        Err(_) => (lead.into(), 1),
    })
}

fn is_blank(next: char) -> bool {
    matches!(next, ' ' | '\t' | '\u{a0}')
}

fn is_space(next: char) -> bool {
    next == '\n' || is_blank(next)
}
