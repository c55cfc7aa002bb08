//! The moves from one cell: steps, slides and wrapping.
//!
//! The queue has faster loops for single steps and for slides with costs by cell. Any other move is
//! carried out here.

use crate::grid::{size, Grid};
use crate::search::engines::parts::frame::Frame;
use crate::search::engines::parts::link::Packing;
use crate::search::engines::parts::marks::Marks;
use crate::search::motion::{self, Motion, Slide};
use crate::search::rules::{self, Price, Pricing, Rules, Step};

/// The most nodes that are taken together: a bit each in one word.
pub const CHUNK: usize = 64;

/// A cell in a state, with a note of how it was reached if a route is wanted.
#[derive(Clone, Copy, Default)]
pub struct Node<L> {
    /// See [`Board::id_of`].
    pub id: usize,
    pub link: L,
}

/// One of the solver's offsets, ready for use.
#[derive(Clone, Copy)]
pub struct Way<const N: usize> {
    /// Its place in the solver's list.
    pub index: usize,
    pub offset: [isize; N],
    /// The same without whole laps of a grid that wraps.
    pub within: [isize; N],
    /// What it adds to a spot.
    pub delta: isize,
}

impl<const N: usize> Way<N> {
    /// One step on from a spot or an id.
    #[inline(always)]
    pub fn from(&self, spot: usize) -> usize {
        spot.wrapping_add_signed(self.delta)
    }

    /// The step this way from the cell `from`, where it does not wrap.
    #[inline(always)]
    pub fn step(&self, from: [usize; N], distance: usize, state: usize, slid: usize) -> Step<N> {
        let (to, offset) = (size::moved(from, self.within), self.offset);
        Step { from, to, offset, way: self.index, distance, state, slid }
    }
}

/// A move that may be taken.
#[derive(Clone, Copy)]
pub struct Move {
    /// Where it ends, and in what state.
    pub spot: usize,
    pub state: usize,
    pub cost: usize,
    /// Its place in [`Board::ways`], which may leave out some of the solver's offsets.
    pub way: usize,
    pub steps: usize,
}

/// A grid and the ways to move on it.
pub struct Board<const N: usize> {
    pub frame: Frame<N>,
    pub open: Vec<u64>,
    /// The offsets that are short enough to stay on the grid.
    pub ways: Vec<Way<N>>,
    pub slide: Slide,
    pub wraps: bool,
    /// See [`Motion::is_single_step`].
    pub is_single_step: bool,
    pub states: usize,
    /// The low bits of an id, which hold its spot.
    spot_bits: u32,
    /// Every id is below this.
    pub ids: usize,
    pub packing: Packing,
}

impl<const N: usize> Board<N> {
    pub fn new(grid: &Grid<N>, motion: &Motion<N>, states: usize) -> Self {
        let (size, mut ways) = (grid.size(), Vec::with_capacity(motion.offsets.len()));
        for (index, &offset) in motion.offsets.iter().enumerate() {
            let within = match motion.wraps {
                true => std::array::from_fn(|axis| offset[axis] % size[axis].max(1) as isize),
                false => offset,
            };
            if motion::fits(within, size) {
                ways.push(Way { index, offset, within, delta: 0 });
            }
        }
        let frame = Frame::new(size, ways.iter().map(|way| way.within));
        for way in &mut ways {
            way.delta = frame.delta_of(way.within);
        }
        let open = frame.spots_of(grid);
        // A margin follows the spots of each state, as one follows each row.
        let margin = ways.iter().map(|way| way.delta.unsigned_abs()).max().unwrap_or(0);
        // A state takes at least 64 ids, so that its bits start a word of their own.
        let spot_bits = (frame.len + margin).max(64).next_power_of_two().trailing_zeros();
        let ids = states.saturating_sub(1).saturating_mul(1 << spot_bits).saturating_add(frame.len);
        let Motion { slide, wraps, .. } = *motion;
        let packing = Packing::new(ways.len(), slide.longest(frame.len), states);
        let is_single_step = motion.is_single_step();
        Board { frame, open, ways, slide, wraps, is_single_step, states, spot_bits, ids, packing }
    }

    /// One number for a spot and a state. In state 0 it is the spot.
    #[inline(always)]
    pub fn id_of(&self, spot: usize, state: usize) -> usize {
        state << self.spot_bits | spot
    }

    #[inline(always)]
    pub fn spot_of(&self, id: usize) -> usize {
        id & ((1 << self.spot_bits) - 1)
    }

    #[inline(always)]
    pub fn state_of(&self, id: usize) -> usize {
        id >> self.spot_bits
    }

    /// Calls `offer` with each move from the node `id` that the rules allow. A slide is given up
    /// at a spot where `is_known(way, spot)` says that the rest of it leads to nothing new.
    #[inline(always)]
    pub fn slides_from(
        &self,
        id: usize,
        distance: usize,
        rules: &impl Rules<N>,
        price: &impl Price<N>,
        mut is_known: impl FnMut(usize, usize) -> bool,
        mut offer: impl FnMut(Move),
    ) {
        let (fewest, most) = match self.slide {
            Slide::Between { fewest, most } => (fewest, most),
            Slide::UntilBlocked => (usize::MAX, usize::MAX),
        };
        let (first_spot, state) = (self.spot_of(id), self.state_of(id));
        let start = self.frame.cell_at(first_spot);
        let is_priced = price.pricing() != Pricing::Unit;
        'ways: for (number, way) in self.ways.iter().enumerate() {
            let mut done = Move { spot: first_spot, state, cost: 0, way: number, steps: 0 };
            let mut from = start;
            while done.steps < most {
                let Some((spot, to)) = self.step_along(way, done.spot, from) else { break };
                let so_far = if is_priced { distance.saturating_add(done.cost) } else { distance };
                let step = Step { to, ..way.step(from, so_far, done.state, done.steps) };
                let Some(state) = rules::take(rules, step) else { break };
                if is_known(number, spot) {
                    continue 'ways;
                }
                let cost = done.cost.saturating_add(price.cost(step));
                done = Move { spot, state, cost, way: number, steps: done.steps + 1 };
                from = to;
                if done.steps >= fewest {
                    offer(done);
                }
                if spot == first_spot {
                    continue 'ways;
                }
            }
            if self.slide == Slide::UntilBlocked && done.steps > 0 {
                offer(done);
            }
        }
    }

    /// The spot and the cell one step on from `from`, which is at `spot`, if it is open.
    #[inline(always)]
    fn step_along(
        &self,
        way: &Way<N>,
        spot: usize,
        from: [usize; N],
    ) -> Option<(usize, [usize; N])> {
        let spot = way.from(spot);
        if self.open.has(spot) {
            return Some((spot, size::moved(from, way.within)));
        }
        // A margin is never open, so a step over an edge gets here too.
        if !self.wraps {
            return None;
        }
        let mut to = size::moved(from, way.within);
        for (place, side) in to.iter_mut().zip(self.frame.size) {
            // One of these three is on the grid. The other two are past its end, or below 0, which
            // is a huge `usize`. So the least is the right one.
            *place = (*place).min(place.wrapping_add(side)).min(place.wrapping_sub(side));
        }
        let spot = self.frame.spot_of(to);
        self.open.has(spot).then_some((spot, to))
    }
}
