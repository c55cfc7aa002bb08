//! Grids and pictures with marks on them.

use std::fmt;

use super::error::Result;
#[cfg(feature = "local")]
use super::output::Show;
use super::output::{send_bytes, Output};
use crate::grid::picture::Picture;
use crate::grid::table::Table;
use crate::grid::Grid;

/// A colour for a drawing. It shows only under `--show`, on a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Plain,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

/// A character in a colour. In the cargo build, `{:#}` prints it with the colour.
#[derive(Clone, Copy, Debug)]
struct Ink(char, #[cfg_attr(not(feature = "local"), allow(dead_code))] Colour);

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(feature = "local")]
        if f.alternate() {
            let style = style_of(self.1);
            return write!(f, "{style}{}{style:#}", self.0);
        }
        self.0.fmt(f)
    }
}

#[cfg(feature = "local")]
fn style_of(colour: Colour) -> anstyle::Style {
    use anstyle::AnsiColor;

    let colour = match colour {
        Colour::Plain => return anstyle::Style::new(),
        Colour::Red => AnsiColor::Red,
        Colour::Green => AnsiColor::Green,
        Colour::Yellow => AnsiColor::Yellow,
        Colour::Blue => AnsiColor::Blue,
        Colour::Magenta => AnsiColor::Magenta,
        Colour::Cyan => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

/// A grid with coloured marks, to print with [`Output::draw`]. It prints a row a line, with a blank
/// line between levels.
///
/// ```
/// use gridcore::{Colour, Drawing, Grid};
///
/// let open = Grid::from_fn([2, 3], |cell| cell != [0, 1]);
/// let route = open.route([0, 0], [0, 2]).unwrap();
/// let drawing = Drawing::new(&open, '.', '#')
///     .mark(route.path, '*', Colour::Yellow)
///     .mark([[0, 0]], 'S', Colour::Green);
/// assert_eq!(drawing.to_string(), "S#*\n***\n");
/// ```
#[derive(Clone, Debug)]
pub struct Drawing<const N: usize>(Table<Ink, N>);

impl<const N: usize> Drawing<N> {
    /// The cells of `grid` as `open`, and all others as `wall`.
    #[must_use]
    pub fn new(grid: &Grid<N>, open: char, wall: char) -> Self {
        Drawing(Table::filled(grid.size(), Ink(wall, Colour::Plain))).mark(
            grid,
            open,
            Colour::Plain,
        )
    }

    /// Draws `symbol` on `cells`, over whatever is there.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[must_use]
    #[track_caller]
    pub fn mark(
        mut self,
        cells: impl IntoIterator<Item = [usize; N]>,
        symbol: char,
        colour: Colour,
    ) -> Self {
        for cell in cells {
            self.0[cell] = Ink(symbol, colour);
        }
        self
    }
}

/// `{:#}` adds the colours.
impl<const N: usize> fmt::Display for Drawing<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        crate::grid::size::print(f, self.0.size(), "", |cell| self.0[cell])
    }
}

impl Output<'_> {
    /// Prints a drawing: in colour under `--show` on a terminal, and otherwise plain.
    pub fn draw<const N: usize>(&mut self, drawing: &Drawing<N>) -> Result<()> {
        #[cfg(feature = "local")]
        if self.show == Show::InColour {
            return write!(self, "{drawing:#}");
        }
        write!(self, "{drawing}")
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
    /// # Panics
    ///
    /// If the grid and the picture differ in size.
    #[track_caller]
    pub fn paint(
        &mut self,
        mut picture: Picture,
        cells: &Grid<2>,
        symbol: char,
        colour: Colour,
    ) -> Result<()> {
        /// No picture holds a NUL, so it can stand for paint of several bytes.
        const PAINTED: u8 = 0;

        assert_eq!(picture.size(), cells.size(), "the picture and the grid differ in size");
        let is_byte = symbol.is_ascii();
        #[cfg(feature = "local")]
        let is_byte = is_byte && self.show != Show::InColour;
        if is_byte && picture.wide.is_empty() {
            picture.fill(cells, symbol as u8);
            return send_bytes(&mut *self.sink, picture.text);
        }
        let paint = Ink(symbol, colour).to_string();
        #[cfg(feature = "local")]
        let paint =
            if self.show == Show::InColour { format!("{:#}", Ink(symbol, colour)) } else { paint };
        picture.fill(cells, PAINTED);
        let mut text = Vec::new();
        for (place, &byte) in picture.text.iter().enumerate() {
            match picture.wide_at(place) {
                Some(wide) => text.extend(wide.encode_utf8(&mut [0; 4]).bytes()),
                None if byte == PAINTED => text.extend(paint.bytes()),
                None => text.push(byte),
            }
        }
        send_bytes(&mut *self.sink, &text)
    }
}
