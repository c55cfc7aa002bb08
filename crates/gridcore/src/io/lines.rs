//! Whole lines: their text, their integers, and the size of rows that come without one.

use std::convert::TryFrom;
use std::io;
use std::str::FromStr;

use super::error::Result;
use super::input::{Input, CTRL_Z};
use super::tokens::{are_cells, Token};
use crate::grid::simd;
use crate::grid::table::Table;

impl Input<'_> {
    /// The next whole line, spaces included, without its line end. Of a line that has been begun,
    /// only blanks may be left.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("1\nCastle of Doom\n30\n".as_bytes());
    /// input.read::<usize>()?;
    /// assert_eq!(input.line()?, "Castle of Doom");
    /// assert_eq!(input.line()?.parse::<u32>()?, 30);
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn line(&mut self) -> Result<String> {
        self.finish_line()?;
        self.peek(0)?.filter(|&byte| byte != CTRL_Z).ok_or_else(|| self.unexpected("a line"))?;
        let len = self.span(usize::MAX, |byte| !matches!(byte, b'\n' | b'\r' | CTRL_Z))?;
        let line = self.take_text(len)?.into();
        self.skip_line_end()?;
        Ok(line)
    }

    /// All the integers in the next [`line`](Self::line), whatever stands between them. A `-` before
    /// digits is their sign, unless it follows a digit, as in a range.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("p=0,4 v=3,-3\n2-4,6-8\n".as_bytes());
    /// assert_eq!(input.line_integers::<i32>()?, [0, 4, 3, -3]);
    /// assert_eq!(input.line_integers::<u8>()?, [2, 4, 6, 8]);
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// `T` is a type of integers, since `1.5` would be read as 1 and 5:
    ///
    /// ```compile_fail,E0277
    /// let _ = gridcore::Input::new("x=1.5".as_bytes()).line_integers::<f64>();
    /// ```
    ///
    /// # Errors
    ///
    /// On an integer that is no `T`, such as a negative one where `T` has no sign.
    pub fn line_integers<T: FromStr + TryFrom<u64>>(&mut self) -> Result<Vec<T>> {
        let (line, mut integers, mut end) = (self.line()?, Vec::new(), 0);
        while let Some(gap) = line[end..].find(|it: char| it.is_ascii_digit()) {
            let first_digit = end + gap;
            let has_sign = line[..first_digit].ends_with('-') && (end == 0 || gap > 1);
            end = first_digit + line[first_digit..].bytes().take_while(u8::is_ascii_digit).count();
            let (text, kind) =
                (&line[first_digit - usize::from(has_sign)..end], std::any::type_name::<T>());
            let unfit = |_| self.error(format!("found {text:.64}, expected a number ({kind})"));
            integers.push(text.parse().map_err(unfit)?);
        }
        Ok(integers)
    }

    /// Rows of characters that come with no size: the lines up to a blank one or the end. The blank
    /// line stays unread, so call [`has_more`](Self::has_more) to skip it before a [`line`](Self::line).
    ///
    /// ```
    /// let map = gridcore::Input::new("S.#\n..E\n".as_bytes()).map()?;
    /// assert_eq!((map.size(), map[[1, 2]]), ([2, 3], 'E'));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On rows of different lengths, and on spaces that may be floor: those are cells only in a
    /// [`picture`](Self::picture). Blanks may end a row, and one may stand between every two cells
    /// of all rows, as in `# . #`.
    pub fn map(&mut self) -> Result<Table<char, 2>> {
        let size = self.map_size()?;
        self.table(size)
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
        self.measure_rows(|row| {
            if are_cells::<T>(row) {
                return Ok(row.len());
            }
            let (mut alone, mut found) = (Input::new(io::empty()), 0);
            alone.text.extend(row.iter().chain(b"\n"));
            if row.contains(&b'\r') {
                return Err(alone.error("found a lone CR"));
            }
            while !alone.at_line_end()? {
                alone.read::<T>()?;
                found += 1;
            }
            Ok(found)
        })
    }

    /// The size of the lines ahead, up to one with no cell. `count` gets each without its line end.
    pub(super) fn measure_rows(
        &mut self,
        mut count: impl FnMut(&[u8]) -> Result<usize>,
    ) -> Result<[usize; 2]> {
        if !self.has_more()? {
            return Err(self.unexpected("a row"));
        }
        let (mut rows, mut columns, mut ahead) = (0, 0, 0);
        while let Some(len) = self.line_ahead(ahead)? {
            let row = &self.unread()[ahead..][..len];
            let found = count(row.strip_suffix(b"\r").unwrap_or(row));
            #[cfg(feature = "local")]
            self.check_row_ahead([rows, columns], &found)?;
            match found? {
                0 => break,
                found if rows > 0 && found != columns => return Err(self.error("uneven rows")),
                found => (rows, columns, ahead) = (rows + 1, found, ahead + len + 1),
            }
        }
        Ok([rows, columns])
    }

    /// The length of the line that starts `ahead` bytes from here, once it has arrived.
    #[inline(always)]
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
