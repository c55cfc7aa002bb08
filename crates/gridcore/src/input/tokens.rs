//! Numbers, words and single characters.

use std::convert::TryFrom;
use std::str::FromStr;

use super::*;

/// What [`Input::read`] can read: a number, a `String` (one word), a `char` (the next one that is
/// not white space), or an array of those.
pub trait Token: Sized {
    /// Reads one value.
    fn read_from(input: &mut Input) -> Result<Self>;
}

impl Input<'_> {
    /// The next value, after any white space.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("4 3  e2".as_bytes());
    /// let [width, height]: [usize; 2] = input.read()?; // a size that comes columns first
    /// assert_eq!([height, width], [3, 4]);
    /// assert_eq!((input.read::<char>()?, input.read::<u8>()?), ('e', 2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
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
    pub fn cell<const N: usize>(&mut self, size: [usize; N], first: usize) -> Result<[usize; N]> {
        let mut cell = [0; N];
        for (place, side) in cell.iter_mut().zip(size) {
            let found: usize = self.read()?;
            *place = found.checked_sub(first).filter(|&place| place < side).ok_or_else(|| {
                let last = side.saturating_add(first).saturating_sub(1);
                self.error(format!("found {found}, expected a coordinate from {first} to {last}"))
            })?;
        }
        Ok(cell)
    }

    /// The next word, as values with `separator` between them.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("5,-4 3x3x3".as_bytes());
    /// assert_eq!(input.split(',').ok(), Some([5, -4]));
    /// assert!(input.split::<usize, 2>('x').is_err());
    /// ```
    pub fn split<T: FromStr, const N: usize>(&mut self, separator: char) -> Result<[T; N]> {
        let word = self.word(usize::MAX)?;
        let values: Option<Vec<T>> = word.split(separator).map(|it| it.parse().ok()).collect();
        let values = values.filter(|_| !word.is_empty()).and_then(|it| TryFrom::try_from(it).ok());
        values.ok_or_else(|| self.mismatch(&word, &format!("{N} values joined by {separator:?}")))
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
    pub fn line(&mut self) -> Result<String> {
        self.finish_line()?;
        if !self.fill_to(1)? {
            return Err(self.unexpected("a line"));
        }
        let line = self.gather(|next, _| next != '\n')?;
        self.skip_line_end()?;
        Ok(line)
    }

    /// The next word, cut off after about `limit` bytes; empty at the end of the input.
    pub(super) fn word(&mut self, limit: usize) -> Result<String> {
        self.skip(is_space)?;
        self.gather(|next, len| !is_space(next) && len < limit)
    }

    /// Takes characters while `test` passes the next one and the length so far.
    fn gather(&mut self, test: impl Fn(char, usize) -> bool) -> Result<String> {
        let mut text = String::new();
        self.skip(|next| {
            let wanted = test(next, text.len());
            if wanted {
                text.try_reserve(4).unwrap_or_else(|_| memory::exhausted());
                text.push(next);
            }
            wanted
        })?;
        Ok(text)
    }

    #[inline(always)]
    fn number<T: FromStr + TryFrom<u32>>(&mut self) -> Result<T> {
        self.skip(is_space)?;
        // Nearly every number is a few digits that are already in the buffer.
        let mut value = 0;
        for (len, &byte) in self.unread().iter().enumerate() {
            if byte.is_ascii_digit() && len < 9 {
                value = 10 * value + u32::from(byte - b'0');
            } else if let (b' ' | b'\n' | b'\r', Ok(number)) = (byte, T::try_from(value)) {
                self.head += len;
                return Ok(number);
            } else {
                break;
            }
        }
        // A word that was cut off is no number.
        let word = self.word(64)?;
        let fault = || self.mismatch(&word, &format!("a number ({})", std::any::type_name::<T>()));
        word.parse().ok().filter(|_| word.len() < 64).ok_or_else(fault)
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Token for $number {
            fn read_from(input: &mut Input) -> Result<Self> {
                input.number()
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f64);

impl Token for char {
    fn read_from(input: &mut Input) -> Result<Self> {
        let next = input.skip(is_space)?.ok_or_else(|| input.unexpected("a character"))?;
        input.head += input.char_at(0)?.map_or(0, |(_, len)| len);
        Ok(next)
    }
}

impl Token for String {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.skip(is_space)?.ok_or_else(|| input.unexpected("a word"))?;
        input.word(usize::MAX)
    }
}

impl<T: Token + Default, const N: usize> Token for [T; N] {
    fn read_from(input: &mut Input) -> Result<Self> {
        let mut values = [(); N].map(|()| T::default());
        for value in &mut values {
            *value = input.read()?;
        }
        Ok(values)
    }
}
