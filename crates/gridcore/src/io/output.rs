//! Where answers go.

use std::convert::TryInto;
use std::fmt::{self, Display};
use std::io::Write;

use super::error::{Error, Result};

/// What the user asked to see beside the answer.
#[cfg(feature = "local")]
#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    Nothing,
    Plain,
    InColour,
}

/// A solver's output. `write!` and `writeln!` work on it with no import.
///
/// The one that [`run`](crate::run) lends is buffered: its text goes out when `solve` returns or the
/// process exits. `println!` would overtake it, so a solver uses one or the other: the cargo build
/// ends with an error where that would happen.
///
/// ```
/// let mut text = Vec::new();
/// writeln!(gridcore::Output::new(&mut text), "{} steps", 7)?;
/// assert_eq!(text, b"7 steps\n");
/// # Ok::<(), gridcore::Error>(())
/// ```
pub struct Output<'a> {
    pub(super) sink: Box<dyn Write + 'a>,
    #[cfg(feature = "local")]
    pub(crate) show: Show,
}

impl<'a> Output<'a> {
    /// Hands all text to `sink` at once, and holds nothing back. For many short lines,
    /// use [`run`](crate::run), or give it a `BufWriter`.
    #[must_use]
    pub fn new(sink: impl Write + 'a) -> Self {
        Output {
            sink: Box::new(sink),
            #[cfg(feature = "local")]
            show: Show::Nothing,
        }
    }

    /// What `write!` and `writeln!` call.
    #[inline]
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        #[cfg(feature = "local")]
        return send_text(&mut *self.sink, text).map_err(Error::Output);
        #[cfg(not(feature = "local"))]
        self.sink.write_fmt(text).map_err(Error::Output)
    }

    /// Prints `values` on one line, with a space between them.
    ///
    /// ```
    /// let text = gridcore::answer("", |_, out| {
    ///     out.write_list([3, -1, 4])?;
    ///     out.write_list([0, 6].iter().map(|place| place + 1))
    /// });
    /// assert_eq!(text?, "3 -1 4\n1 7\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    pub fn write_list(&mut self, values: impl IntoIterator<Item = impl Display>) -> Result<()> {
        let mut gap = "";
        for value in values {
            write!(self, "{gap}{value}")?;
            gap = " ";
        }
        writeln!(self)
    }

    /// Prints the line `Yes` or `No`.
    ///
    /// ```
    /// assert_eq!(gridcore::answer("", |_, out| out.write_yes_no(2 < 3))?, "Yes\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    #[inline]
    pub fn write_yes_no(&mut self, is_yes: bool) -> Result<()> {
        send_bytes(&mut *self.sink, if is_yes { b"Yes\n" } else { b"No\n" })
    }

    /// Prints the line `YES` or `NO`.
    ///
    /// ```
    /// assert_eq!(gridcore::answer("", |_, out| out.write_yes_no_upper(3 < 2))?, "NO\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    #[inline]
    pub fn write_yes_no_upper(&mut self, is_yes: bool) -> Result<()> {
        send_bytes(&mut *self.sink, if is_yes { b"YES\n" } else { b"NO\n" })
    }

    /// Sends what has been written on its way now, as an interactive problem needs.
    pub fn flush(&mut self) -> Result<()> {
        self.sink.flush().map_err(Error::Output)
    }

    /// Whether the user passed `--show`, and so wants a [`Drawing`](crate::Drawing) after each
    /// answer. A bundle never shows.
    #[must_use]
    pub fn showing(&self) -> bool {
        #[cfg(feature = "local")]
        return self.show != Show::Nothing;
        #[cfg(not(feature = "local"))]
        false
    }
}

/// All text passes through this or [`send_bytes`]. xtask knows a solver that prints to an
/// [`Output`] by their symbols. Each has an `#[inline]` caller, which makes it public to the linker:
/// on Windows, only such symbols are kept.
#[cfg(feature = "local")]
#[inline(never)]
fn send_text(sink: &mut dyn Write, text: fmt::Arguments) -> std::io::Result<()> {
    sink.write_fmt(text)
}

#[cfg_attr(feature = "local", inline(never))]
pub fn send_bytes(sink: &mut dyn Write, bytes: &[u8]) -> Result<()> {
    sink.write_all(bytes).map_err(Error::Output)
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Output { .. }")
    }
}

/// Makes a missing integer -1, for printing.
///
/// ```
/// use gridcore::OrMinusOne;
///
/// let open = gridcore::Grid::from_fn([1, 4], |cell| cell != [0, 2]);
/// assert_eq!(open.distance([0, 0], [0, 3]).or_minus_one(), -1);
/// assert_eq!([7_u8, 9].into_iter().min().or_minus_one(), 7);
/// ```
pub trait OrMinusOne {
    /// The integer, or -1 if there is none.
    ///
    /// # Panics
    ///
    /// If it does not fit in an `i64`.
    #[must_use]
    fn or_minus_one(self) -> i64;
}

impl<T: TryInto<i64>> OrMinusOne for Option<T> {
    #[track_caller]
    fn or_minus_one(self) -> i64 {
        self.map_or(Some(-1), |it| it.try_into().ok()).expect("the number does not fit in an i64")
    }
}
