//! A value for every cell.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use crate::grid::{bits, moves, size, Grid};
use crate::memory;

/// A value for every cell: the characters or numbers of an input, or the distances of a search.
///
/// ```
/// use gridcore::Table;
///
/// let mut heights = Table::from_fn([2, 3], |[row, column]| 10 * row + column);
/// heights[[0, 0]] = 7;
/// assert_eq!(heights.values().max(), Some(&12));
/// assert_eq!(heights.find_one(11), [1, 1]);
/// assert_eq!(heights.select(|height| height < 10).count(), 3);
/// assert_eq!(format!("{heights:#}"), "7 1 2\n10 11 12\n");
/// assert_eq!(heights.map(|height| height % 2).to_string(), "110\n010\n");
/// ```
///
/// # Panics
///
/// On a cell outside the table, and on a size of more than 2^30 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table<T, const N: usize> {
    pub(crate) size: [usize; N],
    pub(crate) values: Vec<T>,
}

impl<T, const N: usize> Table<T, N> {
    /// A table of what `value` gives for each cell, asked in reading order.
    #[must_use]
    #[track_caller]
    pub fn from_fn(size: [usize; N], mut value: impl FnMut([usize; N]) -> T) -> Self {
        let area = size::checked_area(size);
        let mut values = Vec::with_capacity(area);
        for mut cell in size::row_starts(size) {
            values.extend((0..size[N - 1]).map(|column| {
                cell[N - 1] = column;
                value(cell)
            }));
        }
        Table { size, values }
    }

    /// A table with `value` in every cell.
    #[must_use]
    #[track_caller]
    pub fn filled(size: [usize; N], value: T) -> Self
    where
        T: Clone,
    {
        Table { size, values: memory::filled(value, size::checked_area(size)) }
    }

    /// The length of each side.
    #[must_use]
    pub fn size(&self) -> [usize; N] {
        self.size
    }

    /// The value of `cell`, or `None` outside the table.
    #[must_use]
    #[inline]
    pub fn get(&self, cell: [usize; N]) -> Option<&T> {
        size::contains(self.size, cell).then(|| &self[cell])
    }

    /// The cell at `offset` from `cell`, if it is inside the table.
    ///
    /// ```
    /// use gridcore::{moves, Table};
    ///
    /// let depth = Table::filled([2, 2], 7);
    /// assert_eq!(depth.step([0, 0], moves::DOWN), Some([1, 0]));
    /// assert_eq!(depth.step([0, 0], moves::UP), None);
    /// assert_eq!(depth.neighbours([0, 0]).collect::<Vec<_>>(), [[0, 1], [1, 0]]);
    /// assert_eq!((depth.get([1, 1]), depth.get([1, 2])), (Some(&7), None));
    /// ```
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn step(&self, cell: [usize; N], offset: [isize; N]) -> Option<[usize; N]> {
        size::assert_inside(self.size, cell);
        size::step(self.size, cell, offset)
    }

