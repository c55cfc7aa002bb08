//! Finding the lines of a [`Picture`]. They stay in the input's buffer, uncopied.

use super::error::{Error, Result};
use super::input::{is_blank, is_space, Input};
use crate::grid::picture::Picture;
use crate::grid::simd;
use crate::grid::size::{area, LIMIT, MAX_CELLS};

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
    /// The most characters in a row.
    width: usize,
    /// The bytes of the rows, and of those and the closing line.
    rows_len: usize,
    len: usize,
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
            Until::Rows(1..) if self.line > self.text_line => {
                let empty_lines = self.span(MAX_CELLS, |byte| byte == b'\n')?;
                self.text_line = self.line + empty_lines;
                self.peek(empty_lines)?.is_none()
            }
            _ => false,
        };
        if is_over {
            self.skip(is_space)?;
            return Ok(None);
        }

        let mut found = Extent::default();
        let is_whole = self.find_lines(until, &mut found)?;
        let (start, lines) = (self.head, found.rows + usize::from(found.len > found.rows_len));
        let Extent { mut rows, mut len, mut rows_len, .. } = found;
        if !is_whole {
            let is_blank_line = |line: &&[u8]| line.iter().all(|&byte| is_space(byte));
            for line in
                self.unread().split_inclusive(|&byte| byte == b'\n').rev().take_while(is_blank_line)
            {
                (rows, len, rows_len) = (rows - 1, len - line.len(), len - line.len());
            }
            if let (Until::Rows(wanted), 1..) = (until, rows) {
                let message = format!("the input ends after {lines} of {wanted} rows");
                return Err(self.error_in_row(lines - 1, message));
            }
        }
        self.refuse_odd_bytes(rows_len, len)?;
        self.advance(found.len, lines);
        Ok((is_whole || rows > 0)
            .then(move || Picture::new(&mut self.text[start..start + len], rows)))
    }

    /// Reads on until the picture is whole, and tells whether it was before the input ended.
    fn find_lines(&mut self, until: Until, found: &mut Extent) -> Result<bool> {
        let mut buffer = [0; 4];
        let (most_rows, closer) = match until {
            Until::Rows(rows) => (rows, None),
            Until::BlankLine => (usize::MAX, Some(&b"\n"[..])),
            Until::LineStarting(closer) => {
                (usize::MAX, Some(closer.encode_utf8(&mut buffer).as_bytes()))
            }
        };
        let mut searched = 0;
        while found.rows < most_rows && self.peek(searched)?.is_some() {
            let text = self.unread();
            for end in simd::places(&text[searched..], b'\n').take(most_rows - found.rows) {
                let line = &text[found.len..=searched + end];
                found.len += line.len();
                let content = &line[line.iter().take_while(|&&byte| is_blank(byte)).count()..];
                if closer
                    .is_some_and(|closer| content[0] == closer[0] && content.starts_with(closer))
                {
                    return Ok(true);
                }
                // A line has no more characters than bytes, so most lines need no count.
                if line.len() - 1 > found.width {
                    let count =
                        std::str::from_utf8(line).map_or(line.len(), |it| it.chars().count());
                    found.width = found.width.max(count - 1);
                }
                (found.rows, found.rows_len) = (found.rows + 1, found.len);
                let Extent { rows, width, .. } = *found;
                if area(&[rows, width.max(1)]) > MAX_CELLS {
                    let message =
                        format!("found {rows} lines of up to {width} cells, expected {LIMIT}");
                    return Err(self.error_in_row(rows - 1, message));
                }
            }
            searched = text.len();
        }
        Ok(found.rows == most_rows)
    }

    /// Refuses what would shift the columns, or shows a file saved in a form that is not read.
    fn refuse_odd_bytes(&self, rows_len: usize, len: usize) -> Result<()> {
        let text = &self.unread()[..len];
        // Unlike `all`, a fold has no early exit, so the compiler turns it into vector code.
        if text.iter().fold(true, |all, &byte| all & matches!(byte, b'\n' | b' '..=b'~')) {
            return Ok(());
        }
        let is_utf8 = std::str::from_utf8(text).is_ok();
        for (at, &byte) in text.iter().enumerate() {
            let message = match byte {
                b'\t' if at < rows_len => "found a tab, whose width is unknown, expected spaces",
                0 => "found a NUL, as in UTF-16 with no byte-order mark, expected plain text",
                b'\r' => "found a lone CR, expected LF or CRLF",
                0xa0 if !is_utf8 || text[at - 1] == 0xc2 => {
                    "found a no-break space, expected a space"
                }
                _ => continue,
            };
            return Err(self.error_in_row(simd::places(&text[..at], b'\n').count(), message.into()));
        }
        Ok(())
    }

    fn error_in_row(&self, row: usize, message: String) -> Error {
        Error::Input { line: self.line + row, message }
    }
}
