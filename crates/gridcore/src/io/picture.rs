//! Finding the lines of a [`Picture`]. They stay in the input's buffer, uncopied.

use super::error::Result;
use super::input::{is_blank, is_space, Input, CTRL_Z};
use crate::grid::picture::Picture;
use crate::grid::simd;
use crate::grid::size::MAX_CELLS;

/// Where a [`Picture`] ends. A closing line has no cells, but is read and printed with the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Until {
    /// After this many lines.
    Rows(usize),
    /// At a blank line, or the end of the input. Blank lines before the picture are skipped.
    BlankLine,
    /// At a line whose first character after any blanks is this one, or the end of the input.
    LineStarting(char),
}

/// The lines of a picture that have been found.
#[derive(Default)]
struct Extent {
    rows: usize,
    /// The bytes of the rows, and of the closing line if there is one.
    len: usize,
    is_closed: bool,
}

impl Input<'_> {
    /// The next lines as they stand: spaces are cells, and lines may differ in length.
    ///
    /// Blank lines at the end of the input are no part of a picture that lacks its closing line,
    /// and `None` means that nothing else was left.
    /// The picture borrows the input, so take what you need from it before reading on.
    ///
    /// ```
    /// use gridcore::{Input, Until};
    ///
    /// let mut input = Input::new("+--+\n| *|\n+-\n====\n".as_bytes());
    /// let picture = input.picture(Until::LineStarting('='))?.unwrap();
    /// assert_eq!(picture.cells_with([' ', '*']).to_string(), "####\n#..#\n####\n");
    /// assert_eq!(picture.find('*').next(), Some([1, 2]));
    /// assert!(input.picture(Until::BlankLine)?.is_none());
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On a tab, whose width is unknown; on text left on a line that has been begun; on fewer lines
    /// than [`Until::Rows`] asks for; and if the lines times the longest pass 2^30 cells.
    pub fn picture(&mut self, until: Until) -> Result<Option<Picture<'_>>> {
        self.finish_line()?;
        let is_over = match until {
            Until::BlankLine => !self.has_more()?,
            Until::Rows(1..) if self.head > self.text_at => {
                let empty = self.span(MAX_CELLS, |byte| matches!(byte, b'\n' | b'\r' | CTRL_Z))?;
                let is_over = self.peek(empty)?.is_none();
                self.text_at = self.head + empty;
                is_over
            }
            _ => false,
        };
        if is_over {
            return self.skip(is_space).map(|_| None);
        }
        let Extent { mut rows, mut len, is_closed } = self.find_lines(until)?;
        let is_plain = is_plain(&self.unread()[..len]);
        #[cfg(feature = "local")]
        if !is_plain {
            self.check_picture_bytes(len, rows)?;
        }

        if !is_closed && until != Until::Rows(rows) {
            // The input has ended. Its last blank lines are no rows, and count for no message.
            let (text, end) = (&self.unread()[..len], self.head + len);
            let Some(last) = text.iter().rposition(|&byte| !is_space(byte)) else {
                self.text.drain(self.head..end);
                return Ok(None);
            };
            if let Until::Rows(wanted) = until {
                self.advance(len);
                return Err(self.error(format!("the input ends after {rows} of {wanted} rows")));
            }
            len = last + simd::places(&text[last..], b'\n').next().unwrap_or(0) + 1;
            rows = simd::places(&text[..len], b'\n').count();
            self.text.drain(self.head + len..end);
        }
        let start = self.head;
        self.advance(len);
        if !is_plain {
            let kept = drop_crs(&mut self.text[start..self.head]);
            len = kept.ok_or_else(|| self.error("found other bytes, expected plain text"))?;
        }
        Ok(Some(Picture::new(&mut self.text[start..start + len], rows)))
    }

    /// Reads on until the picture is whole, or the input ends.
    fn find_lines(&mut self, until: Until) -> Result<Extent> {
        let mut buffer = [0; 4];
        let (most_rows, closer) = match until {
            Until::Rows(rows) => (rows, None),
            Until::BlankLine => (usize::MAX, Some(&b"\n"[..])),
            Until::LineStarting(closer) => {
                (usize::MAX, Some(closer.encode_utf8(&mut buffer).as_bytes()))
            }
        };
        let (mut found, mut searched) = (Extent::default(), 0);
        #[cfg(feature = "local")]
        let mut width = 0;
        while found.rows < most_rows {
            if self.peek(searched)?.is_none() {
                if self.unread()[found.len..].iter().all(|&byte| byte == CTRL_Z) {
                    break;
                }
                // The last line gets the LF that it lacks.
                self.text.push(b'\n');
            }
            let text = self.unread();
            for end in simd::places(&text[searched..], b'\n').take(most_rows - found.rows) {
                let line = &text[found.len..=searched + end];
                found.len += line.len();
                let content = &line[line.iter().take_while(|&&byte| is_blank(byte)).count()..];
                if closer
                    .is_some_and(|closer| content[0] == closer[0] && content.starts_with(closer))
                {
                    found.is_closed = true;
                    return Ok(found);
                }
                found.rows += 1;
                #[cfg(feature = "local")]
                self.check_picture_size(line, found.rows, &mut width)?;
            }
            searched = text.len();
        }
        Ok(found)
    }
}

/// Whether `text` is nothing but LFs and printable ASCII.
fn is_plain(text: &[u8]) -> bool {
    // Unlike `all`, a fold has no early exit, so the compiler turns it into vector code.
    text.iter().fold(true, |all, &byte| all & matches!(byte, b'\n' | b' '..=b'~'))
}

/// Leaves each line of `text` with an LF alone at its end, and returns the new length. `None` is for
/// a lone CR, a NUL or a no-break space, which show a file saved in a form that a bundle does not read.
fn drop_crs(text: &mut [u8]) -> Option<usize> {
    let (is_utf8, mut len) = (std::str::from_utf8(text).is_ok(), 0);
    for at in 0..text.len() {
        match text[at..] {
            [b'\r', b'\n', ..] | [CTRL_Z, b'\n' | b'\r', ..] => {}
            [b'\r' | 0, ..] | [0xc2, 0xa0, ..] => return None,
            [0xa0, ..] if !is_utf8 => return None,
            _ => (text[len], len) = (text[at], len + 1),
        }
    }
    Some(len)
}
