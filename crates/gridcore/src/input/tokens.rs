//! Numbers, words and single characters.

use std::any::type_name;
use std::convert::TryFrom;
use std::hint::black_box;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::input::cursor::is_space;
use crate::input::Input;
use crate::memory;

/// The most bytes that a number may have.
const LONGEST_NUMBER: usize = 63;
/// This many digits always fit in an `i64`.
const SAFE_DIGITS: usize = 18;

/// What [`Input::read`] can read: a number, a `String` (one word), a `char` (the next one that is
/// not white space), or an array or a tuple of those. A tuple has two to six parts.
pub trait Token: Sized {
    /// Set where a value is always one character, so that a table can take whole rows at once.
    #[doc(hidden)]
    const FROM_ASCII: Option<fn(u8) -> Self> = None;

    /// Set for an integer, so that a table can take many at once.
    #[doc(hidden)]
    const FROM_INTEGER: Option<fn(i64) -> Option<Self>> = None;

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If what comes next is no such value.
    fn read_from(input: &mut Input) -> Result<Self>;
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
    ///
    /// # Errors
    ///
    /// If the input ends, or what comes next is no `T`.
    #[inline(always)]
    pub fn read<T: Token>(&mut self) -> Result<T> {
        T::read_from(self)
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
    ///
    /// # Errors
    ///
    /// If a coordinate is missing, is no number, or lies outside `size`.
    #[inline]
    pub fn cell<const N: usize>(&mut self, size: [usize; N], first: usize) -> Result<[usize; N]> {
        let mut cell = [0; N];
        for (place, side) in cell.iter_mut().zip(size) {
            let found: usize = self.read()?;
            if found < first || found - first >= side {
                return Err(self.bad_coordinate(found, first, side));
            }
            *place = found - first;
        }
        Ok(cell)
    }

    #[cold]
    fn bad_coordinate(&self, found: usize, first: usize, side: usize) -> Error {
        let last = side.saturating_add(first).saturating_sub(1);
        self.error(format!("found {found}, expected a coordinate from {first} to {last}"))
    }

    /// The next word, as values with `separator` between them.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("5,-4 3x3x3".as_bytes());
    /// assert_eq!(input.split(',').ok(), Some([5, -4]));
    /// assert!(input.split::<usize, 2>('x').is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the word is exactly `N` values of type `T`.
    pub fn split<T: FromStr, const N: usize>(&mut self, separator: char) -> Result<[T; N]> {
        let word = self.word(usize::MAX)?;
        // Parsing a `String` copies it, and aborts if that fails. So try the allocation first.
        memory::reserve::<u8>(black_box(&mut Vec::new()), word.len());
        let parts = word.split(separator).take(N + 1);
        let values: Option<Vec<T>> = parts.map(|part| part.parse().ok()).collect();
        match values.map(<[T; N]>::try_from) {
            Some(Ok(values)) if !word.is_empty() => Ok(values),
            _ => Err(self.mismatch(&word, &format!("{N} values joined by {separator:?}"))),
        }
    }

    /// The next whole line, spaces included, without its line end. Of a line that has been begun,
    /// only blanks may be left.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("1\nCastle of Doom\n".as_bytes());
    /// input.read::<usize>()?;
    /// assert_eq!(input.line()?, "Castle of Doom");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no line is left, or text is left on a line that has been begun.
    pub fn line(&mut self) -> Result<String> {
        self.finish_line()?;
        if self.cursor.peek(0)?.is_none() {
            return Err(self.unexpected("a line"));
        }
        let line = self.gather(|next, _| next != '\n')?;
        self.skip_line_end()?;
        Ok(line)
    }

    /// The next word, cut off after about `limit` bytes; empty at the end of the input.
    pub(super) fn word(&mut self, limit: usize) -> Result<String> {
        self.cursor.skip(is_space)?;
        self.gather(|next, len| !is_space(next) && len < limit)
    }

    /// Takes characters while `test` passes the next one and the length so far.
    fn gather(&mut self, test: impl Fn(char, usize) -> bool) -> Result<String> {
        let mut text = String::new();
        self.cursor.skip(|next| {
            let wanted = test(next, text.len());
            if wanted {
                text.try_reserve(next.len_utf8()).unwrap_or_else(|_| memory::exhausted());
                text.push(next);
            }
            wanted
        })?;
        Ok(text)
    }

    /// The next number. Nearly every one is a short integer that has already arrived, and those
    /// go through `narrow` and not through a `String`.
    #[inline(always)]
    fn number<T: FromStr>(&mut self, narrow: impl Fn(i64) -> Option<T>) -> Result<T> {
        self.cursor.skip(is_space)?;
        if let Some((value, len)) = short_integer(self.cursor.padded()) {
            if let Some(number) = narrow(value) {
                self.cursor.advance(len, 0);
                return Ok(number);
            }
        }
        self.any_number()
    }

    #[cold]
    fn any_number<T: FromStr>(&mut self) -> Result<T> {
        let word = self.word(LONGEST_NUMBER + 1)?;
        match word.parse() {
            Ok(number) if word.len() <= LONGEST_NUMBER => Ok(number),
            _ => Err(self.mismatch(&word, &format!("a number ({})", type_name::<T>()))),
        }
    }
}

/// The integer that `padded` starts with and its length, if a space or a line end follows it.
#[inline(always)]
pub fn short_integer(padded: &[u8]) -> Option<(i64, usize)> {
    let [b'-', digits @ ..] = padded else { return short_natural(padded) };
    // "-0" is left out: it is no unsigned number, and as a float it keeps its sign.
    short_natural(digits).filter(|&(value, _)| value > 0).map(|(value, len)| (-value, len + 1))
}

/// The same with no sign. `padded` must not start with white space.
#[inline(always)]
fn short_natural(padded: &[u8]) -> Option<(i64, usize)> {
    let mut value = 0_i64;
    for (len, &byte) in padded[..=SAFE_DIGITS].iter().enumerate() {
        if !byte.is_ascii_digit() {
            return matches!(byte, b' ' | b'\n').then_some((value, len));
        }
        value = value.wrapping_mul(10).wrapping_add(i64::from(byte - b'0'));
    }
    None
}

fn narrow<T: TryFrom<i64>>(value: i64) -> Option<T> {
    T::try_from(value).ok()
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Token for $integer {
            const FROM_INTEGER: Option<fn(i64) -> Option<Self>> = Some(narrow);

            #[inline(always)]
            fn read_from(input: &mut Input) -> Result<Self> {
                input.number(narrow)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Token for f64 {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.number(|value| Some(value as f64))
    }
}

impl Token for char {
    const FROM_ASCII: Option<fn(u8) -> Self> = Some(char::from);

    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<Self> {
        let next = input.cursor.skip(is_space)?.ok_or_else(|| input.unexpected("a character"))?;
        input.cursor.advance(next.len, 0);
        Ok(next.symbol)
    }
}

impl Token for String {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.cursor.skip(is_space)?.ok_or_else(|| input.unexpected("a word"))?;
        input.word(usize::MAX)
    }
}

impl<T: Token + Default, const N: usize> Token for [T; N] {
    #[inline(always)]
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
