//! Where answers go.

use std::convert::TryFrom;
use std::fmt;
use std::io::{BufWriter, Write};

use super::error::{Error, Result};

/// How much output is gathered before it is written.
pub const BUFFER_BYTES: usize = 1 << 16;

/// What the user asked to see beside the answer.
#[cfg(feature = "local")]
#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    Nothing,
    Plain,
    InColour,
}

/// A solver's buffered output. `write!` and `writeln!` work on it with no import.
///
/// The text goes out when `solve` returns or the process exits. `println!` would overtake it, so a
/// solver uses one or the other.
///
/// ```
/// let mut text = Vec::new();
/// writeln!(gridcore::Output::new(&mut text), "{} steps", 7)?;
/// assert_eq!(text, b"7 steps\n");
/// # Ok::<(), gridcore::Error>(())
/// ```
pub struct Output<'a> {
    pub(crate) sink: BufWriter<Box<dyn Write + 'a>>,
    #[cfg(feature = "local")]
    pub(crate) show: Show,
}

impl<'a> Output<'a> {
    /// Writes to `sink`, at the latest when dropped.
    #[must_use]
    pub fn new(sink: impl Write + 'a) -> Self {
        Output {
            sink: BufWriter::with_capacity(BUFFER_BYTES, Box::new(sink)),
            #[cfg(feature = "local")]
            show: Show::Nothing,
        }
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        self.sink.write_fmt(text).map_err(Error::Output)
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

/// Makes a missing distance -1, for printing.
///
/// ```
/// use gridcore::OrMinusOne;
///
/// let open = gridcore::Grid::from_fn([1, 4], |cell| cell != [0, 2]);
/// assert_eq!(open.distance([0, 0], [0, 1]).or_minus_one(), 1);
/// assert_eq!(open.distance([0, 0], [0, 3]).or_minus_one(), -1);
/// ```
pub trait OrMinusOne {
    /// The distance, or -1 if there is none.
    ///
    /// # Panics
    ///
    /// If the distance does not fit in an `i64`.
    #[must_use]
    fn or_minus_one(self) -> i64;
}

impl OrMinusOne for Option<usize> {
    #[track_caller]
    fn or_minus_one(self) -> i64 {
        self.map_or(Ok(-1), i64::try_from).expect("the distance does not fit in an i64")
    }
}
