//! Slides that pay for each cell that they enter, read from a table of bytes.
//!
//! Many slides pass each cell, so its cost is asked for once and kept. One load then tells both
//! whether a step may be taken and what it costs.

use std::convert::TryFrom;
use std::mem;

use crate::grid::Grid;
use crate::memory;
use crate::search::engines::board::{Board, Node};
use crate::search::engines::offers::{BestOffers, Priced};
use crate::search::engines::pile::Pile;
use crate::search::engines::ruled::Round;
use crate::search::engines::trail::Note;
use crate::search::motion::Slide;
use crate::search::rules::{self, Price, Pricing, Rules};

const WALL: u8 = u8::MAX;
/// The dearest toll.
const MOST: u8 = WALL - 1;

pub struct Tolls {
    by_spot: Vec<u8>,
    fewest: usize,
    most: usize,
}

impl Tolls {
    /// `None` unless the board has slides of some lengths, no wrapping, and small costs by cell.
    pub fn new<const N: usize>(
        open: &Grid<N>,
        board: &Board<N>,
        price: &impl Price<N>,
    ) -> Option<Self> {
        let Slide::Between { fewest, most: most @ 2.. } = board.slide else { return None };
        if board.wraps || price.pricing() != Pricing::ByCell {
            return None;
        }
        let mut by_spot = memory::filled(WALL, board.frame.len);
        for cell in open {
            let toll = u8::try_from(price.cost_by_cell(cell)).ok().filter(|&toll| toll <= MOST)?;
            by_spot[board.frame.spot_of(cell)] = toll;
        }
        Some(Tolls { by_spot, fewest, most })
    }

    /// Adds to `offers` each move from `nodes` that the rules allow, and that may beat the `best`.
    #[inline(never)]
    pub fn offer_slides<const N: usize, L: Note>(
        &self,
        round: &Round<N, impl Rules<N>, impl Price<N>>,
        nodes: &[Node<L>],
        best: &BestOffers,
        offers: &mut Pile<Priced<L>>,
    ) {
        let Round { board, rules, distance, .. } = *round;
        let mut found = mem::take(offers);
        for (number, &way) in board.ways.iter().enumerate() {
            // A wait is back at its start after one step.
            let most = if way.delta == 0 { 1 } else { self.most };
            for node in nodes {
                let (mut spot, mut state) = (board.spot_of(node.id), board.state_of(node.id));
                let (mut from, mut cost) = (board.frame.cell_at(spot), 0);
                for slid in 0..most {
                    spot = way.from(spot);
                    let Some(&toll @ 0..=MOST) = self.by_spot.get(spot) else { break };
                    let step = way.step(from, distance.saturating_add(cost), state, slid);
                    let Some(after) = rules::take(rules, step) else { break };
                    (from, state, cost) = (step.to, after, cost + usize::from(toll));
                    if slid + 1 >= self.fewest {
                        let link = L::new(board, node.id, number, slid + 1);
                        let node = Node { id: board.id_of(spot, state), link };
                        found.push_if(
                            Priced { node, cost },
                            best.may_improve(node.id, distance, cost),
                        );
                    }
                }
            }
        }
        *offers = found;
    }
}
