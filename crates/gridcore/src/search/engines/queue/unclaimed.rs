//! The nodes that a search may still claim: a bit for each open cell in each state.

use crate::search::engines::parts::board::Board;
use crate::search::engines::parts::marks::{self, Marks};

pub struct Unclaimed {
    /// By id. Walls and margins are clear, so one test tells whether a step finds anything new.
    pub bits: Vec<u64>,
    /// The states that have turned up. The bits of the others are clear, and cost no memory yet.
    started: Vec<u64>,
}

impl Unclaimed {
    pub fn new<const N: usize>(board: &Board<N>) -> Self {
        Unclaimed { bits: marks::unmarked(board.ids), started: marks::unmarked(board.states) }
    }

    /// Sets the bits of `state`, unless that has been done.
    #[inline(always)]
    pub fn start<const N: usize>(&mut self, board: &Board<N>, state: usize) {
        if !self.started.has(state) {
            self.start_anew(board, state);
        }
    }

    #[cold]
    fn start_anew<const N: usize>(&mut self, board: &Board<N>, state: usize) {
        self.started.add(state);
        let words = board.frame.len.div_ceil(64);
        self.bits[board.id_of(0, state) / 64..][..words].copy_from_slice(&board.open[..words]);
    }

    pub fn is_claimed<const N: usize>(&self, board: &Board<N>, id: usize) -> bool {
        !self.bits.has(id) && self.started.has(board.state_of(id))
    }

    /// Takes a node of any state, and tells whether it was still there.
    #[inline(always)]
    pub fn claim<const N: usize>(&mut self, board: &Board<N>, id: usize, has_states: bool) -> bool {
        if has_states {
            self.start(board, board.state_of(id));
        }
        self.bits.unmark(id)
    }
}
