//! The regions of a walk that has more than moves: each move joins its two ends.

use std::collections::HashMap;
use std::hash::Hash;

use super::jumps::{Both, Groups, Jumps};
use super::rules::{Allow, RuleSet, Sees, Unset};
use super::search::{Motion, Search};
use super::slides::{Length, Sliding};
use super::steps::Steps;
use super::ties::Tie;
use super::wrapping::{Edges, Wrapping};
use super::Questions;
use crate::hash::Quick;
use crate::regions::runs::Runs;
use crate::regions::Regions;

impl<const N: usize, M: Joining<N>, A: Allow<N>, C, T>
    Questions<'_, N, RuleSet<M, A, C, Unset>, T>
{
    /// Groups the open cells into [`Regions`]. A move in either direction joins two cells. Costs
    /// play no part, and the rules always see a distance of 0. A walk with states has no regions.
    ///
    /// ```
    /// let crop = gridcore::Table::from_fn([2, 3], |[row, column]| row == 0 || column == 1);
    /// let plots = crop.walk().allow(|step| crop[step.from] == crop[step.to]).regions();
    /// assert_eq!(plots.sizes(), [4, 1, 1]);
    /// ```
    #[must_use]
    pub fn regions(&self) -> Regions<N> {
        let RuleSet { motion, allow, .. } = &self.rules;
        let rules = RuleSet { motion, allow, cost: &Unset, states: &Unset };
        let mut search = Links::<N, M, A>::new(self, rules);
        let mut runs = Runs::new(&self.open, false);
        motion.join(&mut search, &mut runs);
        Regions::new(runs)
    }
}

/// A search with no cost, which queues every move that it is offered.
type Links<'a, const N: usize, M, A> = Search<'a, N, RuleSet<M, A>, Tie>;

/// A motion that can join all that its moves join, at best without making each of them.
pub trait Joining<const N: usize>: Motion<N> + Sized {
    fn join<A: Allow<N>>(&self, search: &mut Links<N, impl Motion<N>, A>, runs: &mut Runs<N>) {
        join_every_move(self, search, runs);
    }
}

fn join_every_move<const N: usize, M: Motion<N>>(
    motion: &M,
    search: &mut Links<N, impl Motion<N>, impl Allow<N>>,
    runs: &mut Runs<N>,
) {
    let (mut cells, mut memory) = (search.open.iter(), M::Memory::default());
    let mut batch = Vec::new();
    loop {
        batch.clear();
        batch.extend(cells.by_ref().take(64).map(|cell| (search.frame.spots.of(cell), Tie(0))));
        if batch.is_empty() {
            return;
        }
        motion.leave(search, &mut memory, &batch);
        for (to, Tie(from)) in search.queue.next.drain(..) {
            runs.join_cells(search.frame.cell_of(from), search.frame.cell_of(to));
        }
    }
}

impl<const N: usize> Joining<N> for Steps {}
impl<const N: usize> Joining<N> for Wrapping {}
impl<const N: usize, F> Joining<N> for Jumps<F> where Self: Motion<N> {}

impl<const N: usize, M: Joining<N>, J: Joining<N>> Joining<N> for Both<M, J> {
    fn join<A: Allow<N>>(&self, search: &mut Links<N, impl Motion<N>, A>, runs: &mut Runs<N>) {
        self.0.join(search, runs);
        self.1.join(search, runs);
    }
}

/// One cell that may be jumped to joins its whole group.
impl<const N: usize, K: Hash + Eq, F: Fn([usize; N]) -> Option<K>> Joining<N> for Groups<F> {
    fn join<A: Allow<N>>(&self, search: &mut Links<N, impl Motion<N>, A>, runs: &mut Runs<N>) {
        let (open, mut hubs) = (search.open, HashMap::<_, _, Quick>::default());
        let members = || open.iter().filter_map(|cell| Some((cell, self.0(cell)?)));
        for (cell, group) in members() {
            let at = search.at(search.frame.spots.of(cell));
            if search.jump(at, cell, [0; N], search.moves.len()).is_some() {
                hubs.insert(group, cell);
            }
        }
        for (cell, group) in members() {
            runs.join_cells(cell, *hubs.get(&group).unwrap_or(&cell));
        }
    }
}

impl<const N: usize, E: Edges + Clone> Joining<N> for Sliding<E> {
    fn join<A: Allow<N>>(&self, search: &mut Links<N, impl Motion<N>, A>, runs: &mut Runs<N>) {
        let open = search.open;
        match self.length {
            _ if A::SEES != Sees::Nothing => join_every_move(self, search, runs),
            // Slides of two lengths in a row join all that longer ones do.
            Length::Between { fewest, most } => {
                let length = Length::Between { fewest, most: most.min(fewest.saturating_add(1)) };
                join_every_move(&Sliding { edges: self.edges.clone(), length }, search, runs);
            }
            // Each cell where slides stop is joined to the line that leads up to it.
            Length::UntilBlocked => {
                for &offset in search.moves {
                    let back = std::array::from_fn(|axis| {
                        if E::WRAPS {
                            // Whole laps are dropped first, since `isize::MIN` has no negative.
                            -(offset[axis] % open.size()[axis].max(1) as isize)
                        } else {
                            offset[axis].wrapping_neg()
                        }
                    });
                    for end in open.iter().filter(|&end| E::after(open, end, offset).is_none()) {
                        let line =
                            std::iter::successors(Some(end), |&cell| E::after(open, cell, back));
                        line.for_each(|cell| runs.join_cells(cell, end));
                    }
                }
            }
        }
    }
}
