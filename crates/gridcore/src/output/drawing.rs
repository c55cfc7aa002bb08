//! A grid with marks on it, for `--show`.

use crate::{Colour, Grid};

/// A grid with layers of coloured marks, to print with [`Output::draw`](crate::Output::draw).
///
/// ```
/// use gridcore::{Colour, Drawing, Grid, Output};
///
/// let open = Grid::from_fn([2, 3], |cell| cell != [0, 1]);
/// let route = open.search().route([[0, 0]], [[0, 2]]).unwrap();
/// let drawing = Drawing::new(&open, '.', '#')
///     .mark(route.path, '*', Colour::Yellow)
///     .mark([[0, 0]], 'S', Colour::Green);
/// let mut text = Vec::new();
/// Output::new(&mut text).draw(&drawing)?;
/// assert_eq!(text, b"S#*\n***\n");
/// # Ok::<(), gridcore::Error>(())
/// ```
pub struct Drawing<const N: usize> {
    pub(super) size: [usize; N],
    wall: char,
    layers: Vec<Layer<N>>,
}

struct Layer<const N: usize> {
    cells: Grid<N>,
    symbol: char,
    colour: Option<Colour>,
}

impl<const N: usize> Drawing<N> {
    /// The cells of `grid` as `open`, and all others as `wall`.
    pub fn new(grid: &Grid<N>, open: char, wall: char) -> Self {
        let floor = Layer { cells: grid.clone(), symbol: open, colour: None };
        Drawing { size: grid.size(), wall, layers: vec![floor] }
    }

    /// Draws `symbol` on `cells`, over whatever is there.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[must_use]
    pub fn mark(
        mut self,
        cells: impl IntoIterator<Item = [usize; N]>,
        symbol: char,
        colour: Colour,
    ) -> Self {
        let cells = Grid::from_cells(self.size, cells);
        self.layers.push(Layer { cells, symbol, colour: Some(colour) });
        self
    }

    /// What shows at `cell`.
    pub(super) fn top(&self, cell: [usize; N]) -> (char, Option<Colour>) {
        let layer = self.layers.iter().rfind(|layer| layer.cells.get(cell));
        layer.map_or((self.wall, None), |layer| (layer.symbol, layer.colour))
    }
}
