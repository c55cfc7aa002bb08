//! Slides that pay for each cell that they enter, read from a table of bytes.
//!
//! Many slides pass each cell, so its cost is kept once a step has been allowed onto it. One load
//! then tells both that the cell is open and what it costs.

use std::convert::TryFrom;

use crate::memory;
use crate::search::engines::parts::board::{Board, Node};
use crate::search::engines::parts::marks::Marks;
use crate::search::engines::parts::pile::Pile;
use crate::search::engines::queue::offers::{BestOffers, Priced};
use crate::search::engines::queue::trail::Note;
use crate::search::motion::Slide;
use crate::search::rules::{self, Price, Pricing, Rules};

/// For a wall, a cell that has not been entered, or one that costs too much for a byte.
const UNKNOWN: u8 = 0;

pub struct Tolls {
    /// Each cost plus one, or [`UNKNOWN`].
    by_spot: Vec<u8>,
    fewest: usize,
    most: usize,
}

impl Tolls {
    /// `None` unless the costs are by cell, and the moves are slides of some lengths that never come
    /// back to their start.
    pub fn new<const N: usize>(board: &Board<N>, pricing: Pricing) -> Option<Self> {
        let Slide::Between { fewest, most: most @ 2.. } = board.slide else { return None };
        let can_come_back = board.wraps || board.ways.iter().any(|way| way.delta == 0);
        if can_come_back || pricing != Pricing::ByCell {
            return None;
        }
        let longest_side = board.frame.size.iter().fold(0, |longest, &side| side.max(longest));
        let by_spot = memory::filled(UNKNOWN, board.frame.len);
        Some(Tolls { by_spot, fewest, most: most.min(longest_side) })
    }

    /// Adds to `offers` each move from `nodes` that the rules allow, and that may beat the `best`.
    pub fn offer_slides<const N: usize, L: Note>(
        &mut self,
        board: &Board<N>,
        rules: &impl Rules<N>,
        nodes: &[Node<L>],
        distance: usize,
        best: &BestOffers,
        offers: &mut Pile<Priced<L>>,
    ) {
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
        &mut self,
        board: &Board<N>,
        rules: &impl Rules<N>,
        from_id: usize,
        distance: usize,
        best: &BestOffers,
        slots: &mut [Priced<L>],
    ) -> usize {
        let (first_spot, first_state) = (board.spot_of(from_id), board.state_of(from_id));
        let (start, mut count) = (board.frame.cell_at(first_spot), 0);
        let by_spot = &mut self.by_spot[..];
        for (number, &way) in board.ways.iter().enumerate() {
            let (mut spot, mut state, mut from, mut cost) = (first_spot, first_state, start, 0);
            let mut step_on = |slid| {
                spot = way.from(spot);
                let kept = by_spot.get_mut(spot)?;
                if *kept == UNKNOWN && !board.open.has(spot) {
                    return None;
                }
                let step = way.step(from, distance.saturating_add(cost), state, slid);
                state = rules::take(rules, step)?;
                let toll = match *kept {
                    UNKNOWN => ask(board, rules.price(), spot, kept),
                    known => usize::from(known) - 1,
                };
                (from, cost) = (step.to, toll.saturating_add(cost));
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

/// The cost of the cell at `spot`, which is `kept` if it fits.
#[cold]
fn ask<const N: usize>(
    board: &Board<N>,
    price: &impl Price<N>,
    spot: usize,
    kept: &mut u8,
) -> usize {
    let toll = price.cost_by_cell(board.frame.cell_at(spot));
    *kept = u8::try_from(toll.saturating_add(1)).unwrap_or(UNKNOWN);
    toll
}
