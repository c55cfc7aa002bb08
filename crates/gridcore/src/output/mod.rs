//! Where answers and drawings go.

mod drawing;

use std::fmt;
use std::io::{self, BufWriter, Write};

pub use self::drawing::Drawing;
use crate::{size, Grid, Picture};

/// A colour for a drawing. It shows only under `--show`, on a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Red = 31,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

/// What the user asked to see beside the answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    Nothing,
    Plain,
    InColour,
}

/// A solver's buffered output. `write!` and `writeln!` work on it with no import.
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
    pub fn new(sink: impl Write + 'a) -> Self {
        Output::with(BufWriter::new(Box::new(sink)), Show::Nothing)
    }

    /// What `write!` and `writeln!` call.
    #[inline]
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        self.sink.write_fmt(text)
    }

    /// Whether the user passed `--show`, and so wants a [`Drawing`] after each answer.
    pub fn showing(&self) -> bool {
        self.show != Show::Nothing
    }

    /// Prints a drawing, a row a line, with a blank line between levels.
    pub fn draw<const N: usize>(&mut self, drawing: &Drawing<N>) -> io::Result<()> {
        for cell in size::all_cells(drawing.size) {
            let (symbol, colour) = drawing.top(cell);
            self.put(symbol, colour)?;
            self.sink.write_all(size::line_ends_after(drawing.size, cell).as_bytes())?;
        }
        Ok(())
    }

    /// Prints `picture` with `symbol` on `cells`, and nothing else changed.
    ///
    /// ```
    /// use gridcore::{Colour, Input, Output, Until};
    ///
    /// let mut input = Input::new("|* |  |\n|_\n".as_bytes());
    /// let picture = input.picture(Until::Rows(2))?.unwrap();
    /// let wet = picture.select(" *").flood(picture.find('*'));
    /// let mut text = Vec::new();
    /// Output::new(&mut text).paint(picture, &wet, '~', Colour::Blue)?;
    /// assert_eq!(text, b"|~~|  |\n|_\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the grid and the picture differ in size.
    #[inline]
    pub fn paint(
        &mut self,
        mut picture: Picture,
        cells: &Grid<2>,
        symbol: char,
        colour: Colour,
    ) -> io::Result<()> {
        assert_eq!(picture.size(), cells.size(), "the picture and the grid differ in size");
        if self.show != Show::InColour {
            if let Some(text) = picture.painted(cells, symbol) {
                return self.sink.write_all(text);
            }
        }
        picture.for_each(|original, cell| match cell {
            Some(cell) if cells.get(cell) => self.put(symbol, Some(colour)),
            _ => self.sink.write_all(original),
        })
    }

    pub(crate) fn with(sink: BufWriter<Box<dyn Write + 'a>>, show: Show) -> Self {
        Output { sink, show }
    }

    fn put(&mut self, symbol: char, colour: Option<Colour>) -> io::Result<()> {
        match colour.filter(|_| self.show == Show::InColour) {
            Some(colour) => write!(self.sink, "\x1b[1;{}m{symbol}\x1b[0m", colour as u8),
            None => self.sink.write_all(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