    /// The cells that share a face with `cell`, in reading order. The table may change meanwhile.
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, cell: [usize; N]) -> Neighbours<N> {
        size::assert_inside(self.size, cell);
        Neighbours { size: self.size, cell, faces: 0..2 * N }
    }

    /// The values, in reading order.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = ([usize; N], &T)> {
        size::all_cells(self.size).zip(&self.values)
    }

    /// Every cell, in reading order. The table may change meanwhile.
    pub fn cells(&self) -> impl Iterator<Item = [usize; N]> + 'static {
        size::all_cells(self.size)
    }

    /// The rows as slices, in reading order.
    pub fn rows(&self) -> std::slice::Chunks<'_, T> {
        self.values.chunks(self.size[N - 1].max(1))
    }

    /// The rows as slices that can be changed.
    pub fn rows_mut(&mut self) -> std::slice::ChunksMut<'_, T> {
        self.values.chunks_mut(self.size[N - 1].max(1))
    }

    /// The number of `cell` in reading order, counted from 0.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn number_of(&self, cell: [usize; N]) -> usize {
        size::assert_inside(self.size, cell);
        size::rank(self.size, cell)
    }

    /// The cell that has this [number](Self::number_of).
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn cell_of(&self, number: usize) -> [usize; N] {
        assert!(number < self.values.len(), "no cell has the number {}", number);
        size::unrank(self.size, number)
    }

    /// The one cell that holds `value`. Panics if there is none, or more than one.
    #[must_use]
    #[track_caller]
    pub fn find_one(&self, value: T) -> [usize; N]
    where
        T: PartialEq + Clone + fmt::Debug,
    {
        size::only(self.find(value.clone()), value)
    }

    /// An iterator over the cells that hold `value`, in reading order. To index them or use them
    /// twice, `collect` them into a `Vec`.
    pub fn find(&self, value: T) -> impl Iterator<Item = [usize; N]> + '_
    where
        T: PartialEq,
    {
        // Testing 64 values at a time lets the compiler use vector instructions.
        self.values.chunks(64).enumerate().flat_map(move |(done, chunk)| {
            let is_there = chunk.iter().fold(false, |is_there, held| is_there | (*held == value));
            let holding =
                if is_there { bits::pack(chunk.iter().map(|held| *held == value)) } else { 0 };
            bits::ones(holding).map(move |at| size::unrank(self.size, 64 * done + at))
        })
    }

    /// The grid of the cells whose value passes `test`.
    #[must_use]
    pub fn select(&self, mut test: impl FnMut(T) -> bool) -> Grid<N>
    where
        T: Clone,
    {
        Grid::from_stretches(self.size, |first, len| {
            let stretch = &self.values[size::rank(self.size, first)..][..len];
            bits::pack(stretch.iter().map(|value| test(value.clone())))
        })
    }

    /// A table of what `change` makes of each value.
    #[must_use]
    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Table<U, N>
    where
        T: Clone,
    {
        Table { size: self.size, values: self.values.iter().cloned().map(change).collect() }
    }

    /// This table inside a border of `value`, one cell thick. Every coordinate is one more than it
    /// was.
    ///
    /// ```
    /// let hill = gridcore::Table::from_fn([1, 2], |_| 7);
    /// assert_eq!(hill.with_border(0).to_string(), "0000\n0770\n0000\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn with_border(&self, value: T) -> Self
    where
        T: Clone,
    {
        let mut table = Table::filled(self.size.map(|side| side + 2), value);
        for (start, row) in size::row_starts(self.size).zip(self.rows()) {
            let first = size::rank(table.size, size::moved(start, [1; N]));
            table.values[first..][..row.len()].clone_from_slice(row);
        }
        table
    }
}

impl<T, const N: usize> Index<[usize; N]> for Table<T, N> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, cell: [usize; N]) -> &T {
        size::assert_inside(self.size, cell);
        &self.values[size::rank(self.size, cell)]
    }
}

impl<T, const N: usize> IndexMut<[usize; N]> for Table<T, N> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, cell: [usize; N]) -> &mut T {
        size::assert_inside(self.size, cell);
        &mut self.values[size::rank(self.size, cell)]
    }
}

/// Prints a row a line, with a blank line between levels. `{:#}` puts a space between values, and
/// a width such as `{:3}` applies to each value.
impl<T: fmt::Display, const N: usize> fmt::Display for Table<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_plain = !f.alternate() && f.width().is_none() && f.precision().is_none();
        match self.as_chars().filter(|_| is_plain) {
            Some(chars) => f.write_str(&chars.text(|&symbol| symbol)),
            None => {
                size::print(f, self.size, if f.alternate() { " " } else { "" }, |cell| &self[cell])
            }
        }
    }
}

/// The iterator that [`Table::neighbours`] returns.
#[derive(Clone, Debug)]
pub struct Neighbours<const N: usize> {
    size: [usize; N],
    cell: [usize; N],
    faces: Range<usize>,
}

impl<const N: usize> Neighbours<N> {
    /// [`moves::faces`] as a constant, which a hot loop reads faster.
    const OFFSETS: [[isize; N]; 6] = {
        let (mut offsets, mut face) = ([[0; N]; 6], 0);
        while face < 2 * N {
            offsets[face] = moves::face(face);
            face += 1;
        }
        offsets
    };
}

impl<const N: usize> Iterator for Neighbours<N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        let (size, cell) = (self.size, self.cell);
        self.faces.find_map(|face| size::step(size, cell, Self::OFFSETS[face]))
    }

    /// `count`, `sum` and the like use this. The compiler unrolls it, with each offset a constant.
    #[inline]
    fn fold<B, F: FnMut(B, [usize; N]) -> B>(self, mut all: B, mut add: F) -> B {
        for face in (0..2 * N).filter(|face| self.faces.contains(face)) {
            if let Some(cell) = size::step(self.size, self.cell, Self::OFFSETS[face]) {
                all = add(all, cell);
            }
        }
        all
    }
}
