//! The nearest source to each cell.

use super::distances::Distances;
use super::search::Rules;
use super::ties::{GoodMove, Tied, Ties};
use super::Questions;
use crate::grid::table::Table;
use crate::memory;
use crate::places::{Place, Places};

/// The nearest source to each cell and its distance, from [`Questions::territories`].
#[derive(Clone, Debug)]
pub struct Territories<const N: usize> {
    /// The least cost of each cell.
    pub distances: Distances<N>,
    /// By spot, the place of that source in the list.
    owners: Vec<u32>,
}

impl<const N: usize> Territories<N> {
    /// The place among the sources of the one nearest to `cell`, or `None` if none reaches it. Of
    /// several that are as near, it is the first, if no move costs 0.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn source(&self, cell: [usize; N]) -> Option<usize> {
        self.distances.get(cell).map(|_| self.owners[self.distances.spots.of(cell)] as usize)
    }
}

impl<const N: usize, R: Rules<N>, T> Questions<'_, N, R, T> {
    /// Which source is nearest to each cell, and how near.
    ///
    /// ```
    /// let line = gridcore::Grid::full([1, 5]);
    /// let shares = line.walk().territories([[0, 4], [0, 0]]);
    /// assert_eq!((shares.source([0, 1]), shares.source([0, 2])), (Some(1), Some(0)));
    /// assert_eq!(shares.distances.to_string(), "0 1 2 1 0\n");
    /// ```
    ///
    /// # Complexity
    ///
    /// One search. It keeps 4 bytes for each cell and state, or with costs 12, and the distances.
    #[must_use]
    #[track_caller]
    pub fn territories<const A: bool>(&self, sources: impl Places<N, A>) -> Territories<N>
    where
        R: Tied,
    {
        let sources: Vec<_> = sources.places().collect();
        let (mut ties, frame) = (Ties::new(self.search(&sources)), self.frame());
        let mut owners = memory::filled(0, ties.bound());
        for (number, source) in sources.into_iter().enumerate().rev() {
            let state = source.state().unwrap_or(0);
            owners[ties.search.node(frame.spots.of(source.cell()), state)] = number as u32;
        }
        // With states, a cell may be reached several times, and in several of them at once.
        let mut by_spot = memory::filled(u32::MAX, if R::HAS_STATES { frame.len() } else { 0 });
        let mut distances = Distances::new(frame);
        while ties.next_level(|GoodMove { from, to, is_better, .. }| {
            owners[to] = if is_better { owners[from] } else { owners[from].min(owners[to]) };
        }) {
            for &node in &ties.level {
                let spot = ties.search.spot(node);
                distances.note(spot, ties.level_key, R::HAS_STATES);
                if R::HAS_STATES && distances.at(spot) == Some(ties.level_key as usize) {
                    by_spot[spot] = by_spot[spot].min(owners[node]);
                }
            }
        }
        Territories { distances, owners: if R::HAS_STATES { by_spot } else { owners } }
    }

    /// The [source](Territories::source) that is nearest to each cell, as a table.
    ///
    /// ```
    /// let nearest = gridcore::Grid::full([1, 5]).walk().nearest([[0, 4], [0, 0]]);
    /// assert_eq!(nearest.map(|source| source.unwrap()).to_string(), "11000\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn nearest<const A: bool>(&self, sources: impl Places<N, A>) -> Table<Option<u32>, N>
    where
        R: Tied,
    {
        let territories = self.territories(sources);
        Table::from_fn(self.open.size(), |cell| territories.source(cell).map(|it| it as u32))
    }
}
