//! The cells at each distance.

use std::fmt;
use std::marker::PhantomData;

use super::search::{Rules, Search};
use super::Questions;
use crate::cost::Total;
use crate::grid::Grid;
use crate::places::Places;
use crate::scratch::Marks;

/// The cells at one distance from the sources of a [`Walk`](crate::Walk).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer<const N: usize, T = usize> {
    /// The least cost of each of them.
    pub distance: T,
    /// At least one cell, in no stated order. `cells.iter().min()` is the first in reading order.
    pub cells: Vec<[usize; N]>,
}

/// The iterator that [`Questions::layers`] returns.
#[must_use = "the search goes on only as the layers are taken"]
pub struct Layers<'a, const N: usize, R: Rules<N>, T = usize> {
    /// Its batch has not been listed yet. Steps that cost 0 give several batches of one distance.
    search: Search<'a, N, R>,
    /// With states, a search reaches a cell several times. Only the first is listed.
    listed: Marks,
    total: PhantomData<T>,
}

impl<const N: usize, R: Rules<N>, T: Total> Questions<'_, N, R, T> {
    /// The cells at each distance from the sources, nearest first. Distances that no cell has are
    /// left out. The search goes on only as the layers are taken.
    ///
    /// ```
    /// let open = gridcore::Grid::full([9, 9]);
    /// let walk = open.walk();
    /// let near = walk.layers([4, 4]).take_while(|layer| layer.distance <= 2);
    /// assert_eq!(near.map(|layer| layer.cells.len()).collect::<Vec<_>>(), [1, 4, 8]);
    /// ```
    #[track_caller]
    pub fn layers<const A: bool>(&self, sources: impl Places<N, A>) -> Layers<'_, N, R, T> {
        let mut search = self.search(sources);
        search.advance();
        let listed = Marks::new(if R::HAS_STATES { search.frame.len() } else { 0 });
        Layers { search, listed, total: PhantomData }
    }

    /// The farthest cells that the sources reach, and their distance. `None` means that no source
    /// is open.
    ///
    /// ```
    /// let last = gridcore::Grid::full([2, 5]).walk().farthest([0, 1]).unwrap();
    /// assert_eq!((last.distance, last.cells), (4, vec![[1, 4]]));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn farthest<const A: bool>(&self, sources: impl Places<N, A>) -> Option<Layer<N, T>> {
        // A loop, since a panic within `last` would not name the caller's line.
        let mut last = None;
        for layer in self.layers(sources) {
            last = Some(layer);
        }
        last
    }

    /// The cells that the sources reach, themselves included.
    ///
    /// ```
    /// let line = gridcore::Grid::full([1, 9]);
    /// assert_eq!(line.walk().moves([[0, 3]]).flood([0, 1]).to_string(), "#.##.##.#\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn flood<const A: bool>(&self, sources: impl Places<N, A>) -> Grid<N> {
        let (mut search, mut reached) =
            (self.search::<(), A>(sources), Grid::empty(self.open.size()));
        while search.advance() {
            search.batch.iter().for_each(|&(node, _)| reached.set(search.at(node).cell, true));
        }
        reached
    }
}

impl<const N: usize, R: Rules<N>, T: Total> Iterator for Layers<'_, N, R, T> {
    type Item = Layer<N, T>;

    #[track_caller]
    fn next(&mut self) -> Option<Layer<N, T>> {
        let Layers { search, listed, .. } = self;
        let (mut key, mut cells) = (0, Vec::with_capacity(search.batch.len()));
        while !search.batch.is_empty() && (cells.is_empty() || search.key == key) {
            key = search.key;
            let mut is_first = |node| !R::HAS_STATES || listed.insert(search.spot(node));
            cells.extend(
                search.batch.iter().filter(|it| is_first(it.0)).map(|it| search.at(it.0).cell),
            );
            search.advance();
        }
        (!cells.is_empty()).then(|| Layer { distance: T::from_key(key), cells })
    }
}

impl<const N: usize, R: Rules<N>, T> fmt::Debug for Layers<'_, N, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Layers")
    }
}
