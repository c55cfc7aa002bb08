//! The place that reading has reached, and the only owner of the buffer.
//!
//! ```text
//! | read already | unread | 0, then at least a block of slack |
//!                ^ head   ^ tail
//! ```
//!
//! The source is asked for more only when a byte past `tail` is needed, since on a pipe that waits.

use std::io::Read;
use std::str;

use crate::error::{Error, Result};
use crate::input::decode::{Decoder, ROOM};
use crate::memory;
use crate::simd::BLOCK;

/// A buffer of more bytes than this is given back once its text has been read.
const LARGE_BUFFER: usize = 1 << 20;

pub struct Cursor<'a> {
    decoder: Decoder<'a>,
    /// The byte before `head` is always kept, to tell whether a line starts there.
    buffer: Vec<u8>,
    head: usize,
    tail: usize,
    /// The line of `head`, counted from 1.
    line: usize,
    /// Where in the buffer [`Cursor::rewind`] will go back to.
    kept_from: Option<usize>,
}

/// A place to go back to.
pub struct Bookmark {
    line: usize,
    /// How far it lies after the bookmark that was set before it, if that is still in use.
    after_outer: Option<usize>,
}

/// A character, and the bytes that it takes.
#[derive(Clone, Copy)]
pub struct Encoded {
    pub symbol: char,
    pub len: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let mut buffer = vec![0; 1 + BLOCK];
        buffer[0] = b'\n';
        Cursor { decoder: Decoder::new(source), buffer, head: 1, tail: 1, line: 1, kept_from: None }
    }

    #[inline]
    pub fn line(&self) -> usize {
        self.line
    }

    #[inline]
    pub fn at_line_start(&self) -> bool {
        self.buffer[self.head - 1] == b'\n'
    }

    /// The text that has arrived and is still to be read.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.head..self.tail]
    }

    /// The same and one block more, which starts with a 0.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        &self.buffer[self.head..self.tail + BLOCK]
    }

    /// Moves past `len` bytes of the unread text, which hold `lines` line ends.
    #[inline]
    pub fn advance(&mut self, len: usize, lines: usize) {
        self.head += len;
        self.line += lines;
    }

    /// Advances, and lends those bytes and the block after them. That block must not be changed.
    #[inline]
    pub fn lend(&mut self, len: usize, lines: usize) -> &mut [u8] {
        self.advance(len, lines);
        &mut self.buffer[self.head - len..self.head + BLOCK]
    }

    /// The character that starts `ahead` bytes from here, or `None` at the end of the input.
    #[inline(always)]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<Encoded>> {
        match self.buffer[self.head + ahead] {
            // The 0 at the tail fails this test too.
            byte @ 1..=0x7f => Ok(Some(Encoded { symbol: byte.into(), len: 1 })),
            _ => self.peek_slowly(ahead),
        }
    }

    #[cold]
    fn peek_slowly(&mut self, ahead: usize) -> Result<Option<Encoded>> {
        while is_cut_short(&self.unread()[ahead..]) && self.read_more()? {}
        Ok(first_char(&self.unread()[ahead..]))
    }

    /// Skips the characters that pass `test`, and returns the next without taking it.
    #[inline(always)]
    pub fn skip(&mut self, mut test: impl FnMut(char) -> bool) -> Result<Option<Encoded>> {
        while let Some(next) = self.peek(0)? {
            if !test(next.symbol) {
                return Ok(Some(next));
            }
            self.advance(next.len, usize::from(next.symbol == '\n'));
        }
        Ok(None)
    }

    /// Reads on until the unread text holds a line end or `len` bytes, or the input ends.
    #[inline]
    pub fn fill_line(&mut self, len: usize) -> Result<()> {
        let mut searched = 0;
        while self.unread().len() < len && !self.unread()[searched..].contains(&b'\n') {
            searched = self.unread().len();
            if !self.read_more()? {
                break;
            }
        }
        Ok(())
    }

    /// Adds to the unread text, and tells whether the input had any more.
    pub fn read_more(&mut self) -> Result<bool> {
        self.drop_read_text();
        memory::grow(&mut self.buffer, self.tail + ROOM + BLOCK, 0);
        let outcome = self.decoder.decode(&mut self.buffer[self.tail..][..ROOM]);
        self.tail += outcome.as_ref().unwrap_or(&0);
        self.buffer[self.tail] = 0;
        match outcome {
            Ok(len) => Ok(len > 0),
            Err(cause) => Err(Error::Input { line: self.line, message: cause.to_string() }),
        }
    }

    /// Keeps the text from here on, until the bookmark is passed to [`Cursor::rewind`].
    pub fn bookmark(&mut self) -> Bookmark {
        let after_outer = self.kept_from.map(|outer| self.head - outer);
        self.kept_from.get_or_insert(self.head);
        Bookmark { line: self.line, after_outer }
    }

    pub fn rewind(&mut self, Bookmark { line, after_outer }: Bookmark) {
        let outermost = if after_outer.is_some() { self.kept_from } else { self.kept_from.take() };
        self.head = outermost.expect("a bookmark is set") + after_outer.unwrap_or(0);
        self.line = line;
    }

    /// Gives back the memory of a long text that has been read, so that a search can have it.
    #[inline]
    pub fn shrink(&mut self) {
        if self.buffer.len() > LARGE_BUFFER && self.unread().len() < ROOM {
            self.drop_read_text();
            self.buffer.truncate(self.tail + BLOCK);
            self.buffer.shrink_to_fit();
        }
    }

    /// Moves what is still needed to the front of the buffer.
    fn drop_read_text(&mut self) {
        let dropped = self.kept_from.unwrap_or(self.head) - 1;
        if dropped > 0 {
            self.buffer.copy_within(dropped..=self.tail, 0);
            self.head -= dropped;
            self.tail -= dropped;
            self.kept_from = self.kept_from.map(|place| place - dropped);
        }
    }
}

/// The first character. A byte that starts no UTF-8 character is read as Latin-1.
pub fn first_char(text: &[u8]) -> Option<Encoded> {
    let lead = *text.first()?;
    let valid = str::from_utf8(first_char_bytes(text)).ok().and_then(|valid| valid.chars().next());
    let symbol = valid.unwrap_or(lead.into());
    Some(Encoded { symbol, len: valid.map_or(1, char::len_utf8) })
}

/// Whether the first character depends on bytes that come after `text`.
fn is_cut_short(text: &[u8]) -> bool {
    text.is_empty()
        || str::from_utf8(first_char_bytes(text)).is_err_and(|error| error.error_len().is_none())
}

/// In UTF-8, a character of several bytes starts with as many 1 bits as it has bytes.
fn first_char_bytes(text: &[u8]) -> &[u8] {
    &text[..(text[0].leading_ones() as usize).clamp(1, text.len())]
}

#[inline]
pub fn is_blank(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | '\u{a0}')
}

#[inline]
pub fn is_space(symbol: char) -> bool {
    symbol == '\n' || is_blank(symbol)
}
