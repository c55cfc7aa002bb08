//! Finding the lines of a [`Picture`]. They stay in the input's buffer, uncopied.

use super::error::{Error, Result};
use super::input::{is_blank, is_space, Input, CTRL_Z, LONE_CR};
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
            Until::Rows(1..) if self.line > self.text_line => {
                let empty = self.span(MAX_CELLS, |byte| matches!(byte, b'\n' | b'\r' | CTRL_Z))?;
                self.text_line = self.line + simd::places(&self.unread()[..empty], b'\n').count();
                self.peek(empty)?.is_none()
            }
            _ => false,
        };
        if is_over {
            return self.skip(is_space).map(|_| None);
        }
        let mut found = Extent::default();
        self.find_lines(until, &mut found)?;
        let (start, line, mut rows) = (self.head, self.line, found.rows);
        self.advance(found.len, rows + usize::from(found.is_closed));
        let mut text = without_crs(&mut self.text[start..self.head], line, rows)?;

        if !found.is_closed && until != Until::Rows(rows) {
            // The input has ended. Its last blank lines are no rows, and count for no message.
            let len = text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1);
            rows -= simd::places(&text[len..], b'\n').count() - usize::from(len > 0);
            self.line = line + rows;
            match until {
                _ if rows == 0 => return Ok(None),
                Until::Rows(wanted) => {
                    let message = format!("the input ends after {} of {wanted} rows", found.rows);
                    return Err(Error::Input { line: line + found.rows - 1, message });
                }
                _ => {}
            }
            let end = simd::places(text, b'\n').nth(rows - 1).unwrap_or(0);
            text = &mut text[..=end];
        }
        Ok(Some(Picture::new(text, rows)))
    }

    /// Reads on until the picture is whole, or the input ends.
    fn find_lines(&mut self, until: Until, found: &mut Extent) -> Result<()> {
        let mut buffer = [0; 4];
        let (most_rows, closer) = match until {
            Until::Rows(rows) => (rows, None),
            Until::BlankLine => (usize::MAX, Some(&b"\n"[..])),
            Until::LineStarting(closer) => {
                (usize::MAX, Some(closer.encode_utf8(&mut buffer).as_bytes()))
            }
        };
        let mut searched = 0;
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
                    return Ok(());
                }
                // A line has no more characters than bytes, so most lines need no count.
                if line.len() - 1 > found.width {
                    let count =
                        std::str::from_utf8(line).map_or(line.len(), |it| it.chars().count());
                    found.width = found.width.max(count - 1 - usize::from(line.ends_with(b"\r\n")));
                }
                found.rows += 1;
                let Extent { rows, width, .. } = *found;
                if area(&[rows, width.max(1)]) > MAX_CELLS {
                    let message =
                        format!("found {rows} lines of up to {width} cells, expected {LIMIT}");
                    return Err(Error::Input { line: self.line + rows - 1, message });
                }
            }
            searched = text.len();
        }
        Ok(())
    }
}

/// The lines of `text`, which starts on `first_line`, each with an LF alone at its end. Refuses what
/// would shift the columns of its `rows`, or shows a file saved in a form that is not read.
fn without_crs(text: &mut [u8], first_line: usize, rows: usize) -> Result<&mut [u8]> {
    // Unlike `all`, a fold has no early exit, so the compiler turns it into vector code.
    if text.iter().fold(true, |all, &byte| all & matches!(byte, b'\n' | b' '..=b'~')) {
        return Ok(text);
    }
    let (is_utf8, mut len, mut row) = (std::str::from_utf8(text).is_ok(), 0, 0);
    for at in 0..text.len() {
        let message = match text[at..] {
            [b'\r', b'\n', ..] | [CTRL_Z, b'\n' | b'\r', ..] => continue,
            [b'\r', ..] => LONE_CR,
            [b'\t', ..] if row < rows => "found a tab, whose width is unknown, expected spaces",
            [0, ..] => "found a NUL, as in UTF-16 with no byte-order mark, expected plain text",
            [0xc2, 0xa0, ..] => "found a no-break space, expected a space",
            [0xa0, ..] if !is_utf8 => "found a no-break space, expected a space",
            _ => {
                (text[len], len, row) = (text[at], len + 1, row + usize::from(text[at] == b'\n'));
                continue;
            }
        };
        return Err(Error::Input { line: first_line + row, message: message.into() });
    }
    Ok(&mut text[..len])
}
