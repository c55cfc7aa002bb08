//! The regions of a walk that has more than moves: each move joins its two ends.

use super::frontier::Frontier;
use super::groups::Join;
use super::hexagons::Hexagons;
use super::jumps::{Also, Jumps, Portals};
use super::mixing::{NoStates, Timeless};
use super::search::{Link, Motion, RuleSet, Search};
use super::settings::{Sees, Setting, Step, Unset};
use super::slides::{Length, Sliding};
use super::steps::Steps;
use super::ties::Tie;
use super::wrapping::{Edges, Wrapping};
use super::Questions;
use crate::grid::size;
use crate::regions::runs::Runs;
use crate::regions::Regions;

impl<const N: usize, M: Joining<N>, A: Setting<N>, C, S, T>
    Questions<'_, N, RuleSet<M, A, C, S>, T>
{
    /// Groups the open cells into [`Regions`]. A move in either direction joins two cells, and costs
    /// play no part.
    ///
    /// ```
    /// let height = gridcore::Table::from_fn([1, 4], |[_, column]| [1, 2, 7, 8_u8][column]);
    /// let gentle = height.walk().allow(|step| height[step.from].abs_diff(height[step.to]) <= 1);
    /// assert_eq!(gentle.regions().sizes(), [2, 2]);
    /// ```
    ///
    /// # Complexity
    ///
    /// O(cells × moves), times the slowly growing factor of union-find.
    #[must_use]
    pub fn regions(&self) -> Regions<N>
    where
        A: Timeless,
        S: NoStates,
    {
        let RuleSet { motion, allow, .. } = &self.rules;
        let rules = RuleSet { motion: Steps, allow: Lent(allow), cost: Unset, states: Unset };
        let runs = motion.runs(&mut Search::new(&self.open, self.frame(), &rules));
        Regions { has_faces: M::HAS_FACES, ..Regions::new(runs) }
    }
}

/// A search with no cost, which keeps every move that any motion offers it.
type Links<'a, const N: usize, A> = Search<'a, N, RuleSet<Steps, A>, Tie>;

/// The rules of a walk, without its other settings.
struct Lent<'a, A>(&'a A);

impl<const N: usize, A: Setting<N>> Setting<N> for Lent<'_, A> {
    const SEES: Sees = A::SEES;
    type Frontier<Q: Frontier<L>, L: Link> = Q;

    fn allows(&self, step: Step<N>) -> bool {
        self.0.allows(step)
    }
}

/// A motion that can join all that its moves join, at best without making each of them.
pub trait Joining<const N: usize>: Motion<N> + Sized {
    /// Whether the cells are squares or cubes.
    const HAS_FACES: bool = true;

    fn runs<A: Setting<N>>(&self, search: &mut Links<N, A>) -> Runs<N> {
        let mut runs = Runs::new(search.open, None);
        self.join(search, &mut runs);
        runs
    }

    fn join<A: Setting<N>>(&self, search: &mut Links<N, A>, runs: &mut Runs<N>) {
        join_every_move(self, search, runs);
    }
}

fn join_every_move<const N: usize, M: Motion<N>>(
    motion: &M,
    search: &mut Links<N, impl Setting<N>>,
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
        for (_, (to, Tie(from))) in search.offers.drain(..) {
            runs.join_cells(search.frame.cell_of(from), search.frame.cell_of(to));
        }
    }
}

impl<const N: usize> Joining<N> for Steps {
    fn runs<A: Setting<N>>(&self, search: &mut Links<N, A>) -> Runs<N> {
        let (ways, allow) = (&search.frame.ways, &search.rules.allow);
        let offsets: Vec<_> = ways.iter().map(|way| way.offset).collect();
        Runs::linked_by(search.open, &offsets, |from, to, way| {
            allow.allows(Step { from, to, offset: offsets[way], way, state: 0, slid: 0 })
        })
    }
}

impl Joining<2> for Hexagons {
    const HAS_FACES: bool = false;
}

impl<const N: usize> Joining<N> for Portals<N> {}
impl<const N: usize> Joining<N> for Wrapping {}
impl<const N: usize, F> Joining<N> for Jumps<F> where Self: Motion<N> {}

impl<const N: usize, M: Joining<N>, J: Joining<N>> Joining<N> for Also<M, J> {
    const HAS_FACES: bool = M::HAS_FACES;

    fn runs<A: Setting<N>>(&self, search: &mut Links<N, A>) -> Runs<N> {
        let mut runs = self.0.runs(search);
        self.1.join(search, &mut runs);
        runs
    }
}

impl<const N: usize> Joining<N> for Join<N> {
    fn join<A: Setting<N>>(&self, search: &mut Links<N, A>, runs: &mut Runs<N>) {
        let cell = |rank: u32| size::unrank(search.open.size(), rank as usize);
        for members in &self.groups.members {
            members.iter().for_each(|&rank| runs.join_cells(cell(rank), cell(members[0])));
        }
    }
}

impl<const N: usize, E: Edges + Clone> Joining<N> for Sliding<E> {
    fn join<A: Setting<N>>(&self, search: &mut Links<N, A>, runs: &mut Runs<N>) {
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
                for offset in search.frame.ways.iter().map(|way| way.offset) {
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
