//! Finding the lines of a [`Picture`]. They stay in the input's buffer, uncopied.

use crate::error::{Error, Result};
use crate::grid::bits::{low_bits, ones};
use crate::grid::picture::Picture;
use crate::grid::size::{area, LIMIT, MAX_CELLS};
use crate::input::cursor::{first_char, is_blank};
use crate::input::Input;
use crate::memory;
use crate::simd::{with_lanes, BLOCK};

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
    #[inline(always)]
    pub fn picture(&mut self, until: Until) -> Result<Option<Picture<'_>>> {
        self.finish_line()?;
        if self.has_only_blank_lines(until)? {
            return Ok(None);
        }
        let mut scan = Scan::new(until);
        self.scan_picture(&mut scan, until)?;
        self.refuse_tab(&scan)?;
        let is_ascii = self.cursor.unread()[..scan.len].is_ascii();
        let width = self.checked_width(&scan, is_ascii)?;

        let rows = self.rows_found();
        let has_closing_line = scan.len > self.row_starts[rows];
        let lines = rows + usize::from(has_closing_line);
        let text = &mut self.cursor.lend(scan.len + scan.dropped, lines)[..scan.len + BLOCK];
        if scan.len == 0 && until != Until::Rows(0) {
            return Ok(None);
        }
        let picture = Picture::new(text, &mut self.row_starts, width);
        Ok(Some(if is_ascii { picture } else { picture.narrowed() }))
    }

    /// Whether the input ends with no text, so that `until` would find only empty pictures.
    fn has_only_blank_lines(&mut self, until: Until) -> Result<bool> {
        match until {
            Until::BlankLine => Ok(!self.has_more()?),
            Until::Rows(1..) if self.cursor.line() > self.text_line => {
                let mut empty_lines = 0;
                while let Some(next) = self.cursor.peek(empty_lines)? {
                    if next.symbol != '\n' {
                        self.text_line = self.cursor.line() + empty_lines;
                        return Ok(false);
                    }
                    empty_lines += 1;
                }
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Reads on until the picture is whole or past the limit, and notes where its rows start.
    #[inline(always)]
    fn scan_picture(&mut self, scan: &mut Scan, until: Until) -> Result<()> {
        self.row_starts.clear();
        self.row_starts.push(0);
        while scan.most_rows > 0 && !scan.take_lines(self.cursor.padded(), &mut self.row_starts) {
            match self.cursor.read_more() {
                Ok(true) => {}
                Ok(false) => return self.close_at_the_end(scan, until),
                Err(Error::Input { message, .. }) => {
                    return Err(self.error_in_row(self.rows_found(), message));
                }
                Err(other) => return Err(other),
            }
        }
        Ok(())
    }

    /// Drops the blank lines at the end of the input.
    fn close_at_the_end(&mut self, scan: &mut Scan, until: Until) -> Result<()> {
        let (text, found) = (self.cursor.unread(), self.rows_found());
        while matches!(self.row_starts[..], [.., start, _] if first_non_blank(text, start) == '\n')
        {
            self.row_starts.pop();
        }
        let len = self.row_starts[self.rows_found()];
        if let (Until::Rows(rows), 1..) = (until, len) {
            let message = format!("the input ends after {found} of {rows} rows");
            return Err(self.error_in_row(found - 1, message));
        }
        (scan.len, scan.dropped) = (len, scan.len - len);
        scan.widest = self.widest_row(characters);
        Ok(())
    }

    fn refuse_tab(&self, scan: &Scan) -> Result<()> {
        match scan.tab_row {
            Some(row) if row < self.rows_found() => {
                let message = "found a tab, whose width is unknown, expected spaces";
                Err(self.error_in_row(row, message.into()))
            }
            _ => Ok(()),
        }
    }

    /// The cells in the longest row: characters if the picture is UTF-8, and otherwise bytes.
    fn checked_width(&self, scan: &Scan, is_ascii: bool) -> Result<usize> {
        let is_utf8 = is_ascii || std::str::from_utf8(&self.cursor.unread()[..scan.len]).is_ok();
        let width = if is_utf8 { scan.widest } else { self.widest_row(<[u8]>::len) };
        let rows = self.rows_found();
        if area(&[rows, width.max(1)]) > MAX_CELLS {
            let message = format!("found {rows} lines of up to {width} cells, expected {LIMIT}");
            return Err(self.error_in_row(rows - 1, message));
        }
        Ok(width)
    }

    fn widest_row(&self, width: fn(&[u8]) -> usize) -> usize {
        let text = self.cursor.unread();
        self.row_starts.windows(2).map(|row| width(&text[row[0]..row[1] - 1])).max().unwrap_or(0)
    }

    fn rows_found(&self) -> usize {
        self.row_starts.len() - 1
    }

    fn error_in_row(&self, row: usize, message: String) -> Error {
        Error::Input { line: self.cursor.line() + row, message }
    }
}

/// How far a picture has been read. Places count from the start of the unread text.
#[derive(Default)]
struct Scan {
    most_rows: usize,
    /// What a closing line starts with, after any blanks.
    closer: Option<char>,
    /// The length of the whole lines so far.
    len: usize,
    /// The length of the blank lines after those, where they end the input.
    dropped: usize,
    /// How far the end of the next line has been looked for.
    searched: usize,
    /// The most characters in a row.
    widest: usize,
    /// The first row that holds a tab.
    tab_row: Option<usize>,
}

impl Scan {
    fn new(until: Until) -> Self {
        let (most_rows, closer) = match until {
            Until::Rows(rows) => (rows, None),
            Until::BlankLine => (MAX_CELLS + 1, Some('\n')),
            Until::LineStarting(closer) => (MAX_CELLS + 1, Some(closer)),
        };
        Scan { most_rows, closer, ..Scan::default() }
    }

    /// Takes the lines that have arrived, and tells whether the picture is whole or past the limit.
    #[inline(always)]
    fn take_lines(&mut self, padded: &[u8], starts: &mut Vec<usize>) -> bool {
        with_lanes(
            #[inline(always)]
            move |lanes| {
                let arrived = padded.len() - BLOCK;
                for block in (self.searched..arrived).step_by(BLOCK) {
                    let stops = lanes.equal(&padded[block..], [b'\n', b'\t']);
                    for stop in ones(stops & low_bits(arrived - block)).map(|bit| block + bit) {
                        if padded[stop] == b'\t' {
                            self.tab_row.get_or_insert(starts.len() - 1);
                        } else if self.take_line(padded, stop, starts) {
                            return true;
                        }
                    }
                }
                self.searched = arrived;
                false
            },
        )
    }

    /// Takes the line whose LF is at `end`, and tells whether to stop after it.
    #[inline(always)]
    fn take_line(&mut self, text: &[u8], end: usize, starts: &mut Vec<usize>) -> bool {
        let start = std::mem::replace(&mut self.len, end + 1);
        if self.closer == Some(first_non_blank(text, start)) {
            return true;
        }
        // A line has no more characters than bytes, so most lines need no count.
        if end - start > self.widest {
            self.widest = self.widest.max(characters(&text[start..end]));
        }
        memory::push(starts, end + 1);
        let rows = starts.len() - 1;
        rows == self.most_rows || rows as u64 * self.widest as u64 > MAX_CELLS as u64
    }
}

/// The number of characters in `text`, if it is UTF-8.
fn characters(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    // The bytes of a character after its first are those that start with the bits 10.
    text.iter().filter(|&&byte| byte >> 6 != 0b10).count()
}

/// The first character from `at` on that is no blank: the line end, if the line has no other.
#[inline(always)]
fn first_non_blank(text: &[u8], mut at: usize) -> char {
    loop {
        let (symbol, len) = match text[at] {
            byte @ b'!'..=b'~' => return byte.into(),
            byte @ 0..=0x7f => (byte.into(), 1),
            _ => first_char(&text[at..]).map_or(('\n', 0), |next| (next.symbol, next.len)),
        };
        if !is_blank(symbol) {
            return symbol;
        }
        at += len;
    }
}
