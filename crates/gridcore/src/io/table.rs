//! Rows whose values the solver keeps, and the size of rows that come without one.

use std::io;

use super::error::{Error, Result};
use super::input::{is_blank, Input};
use super::rows::{wrong_length, Draft};
use super::tokens::Token;
use crate::grid::simd;
use crate::grid::size::{area, LIMIT, MAX_CELLS};
use crate::grid::table::Table;

/// Past this many, the room follows the text that has arrived, not the size that was claimed.
const VALUES_AHEAD: usize = 1 << 16;

impl Input<'_> {
    /// Rows whose values the solver keeps: characters as `char`, spaced numbers as a number type.
    /// Rows may share a line, as in a sample that a web page has folded.
    ///
    /// ```
    /// use gridcore::{Input, Table};
    ///
    /// let mut input = Input::new("ab#\n#cd\n\n10 -2\n3 40\n".as_bytes());
    /// let letters: Table<char, 2> = input.table([2, 3])?;
    /// let heights: Table<i32, 2> = input.table([2, 2])?;
    /// assert_eq!((letters[[1, 1]], heights[[0, 1]]), ('c', -2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On a value that is no `T`, a row of another length, too few rows, a side of 0, or more than
    /// 2^30 cells; and on lines that look as if the sides were swapped, or a header field unread.
    pub fn table<T: Token, const N: usize>(&mut self, size: [usize; N]) -> Result<Table<T, N>> {
        self.table_of(size, T::from_byte, T::read_from)
    }

    /// Rows of single digits, with or without spaces between them.
    ///
    /// ```
    /// let heights = gridcore::Input::new("019\n2 3 4\n".as_bytes()).digits([2, 3])?;
    /// assert_eq!((heights[[0, 2]], heights[[1, 0]]), (9, 2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn digits<const N: usize>(&mut self, size: [usize; N]) -> Result<Table<u8, N>> {
        let from_byte = |byte: u8| byte.is_ascii_digit().then_some(byte.wrapping_sub(b'0'));
        self.table_of(size, from_byte, |input| match input.read()? {
            digit @ '0'..='9' => Ok(digit as u8 - b'0'),
            other => Err(input.error(format!("found {other:?}, expected a digit"))),
        })
    }

    /// Rows of characters that come with no size: the lines up to a blank one or the end.
    ///
    /// ```
    /// let map = gridcore::Input::new("S.#\n..E\n".as_bytes()).map()?;
    /// assert_eq!((map.size(), map[[1, 2]]), ([2, 3], 'E'));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn map(&mut self) -> Result<Table<char, 2>> {
        let size = self.size_ahead::<char>()?;
        self.table(size)
    }

    fn table_of<T, const N: usize>(
        &mut self,
        size: [usize; N],
        from_byte: impl Fn(u8) -> Option<T>,
        read: impl Fn(&mut Input) -> Result<T>,
    ) -> Result<Table<T, N>> {
        self.check_size(&size)?;
        let values = Vec::with_capacity(area(&size).min(VALUES_AHEAD));
        let mut draft = TableDraft { values, columns: size[N - 1], from_byte, read };
        self.rows(size, &mut draft)?;
        Ok(Table { size, values: draft.values })
    }

    /// The size of the rows that come next, for an input that gives none: the lines up to a blank
    /// one or the end, and the `T`s on each, which must be as many. The rows stay unread. For rows
    /// of single digits, count `char`s.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("1 22 3\n4 5 66\n\nnext".as_bytes());
    /// assert_eq!(input.size_ahead::<char>()?, [2, 4]);
    /// assert_eq!(input.size_ahead::<u32>()?, [2, 3]);
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn size_ahead<T: Token>(&mut self) -> Result<[usize; 2]> {
        if !self.has_more()? {
            return Err(self.unexpected("a row"));
        }
        let (mut rows, mut columns, mut ahead) = (0, 0, 0);
        while let Some(len) = self.line_ahead(ahead)? {
            let line = &self.unread()[ahead..][..len];
            if line.iter().all(|&byte| is_blank(byte)) {
                break;
            }
            let mut found = line.len() - usize::from(line.ends_with(b"\r"));
            if !are_cells(&line[..found], T::from_byte) {
                let mut alone = Input::new(io::empty());
                (alone.line, found) = (self.line + rows, 0);
                alone.text.extend(line.iter().chain(b"\n"));
                while !alone.at_line_end()? {
                    alone.read::<T>()?;
                    found += 1;
                }
            }
            let fault = |message| Err(Error::Input { line: self.line + rows, message });
            if rows > 0 && found != columns {
                return fault(wrong_length(found, columns));
            } else if area(&[rows + 1, found]) > MAX_CELLS {
                return fault(format!("found more rows of {found} cells, expected {LIMIT}"));
            }
            (rows, columns, ahead) = (rows + 1, found, ahead + len + 1);
        }
        Ok([rows, columns])
    }

    /// The length of the line that starts `ahead` bytes from here, once it has arrived.
    fn line_ahead(&mut self, ahead: usize) -> Result<Option<usize>> {
        let mut len = 0;
        while self.peek(ahead + len)?.is_some() {
            let arrived = &self.unread()[ahead + len..];
            match simd::places(arrived, b'\n').next() {
                Some(end) => return Ok(Some(len + end)),
                None => len += arrived.len(),
            }
        }
        Ok((len > 0).then_some(len))
    }
}

struct TableDraft<T, B, R> {
    values: Vec<T>,
    columns: usize,
    from_byte: B,
    read: R,
}

impl<T, B: Fn(u8) -> Option<T>, R: Fn(&mut Input) -> Result<T>> Draft for TableDraft<T, B, R> {
    fn take_row(&mut self, text: &[u8]) -> bool {
        let (row, from_byte, values) = (&text[..self.columns], &self.from_byte, &mut self.values);
        let is_plain = are_cells(row, from_byte);
        if is_plain {
            // A panic for a byte that is no cell would keep the compiler from using vector code.
            values.extend(row.iter().map(|&byte| from_byte(byte).or(from_byte(b'0')).unwrap()));
        }
        is_plain
    }

    #[inline]
    fn take_cell(&mut self, input: &mut Input, _: usize) -> Result<()> {
        self.values.push((self.read)(input)?);
        Ok(())
    }
}

/// Whether each byte of `row` is a cell.
fn are_cells<T>(row: &[u8], from_byte: impl Fn(u8) -> Option<T>) -> bool {
    // Unlike `all`, a fold has no early exit, so the compiler turns it into vector code.
    row.iter().fold(true, |all, &byte| all & from_byte(byte).is_some())
}
