//! Single steps that end at the edges: the motion of most walks.
//!
//! Whether a neighbour is new is as good as random, and a branch that the processor guesses wrongly
//! costs more than a step. So 64 nodes are tested into a mask, and only its set bits take the step.

use super::mixing::{NoJoin, NoSlide};
use super::search::{Link, Motion, Node, Rules, Search};
use super::settings::{Sees, Setting};
use crate::grid::bits::{bit_at, ones};
use crate::grid::frame::Way;
use crate::grid::size::moved;
use crate::scratch::Marks;

#[derive(Clone)]
pub struct Steps;

impl NoJoin for Steps {}
impl NoSlide for Steps {}

impl<const N: usize> Motion<N> for Steps {
    const IS_DIRECT: bool = true;
    const IS_LISTED: bool = true;
    /// The steps that have been tried, each as the cell entered and the state before.
    type Memory = Option<Marks>;

    #[inline]
    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        tried: &mut Option<Marks>,
        batch: &[(Node, L)],
    ) {
        search.offer_steps(&search.frame.ways, moved, tried, batch);
    }
}

impl<const N: usize, R: Rules<N>, L: Link> Search<'_, N, R, L> {
    /// Offers the steps by `ways`. Given a cell and an offset, `end_of` gives the cell entered.
    #[inline(always)]
    pub fn offer_steps(
        &mut self,
        ways: &[Way<N>],
        end_of: impl Fn([usize; N], [isize; N]) -> [usize; N],
        tried: &mut Option<Marks>,
        batch: &[(Node, L)],
    ) {
        // With states, the end of a step is not known yet. But if all the steps into a cell from one
        // state end alike, only the first is needed. Nor need a cell be priced twice.
        let tries_once = Self::FIRST_IS_BEST
            && !R::SKIPS_MARKED
            && R::Allow::SEES == Sees::Nothing
            && R::States::SEES != Sees::Step;
        let mut tried = tries_once.then(|| tried.get_or_insert_with(|| Marks::new(self.nodes())));
        for chunk in batch.chunks(64) {
            for &way in ways {
                let stride = self.node(way.stride as usize, 0);
                let (open, known) = (&self.frame.open[..], tried.as_deref().unwrap_or(&self.marks));
                let known =
                    if R::HAS_STATES { known.words() } else { &known.words()[..open.len()] };
                // A bit for each node of the chunk: its step ends on an open cell; and may be new.
                let (mut possible, mut new) = (0, 0);
                for to in chunk.iter().rev().map(|&(from, _)| from.wrapping_add(stride)) {
                    let is_open = bit_at(open, self.spot(to));
                    let is_new = match R::HAS_STATES {
                        false => (open[to / 64] & !known[to / 64]) >> (to % 64) & 1,
                        true if tries_once => is_open & !bit_at(known, to),
                        true => is_open,
                    };
                    (possible, new) = (2 * possible + is_open, 2 * new + is_new);
                }
                // The steps that lead nowhere new are priced only to find a cost that is negative.
                if R::Cost::MAY_FALL && !tries_once {
                    for at in ones(possible & !new) {
                        let at = self.at(chunk[at].0);
                        self.step(at, end_of(at.cell, way.offset), way);
                    }
                }
                for from in ones(new).map(|at| chunk[at].0) {
                    if let Some(tried) = &mut tried {
                        tried.insert(from.wrapping_add(stride));
                    }
                    let at = self.at(from);
                    if let Some(end) = self.step(at, end_of(at.cell, way.offset), way) {
                        self.offer(from, end, way.number);
                    }
                }
            }
        }
    }
}
