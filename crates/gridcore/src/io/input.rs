//! The text that has arrived, and the place that reading has reached.
//!
//! The source is asked for more only when a byte past the text is needed, since on a pipe that
//! waits. The CR of a CRLF is a blank, and so is the Ctrl-Z that closes some files.

use std::fmt;
use std::io::Read;

use super::error::{Error, Result};

/// The most bytes to ask the source for at a time.
const PIECE: usize = 1 << 16;
pub const CTRL_Z: u8 = 0x1a;
pub const LONE_CR: &str = "found a lone CR, expected LF or CRLF";
/// The most bytes that a message quotes. A number must have fewer.
pub const LONGEST_WORD: usize = 64;

/// A problem's input. Whatever does not fit is an [`Error`] that names its line, and so is
/// a source that cannot be read. No method waits for more bytes than it needs.
///
/// | To read | Use |
/// | --- | --- |
/// | numbers, words, single characters, and arrays or tuples of them | [`read`](Self::read) |
/// | a number of such values | [`list`](Self::list) |
/// | values joined by commas | [`split`](Self::split) |
/// | all the integers in a line of text | [`line_integers`](Self::line_integers) |
/// | coordinates counted from 0 or 1 | [`cell`](Self::cell) |
/// | walls, open cells and a few marks | [`grid`](Self::grid), [`plain_grid`](Self::plain_grid) |
/// | characters or numbers to keep | [`table`](Self::table), [`digits`](Self::digits) |
/// | rows with no size given | [`map`](Self::map), or [`size_ahead`](Self::size_ahead) first |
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
    source: Box<dyn Read + 'a>,
    /// The byte before `head` is always kept, to tell whether a line starts there.
    pub(super) text: Vec<u8>,
    pub(super) head: usize,
    /// The line of `head`, counted from 1.
    pub(super) line: usize,
    /// A line that is known to hold text, so that the empty ones before it are looked past once.
    pub(super) text_line: usize,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    #[must_use]
    pub fn new(source: impl Read + 'a) -> Self {
        #[cfg(feature = "local")]
        let source = super::saved::Saved::new(source);
        Input { source: Box::new(source), text: vec![b'\n'], head: 1, line: 1, text_line: 0 }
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
        loop {
            // The blanks before the text stay unread, since in a picture they are cells.
            let blanks = self.span(usize::MAX, is_blank)?;
            match self.peek(blanks)? {
                Some(b'\n') => self.advance(blanks + 1, 1),
                next => return Ok(next.is_some()),
            }
        }
    }

    /// Refuses any text that is left. Without this call, [`run`](crate::run) only warns of it.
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
        Error::Input { line: self.last_line().max(1), message: message.into() }
    }

    /// An error at the next word, which the desk quotes.
    #[cold]
    pub(super) fn unexpected(&mut self, expected: &str) -> Error {
        #[cfg(feature = "local")]
        return self.explain_word(expected);
        #[cfg(not(feature = "local"))]
        self.word(1).err().unwrap_or_else(|| self.error(format!("expected {expected}")))
    }

    /// The line of the byte last read.
    #[inline]
    pub(super) fn last_line(&self) -> usize {
        self.line - usize::from(self.at_line_start())
    }

    #[inline]
    pub(super) fn at_line_start(&self) -> bool {
        self.text[self.head - 1] == b'\n'
    }

    /// The text that has arrived and is still to be read.
    #[inline]
    pub(super) fn unread(&self) -> &[u8] {
        &self.text[self.head..]
    }

    /// Moves past `len` bytes, which hold `lines` line ends.
    #[inline]
    pub(super) fn advance(&mut self, len: usize, lines: usize) {
        self.head += len;
        self.line += lines;
    }

    /// The byte that lies `ahead` bytes from here, or `None` at the end of the input.
    #[inline]
    pub(super) fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        loop {
            match self.text.get(self.head + ahead).copied() {
                None if self.read_more()? => {}
                byte => return Ok(byte),
            }
        }
    }

    /// How many bytes in a row pass `test`, but no more than `most`.
    #[inline]
    pub(super) fn span(&mut self, most: usize, test: impl Fn(u8) -> bool) -> Result<usize> {
        let mut len = 0;
        while len < most && self.peek(len)?.is_some_and(&test) {
            len += 1;
        }
        Ok(len)
    }

    /// Moves past the bytes that pass `test`, and returns the next without taking it.
    #[inline(always)]
    pub(super) fn skip(&mut self, test: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        while let Some(byte) = self.peek(0)? {
            if !test(byte) {
                return Ok(Some(byte));
            }
            self.advance(1, usize::from(byte == b'\n'));
            if byte == b'\r' && self.peek(0)? != Some(b'\n') {
                return Err(self.error(LONE_CR));
            }
        }
        Ok(None)
    }

    /// Takes the next word, cut off after `most` bytes. It is empty at the end of the input.
    pub(super) fn word(&mut self, most: usize) -> Result<&[u8]> {
        self.skip(is_space)?;
        let len = self.span(most, |byte| !is_space(byte))?;
        self.head += len;
        Ok(&self.text[self.head - len..self.head])
    }

    /// Skips blanks, and tells whether the line ends there.
    #[inline]
    pub(super) fn at_line_end(&mut self) -> Result<bool> {
        Ok(matches!(self.skip(is_blank)?, Some(b'\n') | None))
    }

    /// Moves to the start of a line, over nothing but blanks.
    pub(super) fn finish_line(&mut self) -> Result<()> {
        if self.at_line_start() {
            Ok(())
        } else {
            self.skip_line_end()
        }
    }

    /// Moves past the end of this line, over nothing but blanks.
    pub(super) fn skip_line_end(&mut self) -> Result<()> {
        match self.skip(is_blank)? {
            Some(b'\n') => self.advance(1, 1),
            Some(_) => return Err(self.unexpected("the end of the line")),
            None => {}
        }
        Ok(())
    }

    /// Adds to the unread text, and tells whether there was any more.
    #[cold]
    fn read_more(&mut self) -> Result<bool> {
        let (text, line) = (&mut self.text, self.line);
        text.drain(..self.head - 1);
        self.head = 1;
        let end = text.len();
        text.resize(end + PIECE, 0);
        let outcome = self.source.read(&mut text[end..]);
        text.truncate(end + outcome.as_ref().unwrap_or(&0));
        let len = outcome.map_err(|cause| Error::Input { line, message: cause.to_string() })?;
        // A byte-order mark is dropped, once all of it has arrived.
        match text[..] {
            [b'\n', 0xef] | [b'\n', 0xef, 0xbb] if line == 1 && len > 0 => _ = self.read_more()?,
            [b'\n', 0xef, 0xbb, 0xbf, ..] if line == 1 => _ = text.drain(1..4),
            _ => {}
        }
        Ok(len > 0)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Input {{ line: {}, .. }}", self.line)
    }
}

#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | CTRL_Z)
}

#[inline]
pub fn is_space(byte: u8) -> bool {
    byte <= b' ' && (byte == b'\n' || is_blank(byte))
}
