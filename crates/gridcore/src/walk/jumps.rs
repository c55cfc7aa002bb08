//! Moves that depend on the cell, beside those in the list.

use std::sync::Arc;

use super::mixing::{NoJoin, NoSlide};
use super::search::{Link, Motion, Node, RuleSet, Rules, Search, Walker};
use super::Walk;
use crate::grid::{size, Grid};

/// The numbers for `Step::way` that one `add_jumps` takes, since its lists may have any length.
const JUMP_WAYS: usize = 1_000_000_000;

/// The moves of `M`, and also the jumps of `J`.
#[derive(Clone)]
pub struct Also<M, J>(pub M, pub J);

impl<M: NoJoin, J: NoJoin> NoJoin for Also<M, J> {}
impl<M: NoSlide, J> NoSlide for Also<M, J> {}

impl<const N: usize, M: Motion<N>, J: Motion<N>> Motion<N> for Also<M, J> {
    const IS_DIRECT: bool = M::IS_DIRECT;
    type Memory = (M::Memory, J::Memory);

    fn jump_ways(&self) -> usize {
        self.0.jump_ways() + self.1.jump_ways()
    }

    #[inline]
    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Self::Memory,
        batch: &[(Node, L)],
    ) {
        self.0.leave(search, &mut memory.0, batch);
        self.1.leave(search, &mut memory.1, batch);
    }
}

impl<const N: usize, R: Rules<N>, L: Link> Search<'_, N, R, L> {
    /// Offers a jump to any cell, unless an edge, a wall or the settings forbid it.
    #[inline(always)]
    fn offer_jump(&mut self, at: Walker<N>, to: [usize; N], number: usize) {
        // Most ends have been reached before, and with no states that shows at once.
        let is_worth_taking =
            |spot| self.frame.is_open(spot) && !(R::SKIPS_MARKED && self.marks.get(spot));
        if size::contains(self.open.size(), to) && is_worth_taking(self.frame.spots.of(to)) {
            let way = self.frame.way_to(at.spot, to, size::offset_between(at.cell, to), number);
            if let Some(end) = self.step(at, to, way) {
                self.offer(self.node(at.spot, at.state), end, number);
            }
        }
    }
}

/// Jumps to the cells that a closure lists.
#[derive(Clone)]
pub struct Jumps<F> {
    targets: F,
    /// The ways that earlier settings of jumps have taken.
    taken: usize,
}

impl<F> NoJoin for Jumps<F> {}

impl<const N: usize, I, F> Motion<N> for Jumps<F>
where
    I: IntoIterator<Item = [usize; N]>,
    F: Fn([usize; N], usize) -> I,
{
    const IS_DIRECT: bool = true;
    type Memory = ();

    fn jump_ways(&self) -> usize {
        JUMP_WAYS
    }

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        _: &mut (),
        batch: &[(Node, L)],
    ) {
        for &(from, _) in batch {
            let (at, mut way) = (search.at(from), search.frame.ways.len() + self.taken);
            (self.targets)(at.cell, at.state).into_iter().for_each(|to| {
                search.offer_jump(at, to, way);
                way += 1;
            });
        }
    }
}

#[derive(Clone)]
pub struct Portals<const N: usize> {
    /// Both directions of each pair, in the order of their starts.
    jumps: Arc<[Portal<N>]>,
    starts: Arc<Grid<N>>,
    pairs: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Portal<const N: usize> {
    from: [usize; N],
    to: [usize; N],
    /// Its number among the ways of all jumps.
    way: usize,
}

impl<const N: usize> NoJoin for Portals<N> {}

impl<const N: usize> Motion<N> for Portals<N> {
    const IS_DIRECT: bool = true;
    type Memory = ();

    fn jump_ways(&self) -> usize {
        self.pairs
    }

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        _: &mut (),
        batch: &[(Node, L)],
    ) {
        for &(from, _) in batch {
            let at = search.at(from);
            if self.starts.holds(at.cell) {
                let rest = &self.jumps[self.jumps.partition_point(|it| it.from < at.cell)..];
                for portal in rest.iter().take_while(|portal| portal.from == at.cell) {
                    search.offer_jump(at, portal.to, search.frame.ways.len() + portal.way);
                }
            }
        }
    }
}

/// The settings with the moves of `J` added.
pub type Adding<J, M, A, C, S> = RuleSet<Also<M, J>, A, C, S>;

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// Beside the moves, one may jump to each cell that `targets` gives for a cell and a state.
    /// Cells outside the grid and walls are left out. To have only jumps, set `.moves([])`.
    ///
    /// The other closures see a jump as one step. An iterator that `targets` returns needs `move`
    /// on its own closures, and so a reference to what they look at, as in the example `jumps`.
    ///
    /// ```
    /// let hall = gridcore::Grid::full([1, 9]);
    /// let walk = hall.walk().add_jumps(|cell, _| (cell == [0, 1]).then_some([0, 7]));
    /// assert_eq!(walk.distance([0, 0], [0, 8]), Some(3));
    /// ```
    pub fn add_jumps<I, F>(self, targets: F) -> Walk<'a, N, Adding<Jumps<F>, M, A, C, S>, T>
    where
        I: IntoIterator<Item = [usize; N]>,
        F: Fn([usize; N], usize) -> I,
        M: Motion<N>,
    {
        let taken = self.rules.motion.jump_ways();
        self.moving(|motion| Also(motion, Jumps { targets, taken }))
    }

    /// Beside the moves, one may jump either way between the two cells of each pair. The other
    /// closures see that as one step, and each pair has a [`way`](crate::Step::way) of its own.
    ///
    /// ```
    /// let hall = gridcore::Grid::full([1, 9]);
    /// assert_eq!(hall.walk().portals([[[0, 7], [0, 1]]]).distance([0, 0], [0, 8]), Some(3));
    /// ```
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    ///
    /// # Complexity
    ///
    /// O(p log p) for p pairs. It keeps a bit for each cell. A question then takes O(log p) on each
    /// portal that it reaches.
    #[track_caller]
    pub fn portals(
        self,
        pairs: impl IntoIterator<Item = [[usize; N]; 2]>,
    ) -> Walk<'a, N, Adding<Portals<N>, M, A, C, S>, T>
    where
        M: Motion<N>,
    {
        let (mut jumps, mut starts) = (Vec::new(), Grid::empty(self.open.size()));
        for ([one, other], way) in pairs.into_iter().zip(self.rules.motion.jump_ways()..) {
            for [from, to] in [[one, other], [other, one]] {
                starts.set(from, true);
                jumps.push(Portal { from, to, way });
            }
        }
        let pairs = jumps.len() / 2;
        jumps.sort_unstable();
        jumps.dedup();
        let portals = Portals { jumps: jumps.into(), starts: starts.into(), pairs };
        self.moving(|motion| Also(motion, portals))
    }
}
