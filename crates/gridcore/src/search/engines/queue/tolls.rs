//! Slides that pay for each cell that they enter, read from a table of bytes.
//!
//! Many slides pass each cell, so its cost is asked for once and kept. One load then tells both
//! whether a step may be taken and what it costs.

use std::convert::TryFrom;

use crate::grid::Grid;
use crate::memory;
use crate::search::engines::parts::board::{Board, Node};
use crate::search::engines::parts::pile::Pile;
use crate::search::engines::queue::offers::{BestOffers, Priced};
use crate::search::engines::queue::ruled::Round;
use crate::search::engines::queue::trail::Note;
use crate::search::motion::Slide;
use crate::search::rules::{self, Permit, Price, Pricing, Rules};

const WALL: u8 = u8::MAX;
/// The dearest toll.
const MOST: u8 = WALL - 1;

pub struct Tolls {
    by_spot: Vec<u8>,
    fewest: usize,
    most: usize,
}

impl Tolls {
    /// `None` unless there are small costs by cell, and slides of some lengths that never come back
    /// to their start. A rule must not be set, as it may keep the walk off cells that have no cost.
    pub fn new<const N: usize>(
        open: &Grid<N>,
        board: &Board<N>,
        rules: &impl Rules<N>,
    ) -> Option<Self> {
        let Slide::Between { fewest, most: most @ 2.. } = board.slide else { return None };
        let can_come_back = board.wraps || board.ways.iter().any(|way| way.delta == 0);
        if can_come_back
            || rules.price().pricing() != Pricing::ByCell
            || !rules.permit().allows_all()
        {
            return None;
        }
        let mut by_spot = memory::filled(WALL, board.frame.len);
        for cell in open {
            let toll = u8::try_from(rules.price().cost_by_cell(cell)?)
                .ok()
                .filter(|&toll| toll <= MOST)?;
            by_spot[board.frame.spot_of(cell)] = toll;
        }
        let longest_side = open.size().iter().fold(0, |longest, &side| side.max(longest));
        Some(Tolls { by_spot, fewest, most: most.min(longest_side) })
    }

    /// Adds to `offers` each move from `nodes` that the rules allow, and that may beat the `best`.
    pub fn offer_slides<const N: usize, L: Note>(
        &self,
        round: &Round<N, impl Rules<N>, impl Price<N>>,
        nodes: &[Node<L>],
        best: &BestOffers,
        offers: &mut Pile<Priced<L>>,
    ) {
        let Round { board, rules, distance, .. } = *round;
        for node in nodes {
            offers.add_up_to(board.ways.len() * self.most, |slots| {
                self.slides_from(board, rules, node.id, distance, best, slots)
            });
        }
    }

    /// Writes the offers from one node into `slots`, and counts them. As a function of its own, it
    /// tells the compiler that those writes change none of the other arguments.
    #[inline(never)]
    fn slides_from<const N: usize, L: Note>(
        &self,
        board: &Board<N>,
        rules: &impl Rules<N>,
        from_id: usize,
        distance: usize,
        best: &BestOffers,
        slots: &mut [Priced<L>],
    ) -> usize {
        let (first_spot, first_state) = (board.spot_of(from_id), board.state_of(from_id));
        let (start, mut count) = (board.frame.cell_at(first_spot), 0);
        for (number, &way) in board.ways.iter().enumerate() {
            let (mut spot, mut state, mut from, mut cost) = (first_spot, first_state, start, 0);
            let mut step_on = |slid| {
                spot = way.from(spot);
                let toll = *self.by_spot.get(spot).filter(|&&toll| toll != WALL)?;
                let step = way.step(from, distance.saturating_add(cost), state, slid);
                state = rules::take(rules, step)?;
                (from, cost) = (step.to, cost + usize::from(toll));
                Some((board.id_of(spot, state), cost))
            };
            if !(0..self.fewest - 1).all(|slid| step_on(slid).is_some()) {
                continue;
            }
            for slid in self.fewest - 1..self.most {
                let Some((id, cost)) = step_on(slid) else { break };
                let link = L::new(board, from_id, number, slid + 1);
                slots[count] = Priced { node: Node { id, link }, cost };
                count += usize::from(best.may_improve(id, distance, cost));
            }
        }
        count
    }
}
