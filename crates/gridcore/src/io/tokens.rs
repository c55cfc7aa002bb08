//! Numbers, words and single characters.

use std::convert::TryFrom;
use std::str::{self, FromStr};

use super::error::Result;
use super::input::{is_space, Input};

/// Any number of this many digits fits in a `u64`.
const SAFE_DIGITS: usize = 19;

/// What [`Input::read`] can read: a number, a `String` (one word), a `char` (the next one that is
/// not white space), or an array or a tuple of those. A tuple has two to six parts.
pub trait Token: Sized {
    /// Reads one value.
    fn read_from(input: &mut Input) -> Result<Self>;

    /// The value that this byte is on its own, so that a table can take whole rows at once.
    #[doc(hidden)]
    fn from_byte(_: u8) -> Option<Self> {
        None
    }
}

/// Whether each byte of `row` is a `T`.
pub fn are_cells<T: Token>(row: &[u8]) -> bool {
    // Unlike `all`, a fold has no early exit, so the compiler turns it into vector code.
    row.iter().fold(true, |all, &byte| all & T::from_byte(byte).is_some())
}

impl Input<'_> {
    /// The next value, after any white space.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("4 3  e2".as_bytes());
    /// let [width, height]: [usize; 2] = input.read()?; // a size that comes columns first
    /// assert_eq!([height, width], [3, 4]);
    /// assert_eq!(input.read::<(char, u8)>()?, ('e', 2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    #[inline]
    pub fn read<T: Token>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// The next `count` values.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("2\n1 5\n7 3\n".as_bytes());
    /// let count = input.read()?;
    /// assert_eq!(input.list::<[u8; 2]>(count)?, [[1, 5], [7, 3]]);
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn list<T: Token>(&mut self, count: usize) -> Result<Vec<T>> {
        (0..count).map(|_| self.read()).collect()
    }

    /// A cell whose coordinates the input counts from `first`, checked to lie within `size`.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("1 8  8 1  9 1".as_bytes());
    /// assert_eq!(input.cell([8, 8], 1)?, [0, 7]);
    /// let [x, y] = input.cell([8, 5], 1)?; // columns first: turn the size round too
    /// assert_eq!([y, x], [0, 7]);
    /// assert!(input.cell([8, 8], 1).is_err());
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn cell<const N: usize>(&mut self, size: [usize; N], first: usize) -> Result<[usize; N]> {
        let mut cell = [0; N];
        for (place, side) in cell.iter_mut().zip(size) {
            let found: usize = self.read()?;
            if found < first || found - first >= side {
                #[cfg(feature = "local")]
                self.explain_coordinate(found, first, side)?;
                return Err(self.error("a cell is outside"));
            }
            *place = found - first;
        }
        Ok(cell)
    }

    /// The next word, which must be exactly `N` values with `separator` between them.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("5,-4 3x3x3".as_bytes());
    /// assert_eq!(input.split(',').ok(), Some([5, -4]));
    /// assert!(input.split::<usize, 2>('x').is_err());
    /// ```
    pub fn split<T: FromStr, const N: usize>(&mut self, separator: char) -> Result<[T; N]> {
        let len = self.word_len(usize::MAX)?;
        let parts = self.take_text(len)?.split(separator).take(N + 1);
        let values: Option<Vec<T>> = parts.map(|part| part.parse().ok()).collect();
        match values.map(<[T; N]>::try_from) {
            Some(Ok(values)) if len > 0 => Ok(values),
            _ => {
                self.head -= len;
                Err(self.unexpected(&format!("{N} values joined by {separator:?}")))
            }
        }
    }

    /// Takes the next `len` bytes, which hold no line end. A NUL or a no-break space shows a file
    /// that was saved in some form that is not read.
    pub(super) fn take_text(&mut self, len: usize) -> Result<&str> {
        self.head += len;
        let text = str::from_utf8(&self.text[self.head - len..self.head]).ok();
        let plain = text.filter(|text| !text.contains(['\0', '\u{a0}']));
        plain.ok_or_else(|| self.error("found other bytes, expected plain UTF-8 text"))
    }

    /// The next character that is not white space.
    #[inline(always)]
    pub(super) fn character(&mut self) -> Result<char> {
        let lead = self.skip(is_space)?.ok_or_else(|| self.unexpected("a character"))?;
        if lead.is_ascii_graphic() {
            self.head += 1;
            return Ok(lead.into());
        }
        // In UTF-8, a character of several bytes starts with as many 1 bits as it has bytes.
        let len = self.word_len(lead.leading_ones().max(1) as usize)?;
        Ok(self.take_text(len)?.chars().next().unwrap_or_default())
    }

    /// The next integer. Nearly every one is a few digits that have arrived.
    #[inline]
    fn integer<T: FromStr + TryFrom<u64>>(&mut self) -> Result<T> {
        self.skip(is_space)?;
        let (mut value, mut len, text) = (0_u64, 0, self.unread());
        while let Some(digit @ b'0'..=b'9') = text.get(len) {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            len += 1;
        }
        let is_whole = len <= SAFE_DIGITS && text.get(len).is_some_and(|&byte| is_space(byte));
        let (true, Ok(integer)) = (is_whole, T::try_from(value)) else { return self.number() };
        self.head += len;
        Ok(integer)
    }

    /// The next number, in any form that `parse` takes.
    fn number<T: FromStr>(&mut self) -> Result<T> {
        #[cfg(feature = "local")]
        self.check_number_length::<T>()?;
        let len = self.word_len(usize::MAX)?;
        let number = String::from_utf8_lossy(&self.unread()[..len]).parse();
        #[cfg(feature = "local")]
        self.explain_number(&number)?;
        self.head += len;
        number.map_err(|_| self.error("expected a number"))
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Token for $integer {
            #[inline]
            fn read_from(input: &mut Input) -> Result<Self> {
                input.integer()
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Token for f64 {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.number()
    }
}

impl Token for char {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<Self> {
        input.character()
    }

    #[inline]
    fn from_byte(byte: u8) -> Option<Self> {
        byte.is_ascii_graphic().then_some(byte.into())
    }
}

impl Token for String {
    fn read_from(input: &mut Input) -> Result<Self> {
        match input.word_len(usize::MAX)? {
            0 => Err(input.unexpected("a word")),
            len => input.take_text(len).map(String::from),
        }
    }
}

impl<T: Token + Default, const N: usize> Token for [T; N] {
    #[inline]
    fn read_from(input: &mut Input) -> Result<Self> {
        let mut values = [(); N].map(|()| T::default());
        for value in &mut values {
            *value = input.read()?;
        }
        Ok(values)
    }
}

macro_rules! tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Token),*> Token for ($($part,)*) {
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok(($(input.read::<$part>()?,)*))
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
