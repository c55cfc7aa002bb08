//! Moves that depend on the cell, beside those in the list.

use std::sync::Arc;

use super::mixing::NoJoin;
use super::search::{Link, Motion, Node, RuleSet, Rules, Search, Walker};
use super::settings::Both;
use super::Walk;
use crate::grid::size;
use crate::scratch::Marks;

impl<const N: usize, M: Motion<N>, J: Motion<N>> Motion<N> for Both<M, J> {
    const IS_DIRECT: bool = M::IS_DIRECT;
    type Memory = (M::Memory, J::Memory);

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
            |spot| self.frame.is_open(spot) && !(Self::SKIPS_MARKED && self.marks.get(spot));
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
pub struct Jumps<F>(F);

impl<F> NoJoin for Jumps<F> {}

impl<const N: usize, I, F> Motion<N> for Jumps<F>
where
    I: IntoIterator<Item = [usize; N]>,
    F: Fn([usize; N], usize) -> I,
{
    const IS_DIRECT: bool = true;
    type Memory = ();

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        _: &mut (),
        batch: &[(Node, L)],
    ) {
        for &(from, _) in batch {
            let (at, mut way) = (search.at(from), search.frame.ways.len());
            self.0(at.cell, at.state).into_iter().for_each(|to| {
                search.offer_jump(at, to, way);
                way += 1;
            });
        }
    }
}

/// Both directions of each pair, in the order of their starts.
#[derive(Clone)]
pub struct Portals<const N: usize>(Arc<[Portal<N>]>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Portal<const N: usize> {
    from: [usize; N],
    to: [usize; N],
    /// The place of its pair in the list.
    pair: usize,
}

impl<const N: usize> NoJoin for Portals<N> {}

impl<const N: usize> Motion<N> for Portals<N> {
    const IS_DIRECT: bool = true;
    /// The spots that have a portal.
    type Memory = Option<Marks>;

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Option<Marks>,
        batch: &[(Node, L)],
    ) {
        let frame = search.frame;
        let starts = memory.get_or_insert_with(|| {
            let mut starts = Marks::new(frame.len());
            self.0.iter().for_each(|portal| _ = starts.insert(frame.spots.of(portal.from)));
            starts
        });
        for &(from, _) in batch {
            if starts.get(search.spot(from)) {
                let at = search.at(from);
                let rest = &self.0[self.0.partition_point(|portal| portal.from < at.cell)..];
                for portal in rest.iter().take_while(|portal| portal.from == at.cell) {
                    search.offer_jump(at, portal.to, frame.ways.len() + portal.pair);
                }
            }
        }
    }
}

/// The settings with the moves of `J` added.
pub type Adding<J, M, A, C, S> = RuleSet<Both<M, J>, A, C, S>;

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
    {
        self.moving(|motion| Both(motion, Jumps(targets)))
    }

    /// Beside the moves, one may jump either way between the two cells of each pair. The other
    /// closures see that as one step, whose `way` is the number of moves plus the pair's place.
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
    /// O(p log p) for p pairs. A question then takes O(p) more, and O(log p) on each portal.
    #[track_caller]
    pub fn portals(
        self,
        pairs: impl IntoIterator<Item = [[usize; N]; 2]>,
    ) -> Walk<'a, N, Adding<Portals<N>, M, A, C, S>, T> {
        let mut jumps = Vec::new();
        for (pair, [one, other]) in pairs.into_iter().enumerate() {
            size::assert_inside(self.open.size(), one);
            size::assert_inside(self.open.size(), other);
            jumps.extend([[one, other], [other, one]].map(|[from, to]| Portal { from, to, pair }));
        }
        jumps.sort_unstable();
        jumps.dedup();
        self.moving(|motion| Both(motion, Portals(jumps.into())))
    }
}
