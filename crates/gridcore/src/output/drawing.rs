//! A grid with marks on it, for `--show`.

use std::fmt;

use crate::grid::{size, Grid};
use crate::memory;
use crate::output::ink::{Colour, Ink};

/// A grid with coloured marks, to print with [`Output::draw`](crate::Output::draw). It prints a row
/// a line, with a blank line between levels.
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
pub struct Drawing<const N: usize> {
    size: [usize; N],
    inks: Vec<Ink>,
}

impl<const N: usize> Drawing<N> {
    /// The cells of `grid` as `open`, and all others as `wall`.
    #[must_use]
    pub fn new(grid: &Grid<N>, open: char, wall: char) -> Self {
        let size = grid.size();
        let inks = memory::filled(Ink { symbol: wall, colour: Colour::Plain }, size::area(&size));
        Drawing { size, inks }.mark(grid.iter(), open, Colour::Plain)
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
            self.inks[size::rank(self.size, cell)] = Ink { symbol, colour };
        }
        self
    }
}

/// `{:#}` adds the colours.
impl<const N: usize> fmt::Display for Drawing<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (ink, done) in self.inks.iter().zip(1..) {
            fmt::Display::fmt(ink, f)?;
            f.write_str(size::line_ends(&self.size, done))?;
        }
        Ok(())
    }
}
