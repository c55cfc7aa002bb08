//! Rows whose values the solver keeps, and the size of rows that come without one.

use crate::error::Result;
use crate::grid::table::Table;
use crate::input::cursor::Cursor;
use crate::input::rows::{gather_row, wrong_length, Rows};
use crate::input::tokens::{short_integer, Token};
use crate::input::Input;
use crate::memory;

/// The values that a table has room for at first.
const FIRST_ROOM: usize = 1 << 12;

impl Input<'_> {
    /// Rows whose values the solver keeps: characters as `char`, spaced numbers as a number type.
    /// Rows may share a line with each other, or with what comes before.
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
    /// 2^30 cells. Spaced values are also refused where their lines fit the size with rows and
    /// columns swapped, or where the rows have a line each and more follows the last on its line.
    pub fn table<T: Token, const N: usize>(&mut self, size: [usize; N]) -> Result<Table<T, N>> {
        let plain = T::FROM_ASCII.map(|value| PlainCells { test: is_graphic, value });
        self.table_of(size, plain, T::FROM_INTEGER, T::read_from)
    }

    /// Rows of single digits, with or without spaces between them.
    ///
    /// ```
    /// let heights = gridcore::Input::new("019\n2 3 4\n".as_bytes()).digits([2, 3])?;
    /// assert_eq!((heights[[0, 2]], heights[[1, 0]]), (9, 2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table).
    pub fn digits<const N: usize>(&mut self, size: [usize; N]) -> Result<Table<u8, N>> {
        let plain = PlainCells { test: |byte| byte.is_ascii_digit(), value: |byte| byte - b'0' };
        self.table_of(size, Some(plain), None, |input| match input.read()? {
            digit @ '0'..='9' => Ok(digit as u8 - b'0'),
            other => Err(input.error(format!("found {other:?}, expected a digit"))),
        })
    }

    /// Always inlined, so that the functions that it is given are too.
    #[inline(always)]
    fn table_of<T, const N: usize>(
        &mut self,
        size: [usize; N],
        plain: Option<PlainCells<T>>,
        from_integer: Option<fn(i64) -> Option<T>>,
        read_value: impl Fn(&mut Input) -> Result<T>,
    ) -> Result<Table<T, N>> {
        let mut rows = Rows::new(self, size)?;
        let (columns, mut values) = (size[N - 1], Vec::new());
        let cells = rows.left() * columns;
        while rows.left() > 0 {
            rows.begin(self)?;
            if let Some(PlainCells { test, value }) = plain {
                let most = rows.left();
                let took_any = rows.read_plain(self, |cursor| {
                    take_plain_rows(cursor, columns, most, test, |row| {
                        make_room(&mut values, columns, cells);
                        values.extend(row.iter().map(|&byte| value(byte)));
                    })
                })?;
                if took_any {
                    continue;
                }
            }
            rows.read(self, |input, column| {
                let before = values.len();
                if let Some(narrow) = from_integer {
                    let most = columns - column - 1;
                    take_integers(&mut input.cursor, most, narrow, &mut values);
                }
                let value = read_value(input)?;
                make_room(&mut values, 1, cells);
                values.push(value);
                Ok(values.len() - before)
            })?;
        }
        rows.finish(self)?;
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
    ///
    /// # Errors
    ///
    /// If no text is left, a value is no `T`, or the rows differ in length.
    pub fn size_ahead<T: Token>(&mut self) -> Result<[usize; 2]> {
        if !self.has_more()? {
            return Err(self.unexpected("a row"));
        }
        let start = self.cursor.bookmark();
        let size = self.count_rows::<T>();
        self.cursor.rewind(start);
        size
    }

    /// Reads the lines up to a blank one, and returns their size.
    fn count_rows<T: Token>(&mut self) -> Result<[usize; 2]> {
        let (mut rows, columns) = (1, self.count_cells::<T>()?);
        loop {
            self.finish_line()?;
            if T::FROM_ASCII.is_some() {
                gather_row(&mut self.cursor, columns)?;
                rows += take_plain_rows(&mut self.cursor, columns, usize::MAX, is_graphic, |_| {});
            }
            match self.count_cells::<T>()? {
                0 => return Ok([rows, columns]),
                found if found == columns => rows += 1,
                found => return Err(self.error(wrong_length(found, columns))),
            }
        }
    }

    /// Reads the values up to the end of the line, and returns their number.
    fn count_cells<T: Token>(&mut self) -> Result<usize> {
        let mut found = 0;
        while !self.at_line_end()? {
            self.read::<T>()?;
            found += 1;
        }
        Ok(found)
    }
}

/// How to read cells that are one byte each.
struct PlainCells<T> {
    test: fn(u8) -> bool,
    value: fn(u8) -> T,
}

#[inline]
fn is_graphic(byte: u8) -> bool {
    byte.is_ascii_graphic()
}

/// Passes `take` the next lines, at most `most`, while they have arrived and are `columns` bytes
/// that pass `test`. Returns their number.
#[inline(always)]
fn take_plain_rows(
    cursor: &mut Cursor,
    columns: usize,
    most: usize,
    test: fn(u8) -> bool,
    mut take: impl FnMut(&[u8]),
) -> usize {
    let (mut text, mut taken) = (cursor.unread(), 0);
    while taken < most && text.get(columns) == Some(&b'\n') {
        let row = &text[..columns];
        // Unlike `all`, a fold has no early exit, so the compiler turns it into vector code.
        if !row.iter().fold(true, |all, &byte| all & test(byte)) {
            break;
        }
        take(row);
        (text, taken) = (&text[columns + 1..], taken + 1);
    }
    cursor.advance(taken * (columns + 1), taken);
    taken
}

/// Adds the next integers to `values`, at most `most`, while there is room and each is followed by one
/// space and the start of another.
#[inline(always)]
fn take_integers<T>(
    cursor: &mut Cursor,
    most: usize,
    narrow: fn(i64) -> Option<T>,
    values: &mut Vec<T>,
) {
    let (text, mut taken) = (cursor.padded(), 0);
    for _ in 0..most.min(values.capacity() - values.len()) {
        let Some((integer, len)) = short_integer(&text[taken..]) else { break };
        let [b' ', b'0'..=b'9' | b'-', ..] = text[taken + len..] else { break };
        let Some(value) = narrow(integer) else { break };
        values.push(value);
        taken += len + 1;
    }
    cursor.advance(taken, 0);
}

/// Makes room for `extra` more values. The room doubles, so that it follows the text that has
/// arrived and not the size that was claimed, but it never passes the table's `cells`.
#[inline(always)]
fn make_room<T>(values: &mut Vec<T>, extra: usize, cells: usize) {
    let len = values.len();
    if values.capacity() - len < extra {
        let wanted = len.max(extra).max(FIRST_ROOM).min(cells - len);
        if values.try_reserve_exact(wanted).is_err() {
            memory::reserve(values, extra);
        }
    }
}
