//! Finding the lines of a [`Picture`]. They stay in the input's buffer, uncopied.

use super::{first_char, is_blank, Input};
use crate::bits::{low_bits, ones};
use crate::simd::{with_lanes, BLOCK};
use crate::size::{LIMIT, MAX_CELLS};
use crate::{memory, size, Picture, Result};

/// Where a [`Picture`] ends. A closing line has no cells, but is read and printed with the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Until {
    /// After this many lines.
    Rows(usize),
    /// At a blank line, or the end of the input.
    BlankLine,
    /// At a line whose first character after any blanks is this one, or the end of the input.
    LineStarting(char),
}

impl Input<'_> {
    /// The next lines as they stand: spaces are cells, and lines may differ in length.
    ///
    /// Blank lines at the end of the input are no part of a picture that lacks its closing line,
    /// and `None` means that nothing else was left. A tab is an error, as its width is unknown.
    /// The picture borrows the input, so take what you need from it before reading on.
    ///
    /// ```
    /// use gridcore::{Input, Until};
    ///
    /// let mut input = Input::new("+--+\n| *|\n+-\n====\n".as_bytes());
    /// let picture = input.picture(Until::LineStarting('='))?.unwrap();
    /// assert_eq!(picture.select(" *").to_string(), "####\n#..#\n####\n");
    /// assert_eq!(picture.find('*'), [[1, 2]]);
    /// assert!(input.picture(Until::BlankLine)?.is_none());
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    #[inline]
    pub fn picture(&mut self, until: Until) -> Result<Option<Picture<'_>>> {
        self.finish_line()?;
        let mut lines = Lines { starts: Vec::with_capacity(64), scanned: 0, widest: 0 };
        lines.starts.push(0);
        let len = loop {
            if let Some(len) = lines.scan(&self.buffer[self.head..self.tail + BLOCK], until) {
                break len;
            } else if !self.fill_to(lines.scanned + 1)? {
                match self.close_at_the_end(&mut lines.starts, until)? {
                    0 => return Ok(None),
                    len => break len,
                }
            }
        };
        let Lines { starts, mut widest, .. } = lines;
        let (text, rows) = (&self.unread()[..len], starts.len() - 1);
        // One pass rules out both a tab and anything but ASCII.
        let plain = with_lanes(
            #[inline(always)]
            |_| text.iter().fold(i8::MAX, |lowest, &byte| lowest.min(byte as i8)) > b'\t' as i8,
        );
        if !plain {
            if let Some(tab) = text[..starts[rows]].iter().position(|&byte| byte == b'\t') {
                let message = "found a tab, whose width is unknown, expected spaces";
                return Err(self.error_ahead(tab, message.into()));
            }
            if std::str::from_utf8(text).is_err() {
                widest = starts.windows(2).map(|line| line[1] - line[0] - 1).max().unwrap_or(0);
            }
        }
        if size::checked_area(&[rows, widest.max(1)]).is_none() {
            let message = format!("found {rows} lines of up to {widest} cells, expected {LIMIT}");
            return Err(self.error_ahead(len - 1, message));
        }
        self.line += rows + usize::from(len > starts[rows]);
        self.head += len;
        let text = &mut self.buffer[self.head - len..self.head + BLOCK];
        let picture = Picture::new(text, starts, widest);
        Ok(Some(if plain { picture } else { picture.narrowed() }))
    }

    /// Drops the blank lines at the end of the input, and returns the length of the others.
    fn close_at_the_end(&mut self, starts: &mut Vec<usize>, until: Until) -> Result<usize> {
        let found = starts.len() - 1;
        while matches!(starts[..], [.., start, _] if lead(&self.unread()[start..]) == '\n') {
            starts.pop();
        }
        let len = starts[starts.len() - 1];
        match until {
            Until::Rows(rows) if len > 0 => {
                self.skip(|_| true)?;
                Err(self.error(format!("the input ends after {found} of {rows} rows")))
            }
            _ => Ok(len),
        }
    }
}

/// The lines found so far.
struct Lines {
    /// Where each row starts, and where the line after the last one does.
    starts: Vec<usize>,
    scanned: usize,
    /// The most characters in a row.
    widest: usize,
}

impl Lines {
    /// Goes on through `text`, and returns the picture's length at its end or past the limit.
    #[inline]
    fn scan(&mut self, text: &[u8], until: Until) -> Option<usize> {
        let (rows, closer) = match until {
            Until::Rows(0) => return Some(0),
            Until::Rows(rows) => (rows, None),
            Until::BlankLine => (usize::MAX, Some('\n')),
            Until::LineStarting(closer) => (usize::MAX, Some(closer)),
        };
        let len = text.len() - BLOCK;
        let from = std::mem::replace(&mut self.scanned, len);
        let mut start = self.starts[self.starts.len() - 1];
        with_lanes(
            #[inline(always)]
            |lanes| {
                for at in (from..len).step_by(BLOCK) {
                    for bit in ones(lanes.equal(text, at, b'\n') & low_bits(len - at)) {
                        let line = &text[start..at + bit + 1];
                        start += line.len();
                        if closer == Some(lead(line)) {
                            return Some(start);
                        }
                        if line.len() > self.widest + 1 {
                            let chars = line.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
                            self.widest = self.widest.max(chars - 1);
                        }
                        memory::push(&mut self.starts, start);
                        let found = self.starts.len() - 1;
                        if found == rows || found.saturating_mul(self.widest.max(1)) > MAX_CELLS {
                            return Some(start);
                        }
                    }
                }
                None
            },
        )
    }
}

/// The first character of a line that is no blank: its line end, if it has no other.
#[inline]
fn lead(mut line: &[u8]) -> char {
    loop {
        let (next, len) = match line[0] {
            byte @ 0..=0x7f => (byte.into(), 1),
            _ => first_char(line).unwrap_or_default(),
        };
        if !is_blank(next) {
            return next;
        }
        line = &line[len..];
    }
}
