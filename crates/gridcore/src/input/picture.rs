//! Finding the lines of a [`Picture`]. They stay in the input's buffer, uncopied.

use super::*;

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
    /// and `None` means that nothing else was left. A tab is an error, as its width is unknown.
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
    pub fn picture(&mut self, until: Until) -> Result<Option<Picture<'_>>> {
        self.finish_line()?;
        if self.has_only_filler(until)? {
            return Ok(None);
        }
        self.starts.clear();
        self.starts.push(0);
        let mut scan = Scan { until, next: 0, searched: 0, widest: 0, tab: None, len: 0 };
        while !self.scan_lines(&mut scan) {
            let has_more = self.fill_to(self.unread().len() + 1).map_err(|error| match error {
                Error::Input { message, .. } => self.error_in_row(self.starts.len() - 1, message),
                other => other,
            })?;
            if !has_more {
                self.close_at_the_end(&mut scan)?;
                break;
            }
        }
        let (text, rows) = (&self.unread()[..scan.len], self.starts.len() - 1);
        if let Some(row) = scan.tab.filter(|&row| row < rows) {
            let message = "found a tab, whose width is unknown, expected spaces";
            return Err(self.error_in_row(row, message.into()));
        }
        let is_ascii = text.is_ascii();
        let width = if is_ascii || std::str::from_utf8(text).is_ok() {
            scan.widest
        } else {
            self.starts.windows(2).map(|line| line[1] - line[0] - 1).max().unwrap_or(0)
        };
        if area(&[rows, width.max(1)]) > MAX_CELLS {
            let message = format!("found {rows} lines of up to {width} cells, expected {LIMIT}");
            return Err(self.error_in_row(rows - 1, message));
        }
        let (head, len) = (self.head, scan.len);
        self.line += rows + usize::from(len > self.starts[rows]);
        self.head += scan.next;
        let picture =
            Picture::new(&mut self.buffer[head..head + len + BLOCK], &mut self.starts, width);
        let is_there = len > 0 || until == Until::Rows(0);
        Ok(is_there.then(|| if is_ascii { picture } else { picture.narrowed() }))
    }

    /// Whether all that is left is lines that would make pictures of nothing.
    fn has_only_filler(&mut self, until: Until) -> Result<bool> {
        match until {
            Until::BlankLine => Ok(!self.has_more()?),
            Until::Rows(1..) if self.line > self.text_line => {
                let (mut ahead, mut line) = (0, self.line);
                while let Some((next, len)) = self.char_at(ahead)? {
                    if next != '\n' {
                        self.text_line = line;
                        return Ok(false);
                    }
                    (ahead, line) = (ahead + len, line + 1);
                }
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Notes the rows that have arrived, and tells whether the picture is whole or past the limit.
    /// Each line is moved up to follow the one before and ends in LF, whatever it ended in.
    fn scan_lines(&mut self, scan: &mut Scan) -> bool {
        let (most_rows, closer) = match scan.until {
            Until::Rows(0) => return true,
            Until::Rows(rows) => (rows, None),
            Until::BlankLine => (MAX_CELLS + 1, Some('\n')),
            Until::LineStarting(closer) => (MAX_CELLS + 1, Some(closer)),
        };
        // A CR that comes last may yet be followed by an LF.
        let arrived = self.unread().len() - usize::from(self.unread().last() == Some(&b'\r'));
        let (text, starts) = (&mut self.buffer[self.head..self.tail + BLOCK], &mut self.starts);
        let from = std::mem::replace(&mut scan.searched, arrived);
        with_lanes(
            #[inline(always)]
            move |lanes| {
                let Scan { mut next, mut len, mut widest, .. } = *scan;
                let is_whole = 'scan: {
                    for block in (from..arrived).step_by(BLOCK) {
                        let stops = lanes.equal(&text[block..], [b'\n', b'\r', b'\t']);
                        for bit in ones(stops & low_bits(arrived - block)) {
                            let end = block + bit;
                            let (start, width) = (len, end.wrapping_sub(next));
                            if text[end] == b'\n' && len == next {
                                next = end + 1;
                            } else if text[end] == b'\t' {
                                scan.tab.get_or_insert(starts.len() - 1);
                                continue;
                            } else if end < next {
                                continue;
                            } else {
                                let after = end + 1 + usize::from(text[end..end + 2] == *b"\r\n");
                                text.copy_within(next..end, start);
                                text[start + width] = b'\n';
                                next = after;
                            }
                            len += width + 1;
                            if closer == Some(lead(text, start)) {
                                break 'scan true;
                            }
                            if width > widest {
                                widest = widest.max(characters(&text[start..len - 1]));
                            }
                            memory::push(starts, len);
                            let rows = starts.len() - 1;
                            if rows == most_rows || rows as u64 * widest as u64 > MAX_CELLS as u64 {
                                break 'scan true;
                            }
                        }
                    }
                    false
                };
                (scan.next, scan.len, scan.widest) = (next, len, widest);
                is_whole
            },
        )
    }

    /// Drops the blank lines at the end of the input.
    fn close_at_the_end(&mut self, scan: &mut Scan) -> Result<()> {
        let found = self.starts.len() - 1;
        while matches!(self.starts[..], [.., start, _] if lead(self.unread(), start) == '\n') {
            self.starts.pop();
        }
        scan.len = self.starts[self.starts.len() - 1];
        let rows = self.starts.windows(2).map(|line| &self.unread()[line[0]..line[1] - 1]);
        scan.widest = rows.map(characters).max().unwrap_or(0);
        match scan.until {
            Until::Rows(rows) if scan.len > 0 => {
                let message = format!("the input ends after {found} of {rows} rows");
                Err(self.error_in_row(found - 1, message))
            }
            _ => Ok(()),
        }
    }

    fn error_in_row(&self, row: usize, message: String) -> Error {
        Error::Input { line: self.line + row, message }
    }
}

/// How far a picture has been read. Places count from the start of the unread text.
struct Scan {
    until: Until,
    /// The length of the whole lines so far, each ending in LF.
    len: usize,
    /// Where the next line starts.
    next: usize,
    /// How far that line's end has been looked for.
    searched: usize,
    /// The most characters in a row.
    widest: usize,
    /// The first row that holds a tab.
    tab: Option<usize>,
}

/// The number of characters in `text`, if it is UTF-8.
fn characters(text: &[u8]) -> usize {
    match text.is_ascii() {
        true => text.len(),
        false => text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count(),
    }
}

/// The first character from `at` on that is no blank: the line end, if the line has no other.
#[inline(always)]
fn lead(text: &[u8], mut at: usize) -> char {
    loop {
        let (next, len) = match text[at] {
            byte @ b'!'..=b'~' => return byte.into(),
            byte @ 0..=0x7f => (byte.into(), 1),
            _ => first_char(&text[at..]).unwrap_or_default(),
        };
        if !is_blank(next) {
            return next;
        }
        at += len;
    }
}
