//! The link of every node that has been left, from which a route is read back.

use crate::grid::size;
use crate::memory;
use crate::search::engines::parts::board::{Board, Node};
use crate::search::engines::parts::link::{Arrival, Link};
use crate::search::route::Route;

/// What a node carries of the move that reached it: a [`Link`], or `()` where no route is wanted.
/// The default is that of a source.
pub trait Note: Copy + Default {
    fn new<const N: usize>(board: &Board<N>, from_id: usize, way: usize, steps: usize) -> Self;
}

impl Note for () {
    #[inline(always)]
    fn new<const N: usize>(_: &Board<N>, _: usize, _: usize, _: usize) {}
}

impl Note for Link {
    #[inline(always)]
    fn new<const N: usize>(board: &Board<N>, from_id: usize, way: usize, steps: usize) -> Self {
        board.packing.pack(Arrival { way, steps, state_before: board.state_of(from_id) })
    }
}

/// A link for each id, end to end.
pub struct Trail {
    width: usize,
    words: Vec<u64>,
}

impl Trail {
    pub fn new<const N: usize>(board: &Board<N>) -> Self {
        let width = board.packing.width;
        // A link must fit in a word. So many ways, steps and states would not fit in memory either.
        if width > 64 {
            memory::exhausted();
        }
        Trail { width, words: memory::filled(0, board.ids.saturating_mul(width) / 64 + 1) }
    }

    /// Keeps the link of each node, unless it has one: the first is the cheapest.
    #[inline]
    pub fn record(&mut self, nodes: &[Node<Link>]) {
        for node in nodes {
            if self.link_of(node.id) == Link(0) {
                let bit = node.id * self.width;
                self.words[bit / 64] |= node.link.0 << (bit % 64);
            }
        }
    }

    /// Follows the links back from `goal` to a source.
    pub fn route_to<const N: usize>(
        &self,
        board: &Board<N>,
        goal: Node<Link>,
        distance: usize,
    ) -> Route<[usize; N]> {
        let (mut cell, mut link) = (board.frame.cell_at(board.spot_of(goal.id)), goal.link);
        let (mut path, mut offsets) = (vec![cell], Vec::new());
        while let Some(Arrival { way, steps, state_before }) = board.packing.unpack(link) {
            let way = &board.ways[way];
            cell = size::moved(cell, way.within.map(|by| -by * steps as isize));
            if !board.is_single_step {
                // A move that wrapped was undone to a cell off the grid, so that wraps back. The axes
                // go last to first, since the whole list is reversed below.
                for axis in (0..N).rev() {
                    let side = board.frame.size[axis] as isize;
                    cell[axis] = (cell[axis] as isize).rem_euclid(side) as usize;
                    memory::push(&mut offsets, way.offset[axis]);
                }
            }
            memory::push(&mut path, cell);
            link = self.link_of(board.id_of(board.frame.spot_of(cell), state_before));
        }
        path.reverse();
        offsets.reverse();
        Route { distance, path, offsets }
    }

    #[inline(always)]
    fn link_of(&self, id: usize) -> Link {
        let bit = id * self.width;
        // Shifts the link down to bit 0, and keeps its `width` bits.
        Link(self.words[bit / 64] >> (bit % 64) & u64::MAX >> (64 - self.width))
    }
}
