//! The bitset grid: a set of cells, one bit each. Beside it are the other things that have cells.

pub(crate) mod bits;
pub(crate) mod counts;
pub(crate) mod frame;
mod iter;
pub(crate) mod layout;
pub mod moves;
mod operators;
pub(crate) mod picture;
mod shifts;
mod sight;
pub(crate) mod simd;
pub(crate) mod size;
pub(crate) mod table;
mod text;
mod turns;
mod windows;

use std::{fmt, mem};

use self::bits::{bits_from, low_bits, Bits};
pub use self::iter::GridIter;
use self::layout::Layout;
use self::table::Table;
use crate::memory;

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
/// assert_eq!(top.difference(&open), &top & !&open);
/// ```
///
/// The operators `&`, `|`, `^` and `!` take grids or references to them, and so do `&=`, `|=` and `^=`.
///
/// Any other number of dimensions does not compile:
///
/// ```compile_fail,E0080
/// let _ = gridcore::Grid::full([2, 2, 2, 2]); // "a grid has two or three dimensions"
/// ```
///
/// # Panics
///
/// Unless it says otherwise, a method panics on a cell outside the grid, on two grids of different
/// sizes, and on a size of more than 2^30 cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<const N: usize> {
    pub(crate) layout: Layout<N>,
    bits: Bits,
}

impl<const N: usize> Grid<N> {
    /// A grid with no cell in it: all walls.
    #[must_use]
    #[track_caller]
    pub fn empty(size: [usize; N]) -> Self {
        size::checked_area(size);
        let layout = Layout::new(size);
        Grid::from_words(layout, memory::filled(0, layout.words))
    }

    /// A grid with every cell in it: all open.
    #[must_use]
    #[track_caller]
    pub fn full(size: [usize; N]) -> Self {
        Grid::from_stretches(size, |_, len| low_bits(len))
    }

    /// The cells that pass `test`, which sees them in reading order.
    #[must_use]
    #[track_caller]
    pub fn from_fn(size: [usize; N], mut test: impl FnMut([usize; N]) -> bool) -> Self {
        Grid::from_stretches(size, |first, len| {
            bits::pack((0..len).map(|ahead| {
                let mut cell = first;
                cell[N - 1] += ahead;
                test(cell)
            }))
        })
    }

    /// Exactly these cells.
    #[must_use]
    #[track_caller]
    pub fn from_cells(size: [usize; N], cells: impl IntoIterator<Item = [usize; N]>) -> Self {
        let mut grid = Grid::empty(size);
        for cell in cells {
            grid.set(cell, true);
        }
        grid
    }

    /// The length of each side.
    #[must_use]
    #[inline]
    pub fn size(&self) -> [usize; N] {
        self.layout.size
    }

