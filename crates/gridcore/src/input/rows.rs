//! Rows of cells, in which white space carries no meaning.
//!
//! Blanks may stand between cells, and several rows may share a line. But a row never spans lines
//! and ends in white space, so a short or long row is an error and never a shifted grid.

use super::*;

impl Input<'_> {
    /// Rows whose values the solver keeps: characters as `char`, spaced numbers as a number type.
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
        let mut values = Vec::new();
        for _ in 0..self.checked_area(&size)? / size[N - 1] {
            self.row(size[N - 1], |input, _| {
                memory::push(&mut values, input.read()?);
                Ok(())
            })?;
        }
        Ok(Table { size, values })
    }

    /// The size of the rows that come next, for an input that gives none: the lines up to a blank
    /// one or the end, and the `T`s on the first of them. The rows stay unread.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("1 22 3\n4 5 6\n\nnext".as_bytes());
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
        // The first line is all in the buffer, so reading it moves nothing.
        let (head, mut columns) = (self.head, 0);
        while self.skip(is_blank)? != Some('\n') {
            self.read::<T>()?;
            columns += 1;
        }
        self.head = head;
        Ok([rows, columns])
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
        // The rest of a long row is counted for the message, but not without end.
        let most = columns + 1_000_000;
        self.skip(|next| {
            found += usize::from(!is_space(next));
            !is_space(next) && found < most
        })?;
        if found == columns {
            return Ok(());
        }
        let over = if found < most { "" } else { "at least " };
        let plural = if found == 1 { "" } else { "s" };
        Err(self.error(format!("row has {over}{found} cell{plural}, expected {columns}")))
    }
}
