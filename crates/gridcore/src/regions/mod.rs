//! Connected regions, and their outlines.

pub mod runs;

use self::runs::Runs;
use crate::grid::table::Table;
use crate::grid::{moves, size};

/// The regions of a grid, numbered from 0 in the reading order of their first cells.
///
/// ```
/// let open = gridcore::Grid::from_fn([2, 4], |[row, column]| column != 1 && [row, column] != [0, 3]);
/// let rooms = open.walk().regions();
/// assert_eq!(rooms.count(), 2);
/// assert_eq!(rooms.sizes(), [2, 3]);
/// assert_eq!((rooms.of([1, 3]), rooms.of([0, 1])), (Some(1), None));
/// assert_eq!(rooms.cells()[1], [[0, 2], [1, 2], [1, 3]]);
/// assert_eq!((rooms.perimeters(), rooms.sides()), (vec![6, 8], vec![4, 6]));
/// ```
#[derive(Clone)]
pub struct Regions<const N: usize> {
    runs: Runs<N>,
    sizes: Vec<usize>,
}

impl<const N: usize> Regions<N> {
    /// How many regions there are.
    #[must_use]
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The number of cells in each region.
    #[must_use]
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The region that holds `cell`, or `None` for a wall.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn of(&self, cell: [usize; N]) -> Option<usize> {
        size::assert_inside(self.runs.layout.size, cell);
        self.runs.region_of(cell)
    }

    /// The cells of each region, in reading order.
    #[must_use]
    pub fn cells(&self) -> Vec<Vec<[usize; N]>> {
        let mut cells: Vec<_> = self.sizes.iter().map(|&len| Vec::with_capacity(len)).collect();
        for (cell, &label) in self.labels().iter().filter(|&(_, &label)| label > 0) {
            cells[label as usize - 1].push(cell);
        }
        cells
    }

    /// For each region, how many faces of its cells have something else beyond them: a wall, another
    /// region or the outside. Those of its holes count too.
    #[must_use]
    pub fn perimeters(&self) -> Vec<usize> {
        // Each pair of cells of one region that touch hides two faces.
        self.sum_over_cells(|holds| {
            let touching = (0..N).filter(|&face| holds(moves::face(face))).count();
            2 * (N - touching)
        })
    }

    /// For each region, the sum of `count` over its cells. That may ask whether the cell at an
    /// offset is in the same region.
    #[inline]
    fn sum_over_cells(&self, count: impl Fn(&dyn Fn([isize; N]) -> bool) -> usize) -> Vec<usize> {
        // The walls have the first sum.
        let (labels, mut sums) = (self.labels(), vec![0; 1 + self.count()]);
        for (cell, &label) in labels.iter() {
            sums[label as usize] +=
                count(&|offset| labels.step(cell, offset).is_some_and(|to| labels[to] == label));
        }
        sums.split_off(1)
    }

    fn labels(&self) -> Table<u32, N> {
        Table { size: self.runs.layout.size, values: self.runs.labels() }
    }
}

impl Regions<2> {
    /// For each region, how many straight sides its [perimeter](Self::perimeters) has. Two that only
    /// cross at a corner are separate.
    #[must_use]
    pub fn sides(&self) -> Vec<usize> {
        // A side is counted at its first face, going clockwise round the cell.
        self.sum_over_cells(|holds| {
            let starts_a_side = |&[down, right]: &[isize; 2]| {
                let goes_on_before = holds([-right, down]) && !holds([down - right, right + down]);
                !holds([down, right]) && !goes_on_before
            };
            moves::CLOCKWISE.iter().filter(|face| starts_a_side(face)).count()
        })
    }
}

impl<const N: usize> std::fmt::Debug for Regions<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Regions {:?}", self.sizes)
    }
}
