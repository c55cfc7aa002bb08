//! Where a move leads, before any rule has its say.

use std::borrow::Cow;

use crate::grid::moves;

/// The moves of a search, and how they meet walls and edges.
#[derive(Clone, Debug)]
pub struct Motion<const N: usize> {
    pub offsets: Cow<'static, [[isize; N]]>,
    pub slide: Slide,
    /// Whether a step off one edge comes in at the opposite one.
    pub wraps: bool,
}

/// How many steps by one offset make a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slide {
    Between { fewest: usize, most: usize },
    UntilBlocked,
}

impl Slide {
    pub const ONE_STEP: Slide = Slide::Between { fewest: 1, most: 1 };

    /// The most steps in a move over this many cells. No slide enters one twice.
    pub fn longest(self, cells: usize) -> usize {
        match self {
            Slide::Between { most, .. } => most.min(cells),
            Slide::UntilBlocked => cells,
        }
    }
}

impl<const N: usize> Motion<N> {
    /// Single steps to face neighbours.
    pub fn faces() -> Self {
        Motion { offsets: Cow::Borrowed(moves::face_list()), slide: Slide::ONE_STEP, wraps: false }
    }

    /// Whether a move is one step by an offset, with no sliding or wrapping.
    pub fn is_single_step(&self) -> bool {
        self.slide == Slide::ONE_STEP && !self.wraps
    }
}

/// Whether a step by `offset` can stay inside a grid of this size.
#[inline]
pub fn fits<const N: usize>(offset: [isize; N], size: [usize; N]) -> bool {
    (0..N).all(|axis| offset[axis].unsigned_abs() < size[axis])
}
