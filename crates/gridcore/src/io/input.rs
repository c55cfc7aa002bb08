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

/// A problem's input. Whatever does not fit is an [`Error`] that names its line, and so is
/// a source that cannot be read. No method waits for more bytes than it needs.
///
/// A bundle reads the same values, but checks less. An unknown symbol, a missing mark, a bad number
/// and an early end are still errors there. It does not check the lengths of lines, or the limits.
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
    /// Whether `head` has never moved, so that a byte-order mark may still come.
    is_fresh: bool,
    /// A place that is known to hold more than line ends, so that those before it are looked past once.
    pub(super) text_at: usize,
    /// The line of `head`, counted from 1.
    #[cfg(feature = "local")]
    pub(super) line: usize,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    #[must_use]
    pub fn new(source: impl Read + 'a) -> Self {
        #[cfg(feature = "local")]
        let source = super::strict::saved::Saved::new(source);
        Input {
            source: Box::new(source),
            text: vec![b'\n'],
            head: 1,
            is_fresh: true,
            text_at: 0,
            #[cfg(feature = "local")]
            line: 1,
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
        loop {
            // The blanks before the text stay unread, since in a picture they are cells.
            let blanks = self.span(usize::MAX, is_blank)?;
            match self.peek(blanks)? {
                Some(b'\n') => self.advance(blanks + 1),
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
        Error::Input { line: self.last_line(), message: message.into() }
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

    /// Moves past `len` bytes, which may hold line ends.
    #[inline]
    pub(super) fn advance(&mut self, len: usize) {
        #[cfg(feature = "local")]
        self.count_lines(len);
        self.head += len;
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
        loop {
            match self.peek(0)? {
                Some(byte) if test(byte) => self.advance(1),
                next => return Ok(next),
            }
        }
    }

    /// Moves to the next word, and returns its length, but no more than `most`. That is 0 at the end
    /// of the input.
    pub(super) fn word_len(&mut self, most: usize) -> Result<usize> {
        self.skip(is_space)?;
        self.span(most, |byte| !is_space(byte))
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
        self.skip(|byte| is_blank(byte) && byte != b'\r')?;
        // Only CRLF and CR CR LF are one line end. Any other CR would end a line of its own.
        let returns = self.span(2, |byte| byte == b'\r')?;
        self.advance(returns);
        match self.peek(0)? {
            Some(b'\n') => self.advance(1),
            Some(_) => return Err(self.unexpected("the end of the line")),
            None => {}
        }
        Ok(())
    }

    /// Adds to the unread text, and tells whether there was any more.
    #[cold]
    fn read_more(&mut self) -> Result<bool> {
        self.is_fresh &= self.head == 1;
        self.text.drain(..self.head - 1);
        (self.head, self.text_at) = (1, 0);
        let end = self.text.len();
        self.text.resize(end + PIECE, 0);
        let outcome = self.source.read(&mut self.text[end..]);
        self.text.truncate(end + outcome.as_ref().unwrap_or(&0));
        #[cfg(feature = "local")]
        self.explain_source(&outcome)?;
        let len = outcome.map_err(|cause| self.error(cause.to_string()))?;
        // Byte-order marks at the start are dropped. A part of one waits for the rest.
        while self.is_fresh && matches!(self.text[1..], [0xef, 0xbb, 0xbf, ..]) {
            self.text.drain(1..4);
        }
        if self.is_fresh && len > 0 && matches!(self.text[1..], [0xef] | [0xef, 0xbb]) {
            self.read_more()?;
        }
        Ok(len > 0)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(feature = "local")]
        return write!(f, "Input {{ line: {}, .. }}", self.line);
        #[cfg(not(feature = "local"))]
        f.write_str("Input { .. }")
    }
}

#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r' | CTRL_Z)
}

/// Whether `byte` is white space within a line.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}