    /// Whether `cell` is in the set.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn get(&self, cell: [usize; N]) -> bool {
        size::assert_inside(self.size(), cell);
        self.holds(cell)
    }

    /// Puts `cell` into the set, or takes it out.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, cell: [usize; N], value: bool) {
        size::assert_inside(self.size(), cell);
        let bit = self.layout.bit_of(cell);
        let word = &mut self.words_mut()[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }

    /// The number of cells in the set.
    #[must_use]
    pub fn count(&self) -> usize {
        #[cfg(feature = "bitvec")]
        return self.bits.count_ones();
        #[cfg(not(feature = "bitvec"))]
        self.bits.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no cell.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// The cells in the set that lie on the outside of the grid, in reading order.
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([3, 3], |[row, _]| row == 1);
    /// assert_eq!(open.edge().collect::<Vec<_>>(), [[1, 0], [1, 2]]);
    /// ```
    pub fn edge(&self) -> impl Iterator<Item = [usize; N]> + '_ {
        let size = self.size();
        let rim = size::row_starts(size).flat_map(move |mut cell| {
            let is_outer_row = (0..N - 1).any(|axis| [0, size[axis] - 1].contains(&cell[axis]));
            // An inner row has only its first and its last cell on the outside.
            let stride = if is_outer_row { 1 } else { (size[N - 1] - 1).max(1) };
            (0..size[N - 1]).step_by(stride).map(move |column| {
                cell[N - 1] = column;
                cell
            })
        });
        rim.filter(move |&cell| self.holds(cell))
    }

    /// This grid inside a border one cell thick, of open cells or of walls. Every coordinate is one
    /// more than it was.
    ///
    /// ```
    /// let island = gridcore::Grid::empty([1, 2]);
    /// assert_eq!(island.with_border(true).to_string(), "....\n.##.\n....\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn with_border(&self, open: bool) -> Self {
        let inside = Grid::full(self.size());
        Grid::from_stretches(self.size().map(|side| side + 2), |first, len| {
            let border = if open { !inside.stretch_at(first, [-1; N]) } else { 0 };
            (self.stretch_at(first, [-1; N]) | border) & low_bits(len)
        })
    }

    /// The cells in either set.
    #[must_use]
    #[track_caller]
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    /// The cells in both sets.
    #[must_use]
    #[track_caller]
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    /// The cells in this set and not in `other`.
    #[must_use]
    #[track_caller]
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    /// The cell at `offset` from `cell`, if it is open: `None` at a wall, and past the edge.
    ///
    /// ```
    /// use gridcore::moves::{DOWN, RIGHT, UP};
    ///
    /// let open = gridcore::Grid::from_fn([2, 2], |cell| cell != [0, 1]);
    /// assert_eq!([DOWN, RIGHT, UP].map(|by| open.step([0, 0], by)), [Some([1, 0]), None, None]);
    /// assert_eq!([RIGHT, UP].map(|by| open.step_inside([0, 0], by)), [Some([0, 1]), None]);
    /// assert_eq!(open.neighbours([0, 0]).collect::<Vec<_>>(), [[1, 0]]);
    /// ```
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn step(&self, cell: [usize; N], offset: [isize; N]) -> Option<[usize; N]> {
        self.step_inside(cell, offset).filter(|&to| self.holds(to))
    }

    /// The cell at `offset` from `cell`, open or a wall: `None` only past the edge.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn step_inside(&self, cell: [usize; N], offset: [isize; N]) -> Option<[usize; N]> {
        size::assert_inside(self.size(), cell);
        size::step(self.size(), cell, offset)
    }

    /// The open cells that share a face with `cell`, in reading order.
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, cell: [usize; N]) -> impl Iterator<Item = [usize; N]> + '_ {
        // A bit for each open face: the caller's loop then has one branch to guess, not one a face.
        let (mut open, mut cells) = (0, [cell; 6]);
        for (face, offset) in moves::faces().enumerate() {
            cells[face] = size::moved(cell, offset);
            open |= u64::from(self.step(cell, offset).is_some()) << face;
        }
        bits::ones(open).map(move |face| cells[face])
    }

    pub(crate) fn from_words(layout: Layout<N>, words: Vec<u64>) -> Self {
        #[cfg(feature = "bitvec")]
        let words = Bits::from_vec(words);
        Grid { layout, bits: words }
    }

    /// A grid made a word at a time, in reading order. `stretch` is given a cell and a length of at
    /// most 64, and returns a bit for each of that many cells from there to the right.
    #[track_caller]
    pub(crate) fn from_stretches(
        size: [usize; N],
        mut stretch: impl FnMut([usize; N], usize) -> u64,
    ) -> Self {
        size::checked_area(size);
        let layout = Layout::new(size);
        let mut words = memory::filled(0, layout.words);
        for mut cell in size::row_starts(size) {
            while cell[N - 1] < size[N - 1] {
                let len = (size[N - 1] - cell[N - 1]).min(64);
                words[layout.bit_of(cell) / 64] = stretch(cell, len);
                cell[N - 1] += 64;
            }
        }
        Grid::from_words(layout, words)
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        #[cfg(feature = "bitvec")]
        return self.bits.as_raw_slice();
        #[cfg(not(feature = "bitvec"))]
        &self.bits
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        #[cfg(feature = "bitvec")]
        return self.bits.as_raw_mut_slice();
        #[cfg(not(feature = "bitvec"))]
        &mut self.bits
    }

    /// A byte for each cell: 1 in the set, and 0 outside it.
    pub(crate) fn flags(&self) -> Table<u8, N> {
        let (size, area) = (self.size(), size::area(&self.size()));
        // The last eight bytes of a row may reach into the next, which then overwrites them.
        let mut values = memory::filled(0, area + 8);
        for start in size::row_starts(size) {
            let flags = &mut values[size::rank(size, start)..][..size[N - 1].next_multiple_of(8)];
            for (stretch, word) in flags.chunks_mut(64).zip(self.row(start)) {
                for (eight, bits) in stretch.chunks_exact_mut(8).zip(word.to_le_bytes()) {
                    eight.copy_from_slice(&simd::spread(bits).to_le_bytes());
                }
            }
        }
        values.truncate(area);
        Table { size, values }
    }

    /// The words of the row that holds `cell`.
    #[inline]
    pub(crate) fn row(&self, cell: [usize; N]) -> &[u64] {
        &self.words()[self.layout.row_of(cell)..][..self.layout.row_words]
    }

    /// The 64 cells from the one at `offset` from `cell` on to the right. Those outside are walls.
    #[inline]
    pub(crate) fn stretch_at(&self, mut cell: [usize; N], mut offset: [isize; N]) -> u64 {
        let column = mem::take(&mut cell[N - 1]) as isize + mem::take(&mut offset[N - 1]);
        size::step(self.size(), cell, offset).map_or(0, |start| bits_from(self.row(start), column))
    }

    /// [`Self::get`] for a cell that is known to be inside.
    #[inline]
    pub(crate) fn holds(&self, cell: [usize; N]) -> bool {
        let column = cell[N - 1];
        self.words()[self.layout.row_of(cell) + column / 64] >> (column % 64) & 1 != 0
    }

    #[track_caller]
    fn combine(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        assert_eq!(self.size(), other.size(), "the grids differ in size");
        let words = self.words().iter().zip(other.words()).map(|(&a, &b)| merge(a, b));
        Grid::from_words(self.layout, words.collect())
    }
}

/// Prints open cells as `.` and walls as `#`, with a blank line between levels.
impl<const N: usize> fmt::Display for Grid<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        size::print(f, self.size(), "", |cell| if self.holds(cell) { '.' } else { '#' })
    }
}

impl<const N: usize> fmt::Debug for Grid<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid {:?}\n{self}", self.size())
    }
}
