//! Rows of cells, in which white space carries no meaning.
//!
//! Blanks may stand between cells, and several rows may share a line. But a row never spans lines
//! and ends in white space, so a short or long row is an error and never a shifted grid.

use super::*;

/// How far past its end a long row is counted for the message. It may be endless.
const MOST_EXTRA: usize = 1_000_000;

impl Input<'_> {
    /// Rows whose values the solver keeps: characters as `char`, spaced numbers as a number type.
    /// Rows may share a line with each other, or with what comes before. A side of 0 is an error.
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
    pub fn table<T: Token, const N: usize>(&mut self, size: [usize; N]) -> Result<Table<T, N>> {
        self.table_of(size, Self::read)
    }

    /// Rows of single digits, with or without spaces between them.
    ///
    /// ```
    /// let heights = gridcore::Input::new("019\n2 3 4\n".as_bytes()).digits([2, 3])?;
    /// assert_eq!((heights[[0, 2]], heights[[1, 0]]), (9, 2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn digits<const N: usize>(&mut self, size: [usize; N]) -> Result<Table<u8, N>> {
        self.table_of(size, |input| match input.read()? {
            digit @ '0'..='9' => Ok(digit as u8 - b'0'),
            other => Err(input.error(format!("found {other:?}, expected a digit"))),
        })
    }

    fn table_of<T, const N: usize>(
        &mut self,
        size: [usize; N],
        value: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Table<T, N>> {
        let mut values = Vec::new();
        for _ in 0..self.checked_area(&size)? / size[N - 1] {
            self.row(size[N - 1], |input, _| {
                memory::push(&mut values, value(input)?);
                Ok(())
            })?;
        }
        Ok(Table { size, values })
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
        self.skip(is_space)?.ok_or_else(|| self.unexpected("a row"))?;
        let (mut rows, mut ahead, mut blank) = (0, 0, true);
        while let Some((next, len)) = self.char_at(ahead)? {
            match next {
                '\n' if blank => break,
                '\n' => (rows, blank) = (rows + 1, true),
                _ => blank &= is_blank(next),
            }
            ahead += len;
        }
        let text = &self.unread()[..ahead];
        let (mut copy, mut columns) = (Input { line: self.line, ..Input::new(text) }, None);
        for _ in 0..rows {
            let mut found = 0;
            while copy.skip(is_blank)?.is_some_and(|next| next != '\n') {
                copy.read::<T>()?;
                found += 1;
            }
            copy.check_length(found, *columns.get_or_insert(found))?;
            copy.skip_line_end()?;
        }
        Ok([rows, columns.unwrap_or(0)])
    }

    /// The number of cells in a size that the input gave.
    pub(super) fn checked_area(&self, size: &[usize]) -> Result<usize> {
        let expected = match area(size) {
            0 => "every side to be at least 1",
            cells @ 1..=MAX_CELLS => return Ok(cells),
            _ => LIMIT,
        };
        Err(self.error(format!("found a grid of size {size:?}, expected {expected}")))
    }

    /// Reads one row, calling `cell` with each column in turn.
    pub(super) fn row(
        &mut self,
        columns: usize,
        mut cell: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        self.skip(is_space)?.ok_or_else(|| self.unexpected("another row"))?;
        let mut found = 0;
        while found < columns && self.skip(is_blank)? != Some('\n') {
            cell(self, found)?;
            found += 1;
        }
        self.skip(|next| {
            found += usize::from(!is_space(next));
            !is_space(next) && found < columns + MOST_EXTRA
        })?;
        self.check_length(found, columns)
    }

    fn check_length(&self, found: usize, columns: usize) -> Result<()> {
        if found == columns {
            return Ok(());
        }
        let over = if found == columns + MOST_EXTRA { "at least " } else { "" };
        let plural = if found == 1 { "" } else { "s" };
        Err(self.error(format!("row has {over}{found} cell{plural}, expected {columns}")))
    }
}
