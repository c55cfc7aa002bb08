//! A hint for rows of characters that are read as a table of numbers.

use super::LONGEST_WORD;
use crate::io::error::{Error, Result};
use crate::io::input::{is_space, Input};
use crate::io::tokens::Token;

/// What to suggest if a table is refused at its first word.
pub struct Hint(&'static str);

impl Input<'_> {
    /// Looks at the first word of a table of `T`s, and leaves it unread.
    pub(in crate::io) fn hint_for<T: Token>(&mut self, columns: usize) -> Result<Hint> {
        if T::from_byte(b'0').is_some() {
            return Ok(Hint(""));
        }
        let (start, mut len) = (self.span(LONGEST_WORD, is_space)?, 0);
        while len < LONGEST_WORD && self.peek(start + len)?.is_some_and(|byte| !is_space(byte)) {
            len += 1;
        }
        let (word, rest) = self.unread()[start..].split_at(len);
        let is_whole_row =
            len == columns.min(LONGEST_WORD) && !matches!(rest, [b' ', b'!'..=b'~', ..]);
        Ok(Hint(match word.iter().all(u8::is_ascii_digit) {
            true if is_whole_row && columns > 1 => "; read rows of single digits with `digits`",
            false if is_whole_row || len == 1 => "; read rows of characters as a table of `char`",
            _ => "",
        }))
    }
}

impl Hint {
    /// Adds this to the `error` of a table of which `found` values have been read.
    pub fn add_to(self, mut error: Error, found: usize) -> Error {
        if let (Error::Input { message, .. }, 0 | 1) = (&mut error, found) {
            *message += self.0;
        }
        error
    }
}
