//! The questions that a walk with only moves answers for many cells at a time.

use super::layers::Layer;
use super::tiles::Tiles;
use super::Walk;
use crate::grid::Grid;
use crate::places::Places;
use crate::regions::runs::Runs;
use crate::regions::Regions;

impl<const N: usize> Walk<'_, N> {
    /// As [`Questions::distance`](crate::Questions::distance), searched from both ends.
    #[must_use]
    #[track_caller]
    pub fn distance<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<usize> {
        let back = self.moves.iter().map(|offset| offset.map(isize::wrapping_neg));
        let mut near = &mut Tiles::new(&self.open, self.moves.iter().copied(), sources);
        let mut far = &mut Tiles::new(&self.open, back, goals);
        // The ends first share a cell when their distances add up to the least.
        while !near.meets(far) {
            if near.width() > far.width() {
                std::mem::swap(&mut near, &mut far);
            }
            if !near.advance() {
                return None;
            }
        }
        Some(near.distance + far.distance)
    }

    /// As [`Questions::farthest`](crate::Questions::farthest).
    #[must_use]
    #[track_caller]
    pub fn farthest<const A: bool>(&self, sources: impl Places<N, A>) -> Option<Layer<N>> {
        let mut tiles = Tiles::new(&self.open, self.moves.iter().copied(), sources);
        while tiles.advance() {}
        (tiles.width() > 0)
            .then(|| Layer { distance: tiles.distance, cells: tiles.cells().collect() })
    }

    /// As [`Questions::flood`](crate::Questions::flood).
    #[must_use]
    #[track_caller]
    pub fn flood<const A: bool>(&self, sources: impl Places<N, A>) -> Grid<N> {
        let mut tiles = Tiles::new(&self.open, self.moves.iter().copied(), sources);
        let mut reached = Grid::from_cells(self.open.size(), tiles.cells());
        while tiles.advance() {
            tiles.cells().for_each(|cell| reached.set(cell, true));
        }
        reached
    }

    /// As [`Questions::regions`](crate::Questions::regions).
    #[must_use]
    pub fn regions(&self) -> Regions<N> {
        Regions::new(Runs::joined_by(&self.open, &self.moves))
    }
}
