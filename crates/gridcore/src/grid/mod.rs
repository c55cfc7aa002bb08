//! A set of cells, one bit each.

pub(crate) mod bits;
pub(crate) mod layout;
pub mod moves;
pub(crate) mod picture;
pub(crate) mod size;
pub(crate) mod table;

use std::fmt;

use self::bits::Bits;
use self::layout::Layout;
use crate::{memory, Drawing};

/// A set of cells in two or three dimensions, one bit each. Searches take the cells in the set as
/// open, and all others as walls.
///
/// A size is `[rows, columns]` or `[levels, rows, columns]`, and a cell is its coordinates in the
/// same order, counted from 0.
///
/// ```
/// use gridcore::Grid;
///
/// let mut open = Grid::full([2, 3]);
/// open.set([0, 1], false);
/// assert_eq!(open.to_string(), ".#.\n...\n");
/// assert_eq!(open.count(), 5);
///
/// let top = Grid::from_fn([2, 3], |[row, _]| row == 0);
/// assert_eq!(open.intersection(&top).iter().collect::<Vec<_>>(), [[0, 0], [0, 2]]);
/// assert_eq!(open.union(&top), Grid::full([2, 3]));
/// assert_eq!(top.difference(&open).count(), 1);
/// ```
///
/// # Panics
///
/// Every method panics on a cell outside the grid, on two grids of different sizes, and on a size
/// of more than 2^30 cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<const N: usize> {
    pub(crate) layout: Layout<N>,
    bits: Bits,
}

impl<const N: usize> Grid<N> {
    /// A grid with no cell in it: all walls.
    pub fn empty(size: [usize; N]) -> Self {
        size::assert_fits(&size);
        let layout = Layout::new(size);
        Grid::from_words(layout, memory::filled(0, layout.words))
    }

    /// A grid with every cell in it: all open.
    pub fn full(size: [usize; N]) -> Self {
        Grid::from_fn(size, |_| true)
    }

    /// The cells that pass `test`, which sees them in reading order.
    pub fn from_fn(size: [usize; N], mut test: impl FnMut([usize; N]) -> bool) -> Self {
        Grid::from_cells(size, size::all_cells(size).filter(|&cell| test(cell)))
    }

    /// Exactly these cells.
    pub fn from_cells(size: [usize; N], cells: impl IntoIterator<Item = [usize; N]>) -> Self {
        let mut grid = Grid::empty(size);
        for cell in cells {
            grid.set(cell, true);
        }
        grid
    }

    /// The length of each side.
    pub fn size(&self) -> [usize; N] {
        self.layout.size
    }

    /// Whether `cell` is in the set.
    #[track_caller]
    pub fn get(&self, cell: [usize; N]) -> bool {
        self.bits[self.layout.bit_of(cell)]
    }

    /// Puts `cell` into the set, or takes it out.
    #[track_caller]
    pub fn set(&mut self, cell: [usize; N], value: bool) {
        self.bits.set(self.layout.bit_of(cell), value);
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        self.bits.count_ones()
    }

    /// The cells in the set, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = [usize; N]> + '_ {
        self.bits.iter_ones().map(move |bit| self.layout.cell_of(bit))
    }

    /// The cells in the set that lie on the outside of the grid, in reading order.
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([3, 3], |[row, _]| row == 1);
    /// assert_eq!(open.edge().collect::<Vec<_>>(), [[1, 0], [1, 2]]);
    /// ```
    pub fn edge(&self) -> impl Iterator<Item = [usize; N]> + '_ {
        let size = self.size();
        self.iter().filter(move |cell| (0..N).any(|axis| [0, size[axis] - 1].contains(&cell[axis])))
    }

    /// The cells in either set.
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    /// The cells in both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    /// The cells in this set and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    /// The cell at `offset` from `cell`, if it is inside the grid and open.
    ///
    /// ```
    /// use gridcore::{moves, Grid};
    ///
    /// let open = Grid::full([2, 2]);
    /// assert_eq!(open.step([0, 0], moves::DOWN), Some([1, 0]));
    /// assert_eq!(open.step([0, 0], moves::UP), None);
    /// assert_eq!(open.neighbours([0, 0]).collect::<Vec<_>>(), [[0, 1], [1, 0]]);
    /// ```
    #[track_caller]
    pub fn step(&self, mut cell: [usize; N], offset: [isize; N]) -> Option<[usize; N]> {
        size::assert_inside(&self.size(), &cell);
        for axis in 0..N {
            let moved = cell[axis].checked_add_signed(offset[axis]);
            cell[axis] = moved.filter(|&place| place < self.size()[axis])?;
        }
        self.get(cell).then_some(cell)
    }

    /// The open cells that share a face with `cell`, in reading order.
    pub fn neighbours(&self, cell: [usize; N]) -> impl Iterator<Item = [usize; N]> + '_ {
        moves::faces().filter_map(move |offset| self.step(cell, offset))
    }

    pub(crate) fn from_words(layout: Layout<N>, words: Vec<u64>) -> Self {
        Grid { layout, bits: Bits::from_vec(words) }
    }

    pub(crate) fn raw(&self) -> &[u64] {
        self.bits.as_raw_slice()
    }

    /// The bit of `cell`, unless it is a wall.
    #[inline(always)]
    pub(crate) fn open_bit(&self, cell: [usize; N]) -> Option<isize> {
        let bit = self.layout.bit_of(cell);
        self.bits[bit].then_some(bit as isize)
    }

    fn combine(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        assert_eq!(self.size(), other.size(), "the grids differ in size");
        let words = self.raw().iter().zip(other.raw()).map(|(&a, &b)| merge(a, b));
        Grid::from_words(self.layout, memory::collect(self.layout.words, words))
    }
}

/// Prints open cells as `.` and walls as `#`, with a blank line between levels.
impl<const N: usize> fmt::Display for Grid<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Drawing::new(self, '.', '#').fmt(f)
    }
}

impl<const N: usize> fmt::Debug for Grid<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid {:?}\n{self}", self.size())
    }
}
