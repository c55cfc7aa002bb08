//! The distance to every cell, at 4 bytes each.

use std::fmt;
use std::marker::PhantomData;

use super::search::Rules;
use super::settings::Setting;
use super::Questions;
use crate::cost::Total;
use crate::grid::frame::{Frame, Spots};
use crate::grid::size;
use crate::grid::table::Table;
use crate::memory;
use crate::places::Places;

/// The least cost of every cell, from [`Questions::distances`]. It takes 4 bytes a cell, and 8 more
/// once a distance is real or needs more than 32 bits.
///
/// ```
/// let open = gridcore::Grid::from_fn([1, 5], |[_, column]| column != 3);
/// let distances = open.walk().distances([0, 1]);
/// assert_eq!((distances.get([0, 2]), distances.get([0, 4])), (Some(1), None));
/// assert_eq!(distances.iter().map(|(_, distance)| distance).sum::<usize>(), 2);
/// assert_eq!(distances.to_string(), "1 0 1 -1 -1\n");
/// assert_eq!(distances.map(|steps| steps.map_or('#', |_| '.')).to_string(), "...##\n");
/// ```
#[derive(Clone, Debug)]
pub struct Distances<const N: usize, T = usize> {
    size: [usize; N],
    pub(super) spots: Spots<N>,
    /// By spot, each key plus one; 0 for a cell out of reach; or `LONG`.
    short: Vec<u32>,
    /// The keys that are too long for that, or nothing while there are none.
    long: Vec<u64>,
    total: PhantomData<T>,
}

const LONG: u32 = u32::MAX;

impl<const N: usize, R: Rules<N>, T: Total> Questions<'_, N, R, T> {
    /// The least cost from any source to each cell.
    #[must_use]
    #[track_caller]
    pub fn distances<const A: bool>(&self, sources: impl Places<N, A>) -> Distances<N, T> {
        let mut search = self.search::<(), A>(sources);
        let mut distances = Distances::new(search.frame);
        while search.advance() {
            for &(node, _) in &search.batch {
                distances.note(search.spot(node), search.key, R::HAS_STATES);
            }
        }
        distances
    }

    /// The same for each [state](crate::Walk::states) on its own.
    ///
    /// ```
    /// // The state is the number of steps, modulo 2.
    /// let line = gridcore::Grid::full([1, 3]);
    /// let by_state = line.walk().states(2, |step| Some(1 - step.state)).distances_by_state([0, 0]);
    /// assert_eq!((by_state[0].get([0, 2]), by_state[1].get([0, 2])), (Some(2), None));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn distances_by_state<const A: bool>(
        &self,
        sources: impl Places<N, A>,
    ) -> Vec<Distances<N, T>> {
        let (mut search, states) =
            (self.search::<(), A>(sources), self.rules.parts().states.count());
        let mut by_state: Vec<_> = (0..states).map(|_| Distances::new(search.frame)).collect();
        while search.advance() {
            for at in search.batch.iter().map(|&(node, _)| search.at(node)) {
                by_state[at.state].note(at.spot, at.key, false);
            }
        }
        by_state
    }
}

impl<const N: usize, T: Total> Distances<N, T> {
    /// The length of each side.
    #[must_use]
    pub fn size(&self) -> [usize; N] {
        self.size
    }

    /// The least cost of `cell`; `None` for a wall or a cell out of reach.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn get(&self, cell: [usize; N]) -> Option<T> {
        size::assert_inside(self.size, cell);
        self.at(self.spots.of(cell))
    }

    /// Each cell within reach and its distance, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = ([usize; N], T)> + '_ {
        size::all_cells(self.size)
            .filter_map(move |cell| Some((cell, self.at(self.spots.of(cell))?)))
    }

    /// A table of what `change` makes of each cell's distance.
    #[must_use]
    pub fn map<U>(&self, mut change: impl FnMut(Option<T>) -> U) -> Table<U, N> {
        Table::from_fn(self.size, |cell| change(self.get(cell)))
    }

    pub(super) fn new(frame: &Frame<N>) -> Self {
        Distances {
            size: frame.size,
            spots: frame.spots,
            short: memory::filled(0, frame.len()),
            long: Vec::new(),
            total: PhantomData,
        }
    }

    /// Keeps `key`, unless the cell has been reached in another state.
    #[inline]
    pub(super) fn note(&mut self, spot: usize, key: u64, may_repeat: bool) {
        // Reading a fresh page before writing to it takes two faults.
        if !may_repeat || self.short[spot] == 0 {
            self.short[spot] = (key + 1).min(LONG.into()) as u32;
            if key + 1 >= LONG.into() {
                self.long.resize(self.short.len(), 0);
                self.long[spot] = key;
            }
        }
    }

    #[inline]
    pub(super) fn at(&self, spot: usize) -> Option<T> {
        match self.short[spot] {
            LONG => Some(T::from_key(self.long[spot])),
            short => u64::from(short).checked_sub(1).map(T::from_key),
        }
    }
}

impl<const N: usize, T: Total + PartialEq> PartialEq for Distances<N, T> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.iter().eq(other.iter())
    }
}

impl<const N: usize> Eq for Distances<N> {}

/// Prints a row a line, with spaces between the distances and -1 where there is none.
impl<const N: usize, T: Total + fmt::Display> fmt::Display for Distances<N, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        size::print(f, self.size, " ", |cell| Shown(self.get(cell)))
    }
}

struct Shown<T>(Option<T>);

impl<T: fmt::Display> fmt::Display for Shown<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(distance) => distance.fmt(f),
            None => (-1).fmt(f),
        }
    }
}
