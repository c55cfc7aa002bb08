//! Jumps between any two cells of a group, in time that is linear in its size.
//!
//! What such a jump costs and does depends only on its end. So the first cell of a group to be left
//! jumps to all the others, and a later one could do no better.

use std::collections::HashMap;
use std::hash::Hash;
use std::marker::PhantomData;

use super::costs::CellCost;
use super::jumps::Adding;
use super::mixing::{ByCell, NoJoin, TellsTies, WholeCost};
use super::search::{Link, Motion, Node, RuleSet, Rules, Search};
use super::settings::{Both, Unset};
use super::starts::Starting;
use super::Walk;
use crate::hash::Quick;

#[derive(Clone)]
pub struct Groups<F> {
    pub group_of: F,
    /// What a jump costs, if not what a step to its end would.
    cost: Option<usize>,
}

impl<M: NoJoin, F> TellsTies<Unset, Unset> for Both<M, Groups<F>> {}

#[derive(Default)]
pub struct Group {
    spots: Vec<usize>,
    /// By state, the first of its cells to be left, and the key at which it was.
    first: Vec<Option<(usize, u64)>>,
}

impl<const N: usize, K: Hash + Eq, F: Fn([usize; N]) -> Option<K>> Motion<N> for Groups<F> {
    const IS_DIRECT: bool = true;
    type Memory = Option<HashMap<K, Group, Quick>>;

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Self::Memory,
        batch: &[(Node, L)],
    ) {
        let (frame, number) = (search.frame, search.frame.ways.len());
        let groups = memory.get_or_insert_with(|| {
            let mut groups = HashMap::<K, Group, Quick>::default();
            for cell in search.open {
                if let Some(group) = (self.group_of)(cell) {
                    groups.entry(group).or_default().spots.push(frame.spots.of(cell));
                }
            }
            groups
        });
        for &(mut from, _) in batch {
            let at = search.at(from);
            let group = (self.group_of)(at.cell).and_then(|group| groups.get_mut(&group));
            let Some(Group { spots, first }) = group else { continue };
            first.resize(first.len().max(at.state + 1), None);
            let (first, first_key) = *first[at.state].get_or_insert((at.spot, at.key));
            if L::KEEPS_TIES && first_key == at.key {
                // The cells that tie for first meet in a hub, past the nodes, and jump from there.
                let hub = search.nodes() + first;
                search.offers.push((at.key + 1, (hub, L::new(from, number))));
                from = hub;
            }
            // A later cell adds only the jump back to the first, which may change the state.
            let back = [first];
            let targets = match first == at.spot {
                true => &spots[..],
                false if Search::<N, R, L>::SKIPS_MARKED => continue,
                false => &back,
            };
            for &spot in targets.iter().filter(|&&spot| spot != at.spot) {
                let to = frame.cell_of(spot);
                // No closure on steps mixes with a join, so none sees this offset.
                let way = frame.way_to(at.spot, to, [0; N], number);
                let end = match self.cost {
                    Some(cost) => {
                        search.step_priced(&CellCost(|_| cost, PhantomData::<usize>), at, to, way)
                    }
                    None => search.step(at, to, way),
                };
                end.into_iter().for_each(|end| search.offer(from, end, number));
            }
        }
    }
}

/// The cost `C`, with the queue for keys that grow unevenly.
type Uneven<const N: usize, C> = Starting<C, fn([usize; N]) -> usize>;
type JoinedCosting<const N: usize, F, M, A, C, S> = Adding<Groups<F>, M, A, Uneven<N, C>, S>;

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// Beside the moves, one may jump between any two cells that `group_of` gives the same value.
    ///
    /// Such a jump may not depend on where it starts. So it mixes with the closures on cells, which
    /// see it as any other step, and not with those on steps.
    ///
    /// ```
    /// let map = gridcore::Input::new("a..b#b.a".as_bytes()).map()?;
    /// let open = map.select(|cell| cell != '#');
    /// let letter = |cell| Some(map[cell]).filter(char::is_ascii_lowercase);
    /// assert_eq!(open.walk().join(letter).distance([0, 1], [0, 6]), Some(3));
    /// assert_eq!(open.walk().join_costing(letter, 0).distance([0, 1], [0, 6]), Some(2));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Complexity
    ///
    /// A question takes a pass over the grid, and then expands a group once for each state.
    pub fn join<K: Hash + Eq, F: Fn([usize; N]) -> Option<K>>(
        self,
        group_of: F,
    ) -> Walk<'a, N, Adding<Groups<F>, M, A, C, S>, T>
    where
        RuleSet<M, A, C, S>: ByCell,
    {
        self.moving(|motion| Both(motion, Groups { group_of, cost: None }))
    }

    /// A [`join`](Self::join) whose jumps have a cost of their own, 0 included. Set any
    /// [cost](Self::cost) of steps first. It is not asked about these jumps.
    pub fn join_costing<K: Hash + Eq, F: Fn([usize; N]) -> Option<K>>(
        self,
        group_of: F,
        cost: usize,
    ) -> Walk<'a, N, JoinedCosting<N, F, M, A, C, S>, T>
    where
        Both<A, S>: ByCell,
        C: WholeCost,
    {
        let uneven = self.pricing(|steps| -> Uneven<N, C> { Starting(steps, |_| 0) });
        uneven.moving(|motion| Both(motion, Groups { group_of, cost: Some(cost) }))
    }
}

impl<M, A: ByCell, C: ByCell, S: ByCell> ByCell for RuleSet<M, A, C, S> {}
