//! Where answers and drawings go.

mod drawing;
mod ink;
mod minus_one;

use std::fmt;
use std::io::{BufWriter, Write};

pub use self::drawing::Drawing;
pub use self::ink::Colour;
use self::ink::Ink;
pub use self::minus_one::OrMinusOne;
use crate::error::{Error, Result};
use crate::grid::picture::{Picture, Symbol};
use crate::grid::Grid;

/// What the user asked to see beside the answer.
#[derive(Debug, PartialEq)]
pub enum Show {
    Nothing,
    Plain,
    InColour,
}

/// A solver's buffered output. `write!` and `writeln!` work on it with no import.
///
/// The text goes out when `solve` returns. So `println!` overtakes it, and `process::exit` loses it.
///
/// ```
/// let mut text = Vec::new();
/// writeln!(gridcore::Output::new(&mut text), "{} steps", 7)?;
/// assert_eq!(text, b"7 steps\n");
/// # Ok::<(), gridcore::Error>(())
/// ```
pub struct Output<'a> {
    sink: BufWriter<Box<dyn Write + 'a>>,
    show: Show,
}

impl<'a> Output<'a> {
    /// Writes to `sink`, at the latest when dropped.
    #[must_use]
    pub fn new(sink: impl Write + 'a) -> Self {
        Output { sink: BufWriter::new(Box::new(sink)), show: Show::Nothing }
    }

    pub(crate) fn with_capacity(capacity: usize, sink: Box<dyn Write + 'a>, show: Show) -> Self {
        Output { sink: BufWriter::with_capacity(capacity, sink), show }
    }

    /// What `write!` and `writeln!` call.
    ///
    /// # Errors
    ///
    /// If the text cannot be written.
    #[inline]
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        self.sink.write_fmt(text).map_err(Error::Output)
    }

    /// Sends what has been written on its way now, as an interactive problem needs.
    ///
    /// # Errors
    ///
    /// If the text cannot be written.
    pub fn flush(&mut self) -> Result<()> {
        self.sink.flush().map_err(Error::Output)
    }

    /// Whether the user passed `--show`, and so wants a [`Drawing`] after each answer.
    #[inline]
    #[must_use]
    pub fn showing(&self) -> bool {
        self.show != Show::Nothing
    }

    /// Prints a drawing: in colour under `--show` on a terminal, and otherwise plain.
    ///
    /// # Errors
    ///
    /// If the text cannot be written.
    pub fn draw<const N: usize>(&mut self, drawing: &Drawing<N>) -> Result<()> {
        self.put(drawing)
    }

    fn put(&mut self, drawing: impl fmt::Display) -> Result<()> {
        match self.show {
            Show::InColour => write!(self, "{drawing:#}"),
            _ => write!(self, "{drawing}"),
        }
    }

    /// Prints `picture` with `symbol` on `cells`, and nothing else changed.
    ///
    /// ```
    /// use gridcore::{Colour, Input, Output, Until};
    ///
    /// let mut input = Input::new("|* |  |\n|_\n".as_bytes());
    /// let picture = input.picture(Until::Rows(2))?.unwrap();
    /// let wet = picture.cells_with([' ', '*']).flood(picture.find('*'));
    /// let mut text = Vec::new();
    /// Output::new(&mut text).paint(picture, &wet, '~', Colour::Blue)?;
    /// assert_eq!(text, b"|~~|  |\n|_\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text cannot be written.
    ///
    /// # Panics
    ///
    /// If the grid and the picture differ in size.
    #[track_caller]
    #[inline]
    pub fn paint(
        &mut self,
        mut picture: Picture,
        cells: &Grid<2>,
        symbol: char,
        colour: Colour,
    ) -> Result<()> {
        assert_eq!(picture.size(), cells.size(), "the picture and the grid differ in size");
        if self.show != Show::InColour {
            if let Some(text) = picture.painted(cells, symbol) {
                return self.sink.write_all(text).map_err(Error::Output);
            }
        }
        picture.symbols().try_for_each(|next| match next {
            (_, Some(cell)) if cells.get(cell) => self.put(Ink { symbol, colour }),
            (Symbol::Byte(byte), _) => self.sink.write_all(&[byte]).map_err(Error::Output),
            (Symbol::Wide(original), _) => write!(self, "{original}"),
        })
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Output").field("show", &self.show).finish_non_exhaustive()
    }
}
