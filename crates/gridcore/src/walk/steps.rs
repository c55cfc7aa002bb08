//! Single steps that end at the edges: the motion of most walks.
//!
//! Whether a neighbour is new is as good as random, and a branch that the processor guesses wrongly
//! costs more than a step. So 64 nodes are tested into a mask, and only its set bits take the step.

use super::rules::{Allow, Carried, Rules, Sees};
use super::search::{Link, Motion, Node, Search};
use crate::grid::bits::ones;
use crate::grid::size::moved;
use crate::scratch::Marks;

#[derive(Clone)]
pub struct Steps;

impl<const N: usize> Motion<N> for Steps {
    const IS_DIRECT: bool = true;
    const IS_LISTED: bool = true;
    /// With states, the steps that have been tried, each as the cell entered and the state before.
    type Memory = Option<Marks>;

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        tried: &mut Option<Marks>,
        batch: &[(Node, L)],
    ) {
        // With states, the end of a step is not known yet. But if all the steps into a cell from one
        // state end alike, only the first is needed.
        let tries_once = Search::<N, R, L>::FIRST_IS_BEST
            && (R::Allow::SEES, R::States::SEES) == (Sees::Nothing, Sees::Cell);
        let mut tried = tries_once.then(|| tried.get_or_insert_with(|| Marks::new(search.nodes())));
        let (open, ways) = (&search.frame.open[..], &search.frame.ways);
        for chunk in batch.chunks(64) {
            for &way in ways {
                let stride = search.node(way.stride as usize, 0);
                let needless = match &tried {
                    _ if !Search::<N, R, L>::HAS_STATES => {
                        Some(&search.marks.words()[..open.len()])
                    }
                    tried => tried.as_ref().map(|it| it.words()),
                };
                let worth_taking = chunk.iter().rev().fold(0, |mask, &(from, _)| {
                    let (to, spot) =
                        (from.wrapping_add(stride), search.spot(from.wrapping_add(stride)));
                    let is_needless = needless.map_or(0, |it| it[to / 64] >> (to % 64));
                    2 * mask + (open[spot / 64] >> (spot % 64) & !is_needless & 1)
                });
                for from in ones(worth_taking).map(|at| chunk[at].0) {
                    if let Some(tried) = &mut tried {
                        tried.insert(from.wrapping_add(stride));
                    }
                    let at = search.at(from);
                    if let Some(end) = search.step(at, moved(at.cell, way.offset), way) {
                        search.offer(from, end, way.number);
                    }
                }
            }
        }
    }
}
