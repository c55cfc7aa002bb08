//! Rows whose values the solver keeps.

use super::error::Result;
use super::input::{is_space, Input};
use super::tokens::{are_cells, Token};
use crate::grid::size::area;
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
        #[cfg(feature = "local")]
        self.check_size(&size)?;
        let mut values = Vec::with_capacity(area(&size).min(VALUES_AHEAD));
        #[cfg(feature = "local")]
        let hint = self.hint_for::<T>(size[N - 1])?;
        let take = |input: &mut Self, cell: [usize; N]| {
            if cell[N - 1] == 0 && input.take_plain_row(size[N - 1], &mut values)? {
                return Ok(size[N - 1]);
            }
            values.push(input.read()?);
            Ok(1)
        };
        let outcome = self.read_rows(size, take);
        #[cfg(feature = "local")]
        let outcome = outcome.map_err(|error| hint.add_to(error, values.len()));
        outcome.map(|()| Table { size, values })
    }

    /// Rows of single digits, with or without spaces between them.
    ///
    /// ```
    /// let heights = gridcore::Input::new("019\n2 3 4\n".as_bytes()).digits([2, 3])?;
    /// assert_eq!((heights[[0, 2]], heights[[1, 0]]), (9, 2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn digits<const N: usize>(&mut self, size: [usize; N]) -> Result<Table<u8, N>> {
        let digits = self.table::<Digit, N>(size)?.values;
        let values = digits.into_iter().map(|Digit(digit)| digit).collect();
        Ok(Table { size, values })
    }

    /// Takes a whole row of `len` cells at once if each is one byte, and tells whether it did.
    #[inline]
    fn take_plain_row<T: Token>(&mut self, len: usize, to: &mut Vec<T>) -> Result<bool> {
        if self.unread().len() < len {
            self.word_len(len)?;
        }
        let row = self.unread().get(..len).filter(|row| are_cells::<T>(row));
        let Some(row) = row else { return Ok(false) };
        // A panic for a byte that is no cell would keep the compiler from using vector code.
        let value = |&byte| T::from_byte(byte).or(T::from_byte(b'0')).unwrap();
        to.extend(row.iter().map(value));
        self.head += len;
        Ok(true)
    }
}

struct Digit(u8);

impl Token for Digit {
    #[inline]
    fn read_from(input: &mut Input) -> Result<Self> {
        let next = input.skip(is_space)?.and_then(Digit::from_byte);
        let digit = next.ok_or_else(|| input.unexpected("a digit"))?;
        input.head += 1;
        Ok(digit)
    }

    #[inline]
    fn from_byte(byte: u8) -> Option<Self> {
        byte.is_ascii_digit().then_some(Digit(byte.wrapping_sub(b'0')))
    }
}
