//! The cells at each distance, from whichever engine suits the walk.

use std::fmt;

use crate::memory;
use crate::search::engines::parts::marks::{self, Marks};
use crate::search::engines::queue::Queue;
use crate::search::engines::tiles::Tiles;
use crate::search::place::Place;
use crate::search::rules::{Change, Rules};
use crate::search::walk::Walk;

/// The cells at one distance from the sources of a [`Walk`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer<const N: usize> {
    /// The least cost of each of them.
    pub distance: usize,
    /// At least one cell, in no stated order. `cells.iter().min()` is the first in reading order.
    pub cells: Vec<[usize; N]>,
}

/// The iterator that [`Walk::layers`] returns.
#[must_use = "the search goes on only as the layers are taken"]
pub struct Layers<'a, const N: usize, R> {
    engine: Engine<'a, N, R>,
    /// Whether the engine holds cells that have not been taken.
    has_more: bool,
}

/// An engine holds a batch of cells of one distance. Steps that cost 0 give several such batches.
enum Engine<'a, const N: usize, R> {
    Tiles(Tiles<N>),
    /// With states, the queue reaches a cell several times. Only the first is `listed`.
    Queue {
        queue: Box<Queue<'a, N, R, ()>>,
        listed: Option<Vec<u64>>,
    },
}

impl<'a, const N: usize, R: Rules<N>> Layers<'a, N, R> {
    #[track_caller]
    pub(super) fn new(
        walk: &'a Walk<N, R>,
        sources: impl IntoIterator<Item = impl Place<N>>,
    ) -> Self {
        let engine = if walk.is_plain() {
            Engine::Tiles(Tiles::new(walk.open, walk.motion.offsets.iter().copied(), sources))
        } else {
            let queue = Box::new(Queue::new(walk.open, &walk.motion, &walk.rules, sources));
            let listed =
                walk.rules.change().states().map(|_| marks::unmarked(queue.board().frame.len));
            Engine::Queue { queue, listed }
        };
        Layers { engine, has_more: true }
    }

    /// Calls `visit` with each cell that is left, and its distance.
    pub(super) fn for_each_cell(mut self, mut visit: impl FnMut([usize; N], usize)) {
        while self.has_more {
            let distance = self.distance();
            self.take_batch(|cell| visit(cell, distance));
        }
    }

    fn distance(&self) -> usize {
        match &self.engine {
            Engine::Tiles(tiles) => tiles.distance(),
            Engine::Queue { queue, .. } => queue.distance(),
        }
    }

    /// Calls `visit` with each cell of the batch, and moves on to the next.
    fn take_batch(&mut self, mut visit: impl FnMut([usize; N])) {
        self.has_more = match &mut self.engine {
            Engine::Tiles(tiles) => {
                tiles.for_each_cell(visit);
                tiles.advance()
            }
            Engine::Queue { queue, listed } => {
                for spot in queue.batch().iter().map(|node| queue.board().spot_of(node.id)) {
                    if listed.as_mut().map_or(true, |listed| listed.add(spot)) {
                        visit(queue.board().frame.cell_at(spot));
                    }
                }
                queue.advance()
            }
        };
    }
}

impl<const N: usize, R: Rules<N>> Iterator for Layers<'_, N, R> {
    type Item = Layer<N>;

    fn next(&mut self) -> Option<Layer<N>> {
        let (mut distance, mut cells) = (0, Vec::new());
        while self.has_more && (cells.is_empty() || self.distance() == distance) {
            distance = self.distance();
            self.take_batch(|cell| memory::push(&mut cells, cell));
        }
        (!cells.is_empty()).then_some(Layer { distance, cells })
    }

    fn last(mut self) -> Option<Layer<N>> {
        // Tiles keep their last layer, so the cells of the others need never be listed.
        if let Engine::Tiles(tiles) = &mut self.engine {
            while tiles.advance() {}
        }
        self.fold(None, |_, layer| Some(layer))
    }
}

impl<const N: usize, R> fmt::Debug for Layers<'_, N, R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Layers").finish_non_exhaustive()
    }
}
