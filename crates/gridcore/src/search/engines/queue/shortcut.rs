//! Cutting slides short, so that all of them together pass each cell once a way.
//!
//! This holds only where every move costs 1 and no closure can tell one slide from another.

use crate::search::engines::parts::board::{Board, Node};
use crate::search::engines::parts::marks::{self, Marks};
use crate::search::motion::Slide;

pub enum Shortcut {
    None,
    /// For slides that may stop anywhere: the cells that are no farther than those being left.
    /// Such a cell's own slide covers the rest of any that gets to it, and as soon.
    Settled(Vec<u64>),
    /// For slides that go until blocked: the cells that one has passed, `spots` of them a way. A
    /// later slide through such a cell would end where that one did.
    Passed {
        passed: Vec<u64>,
        spots: usize,
    },
}

impl Shortcut {
    pub fn new<const N: usize>(board: &Board<N>) -> Self {
        let spots = board.frame.len;
        match board.slide {
            Slide::Between { fewest: 1, most: 2.. } => Shortcut::Settled(marks::unmarked(spots)),
            Slide::Between { .. } => Shortcut::None,
            Slide::UntilBlocked => Shortcut::Passed {
                passed: marks::unmarked(spots.saturating_mul(board.ways.len())),
                spots,
            },
        }
    }

    /// Notes the nodes that are about to be left.
    pub fn settle<L>(&mut self, nodes: &[Node<L>]) {
        if let Shortcut::Settled(settled) = self {
            for node in nodes {
                settled.add(node.id);
            }
        }
    }

    /// Whether a slide that enters `spot` along `way` leads to nothing new.
    #[inline(always)]
    pub fn is_known(&mut self, way: usize, spot: usize) -> bool {
        match self {
            Shortcut::None => false,
            Shortcut::Settled(settled) => settled.has(spot),
            Shortcut::Passed { passed, spots } => !passed.add(way * *spots + spot),
        }
    }
}
