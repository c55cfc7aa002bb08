//! Connected regions, and their outlines.

mod linked;
pub mod runs;

use std::ops::Range;

use self::runs::Runs;
use crate::grid::table::Table;
use crate::grid::{moves, size, Grid};

const ON_HEXAGONS: &str = "for the outline of hexagons, count with `Shifted::moves_from`";

/// The regions of a grid, numbered from 0 in the reading order of their first cells.
///
/// ```
/// let open = gridcore::Grid::from_fn([2, 4], |[row, column]| column != 1 && [row, column] != [0, 3]);
/// let rooms = open.walk().regions();
/// assert_eq!(rooms.count(), 2);
/// assert_eq!(rooms.sizes(), [2, 3]);
/// assert_eq!((rooms.of([1, 3]), rooms.of([0, 1])), (Some(1), None));
/// assert_eq!(rooms.cells()[1], [[0, 2], [1, 2], [1, 3]]);
/// assert_eq!(rooms.boxes()[1], [0..2, 2..4]);
/// assert_eq!((rooms.perimeters(), rooms.sides()), (vec![6, 8], vec![4, 6]));
/// ```
#[derive(Clone)]
pub struct Regions<const N: usize> {
    pub(crate) runs: Runs<N>,
    pub(crate) sizes: Vec<usize>,
    /// Whether the cells are squares or cubes.
    pub(crate) has_faces: bool,
}

impl<const N: usize> Regions<N> {
    pub(crate) fn new(mut runs: Runs<N>) -> Self {
        Regions { sizes: runs.finish(), runs, has_faces: true }
    }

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

    /// For each region, the smallest box that holds it, as a range of coordinates for each axis.
    /// A box never wraps around an edge. O(cells), and less where rows have long open runs.
    #[must_use]
    pub fn boxes(&self) -> Vec<[Range<usize>; N]> {
        let mut boxes = vec![self.runs.layout.size.map(|side| side..0); self.count()];
        self.runs.for_each_stretch(|region, first, last| {
            for (axis, range) in boxes[region].iter_mut().enumerate() {
                *range = range.start.min(first[axis])..range.end.max(last[axis] + 1);
            }
        });
        boxes
    }

    /// For each region, how many faces of its cells have something else beyond them: a wall, another
    /// region or the outside. Those of its holes count too, and so does an edge that wraps.
    ///
    /// # Panics
    ///
    /// On hexagons.
    #[must_use]
    #[track_caller]
    pub fn perimeters(&self) -> Vec<usize> {
        assert!(self.has_faces, "{}", ON_HEXAGONS);
        // The walls have the first count.
        let (labels, mut pairs) = (self.labels(), vec![0; 1 + self.count()]);
        for start in size::row_starts(labels.size) {
            let row =
                |start| &labels.values[size::rank(labels.size, start)..][..labels.size[N - 1]];
            let mut count_pairs = |row: &[u32], other: &[u32]| {
                for (&label, &beside) in row.iter().zip(other) {
                    pairs[label as usize] += usize::from(label == beside);
                }
            };
            count_pairs(row(start), &row(start)[1..]);
            for before in (0..N - 1).filter_map(|face| labels.step(start, moves::face(face))) {
                count_pairs(row(start), row(before));
            }
        }
        // Each pair of cells of one region that touch hides two faces.
        self.sizes.iter().zip(&pairs[1..]).map(|(cells, pairs)| 2 * N * cells - 2 * pairs).collect()
    }

    fn labels(&self) -> Table<u32, N> {
        Table { size: self.runs.layout.size, values: self.runs.labels() }
    }
}

impl<T: PartialEq, const N: usize> Table<T, N> {
    /// The [`Regions`] in which face neighbours hold equal values. For other moves, ask a
    /// [walk](Self::walk) that [allows](crate::Walk::allow) the steps between equal values.
    ///
    /// ```
    /// let crop = gridcore::Table::from_fn([2, 3], |[row, column]| row == 0 || column == 1);
    /// assert_eq!(crop.regions().sizes(), [4, 1, 1]);
    /// ```
    ///
    /// # Complexity
    ///
    /// O(cells), times the slowly growing factor of union-find.
    #[must_use]
    pub fn regions(&self) -> Regions<N> {
        let (all, back) = (Grid::full(self.size), moves::faces().take(N).collect::<Vec<_>>());
        Regions::new(Runs::linked_by(&all, &back, |from, to, _| self[from] == self[to]))
    }
}

impl Regions<2> {
    /// For each region, how many straight sides its [perimeter](Self::perimeters) has. Two that only
    /// cross at a corner are separate.
    #[must_use]
    #[track_caller]
    pub fn sides(&self) -> Vec<usize> {
        assert!(self.has_faces, "{}", ON_HEXAGONS);
        let (labels, mut sides) = (self.labels(), vec![0; self.count()]);
        for (cell, &label) in labels.iter().filter(|&(_, &label)| label > 0) {
            let holds = |offset| labels.step(cell, offset).is_some_and(|to| labels[to] == label);
            // A side is counted at its first face, going clockwise round the region.
            for [down, right] in moves::CLOCKWISE {
                let goes_on_before = holds([-right, down]) && !holds([down - right, right + down]);
                sides[label as usize - 1] += usize::from(!holds([down, right]) && !goes_on_before);
            }
        }
        sides
    }
}

impl<const N: usize> std::fmt::Debug for Regions<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Regions {:?}", self.sizes)
    }
}
