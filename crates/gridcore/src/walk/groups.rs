//! Jumps between any two cells of a group, in time that is linear in its size.
//!
//! What such a jump costs and does depends only on its end. So the first cell of a group to be left
//! jumps to all the others. The second adds only the jump back to the first, which may change the
//! state, and a later one could do no better.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use super::frontier::{Frontier, Weighted};
use super::jumps::{Adding, Also};
use super::mixing::{ByCell, NoJoin, TellsTies, WholeCost};
use super::search::{Link, Motion, Node, RuleSet, Rules, Search, Walker};
use super::settings::{Both, Key, Setting, Step, Unset};
use super::Walk;
use crate::grid::{size, Grid};
use crate::hash::Quick;
use crate::memory;
use crate::scratch::{Marks, Scratch};

/// The way of a jump that has paid its own cost.
const PAID: usize = usize::MAX - 1;

pub struct Groups<const N: usize> {
    /// The cells that are in a group.
    joined: Grid<N>,
    /// The group of each of those, by its rank: its place in reading order.
    numbers: Vec<u32>,
    /// The ranks of each group's cells.
    pub members: Vec<Vec<u32>>,
}

impl<const N: usize> Groups<N> {
    fn new<K: Hash + Eq>(open: &Grid<N>, group_of: impl Fn([usize; N]) -> Option<K>) -> Arc<Self> {
        let (size, mut known) = (open.size(), HashMap::<K, usize, Quick>::default());
        let (mut joined, mut members) = (Grid::empty(size), Vec::new());
        let mut numbers = memory::filled(0, size::area(&size));
        for cell in open {
            let Some(group) = group_of(cell) else { continue };
            let number = *known.entry(group).or_insert_with(|| {
                members.push(Vec::new());
                members.len() - 1
            });
            joined.set(cell, true);
            numbers[size::rank(size, cell)] = number as u32;
            members[number].push(size::rank(size, cell) as u32);
        }
        Arc::new(Groups { joined, numbers, members })
    }
}

#[derive(Clone)]
pub struct Join<const N: usize> {
    pub groups: Arc<Groups<N>>,
    /// What a jump costs, if not what a step to its end would.
    cost: Option<usize>,
}

impl<const N: usize, M: NoJoin> TellsTies<Unset, Unset> for Also<M, Join<N>> {}

/// What a search knows of the groups.
pub struct Visits {
    /// For each group and state, whether one of its cells has been left; and whether two have.
    left: Marks,
    groups_left: usize,
    /// Where ties count, the key at which each group was first left.
    keys: Scratch<u64>,
    /// The hubs whose jumps wait until all the moves to them are in, each with its first cell.
    hubs: Vec<(usize, Node)>,
}

impl<const N: usize> Motion<N> for Join<N> {
    const IS_DIRECT: bool = true;
    type Memory = Option<Visits>;

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Option<Visits>,
        batch: &[(Node, L)],
    ) {
        let (Groups { joined, numbers, members }, size) = (&*self.groups, search.open.size());
        let Visits { left, groups_left, keys, hubs } = memory.get_or_insert_with(|| Visits {
            left: Marks::new(2 * search.node(members.len(), 0)),
            groups_left: 0,
            keys: Scratch::new(if L::KEEPS_TIES { members.len() } else { 0 }),
            hubs: Vec::new(),
        });
        let leaves_once = R::SKIPS_MARKED;
        if leaves_once && !L::KEEPS_TIES && *groups_left == members.len() {
            return;
        }
        if L::KEEPS_TIES && batch.is_empty() {
            for (group, first) in hubs.drain(..) {
                self.jump(search, search.nodes() + group, search.at(first), &members[group]);
            }
        }
        for &(from, _) in batch {
            let at = search.at(from);
            if !joined.holds(at.cell) {
                continue;
            }
            let group = numbers[size::rank(size, at.cell)] as usize;
            // The first cell to be left sets `mark`, and the second sets `mark + 1`.
            let mark = 2 * search.node(group, at.state);
            let is_first = left.insert(mark);
            if L::KEEPS_TIES && (is_first || keys.get(group) == at.key) {
                // The cells that tie for first meet in a hub, past the nodes, and jump from there.
                let hub = search.nodes() + group;
                keys.set(group, at.key);
                search.offers.push((at.key + 1, (hub, L::new(from, 0))));
                hubs.extend(is_first.then_some((group, from)));
            } else if is_first || !leaves_once && left.insert(mark + 1) {
                *groups_left += 1;
                self.jump(search, from, at, &members[group]);
            }
        }
    }
}

impl<const N: usize> Join<N> {
    /// Offers a jump from `at` to each of the other `members` of its group.
    fn jump<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        from: Node,
        mut at: Walker<N>,
        members: &[u32],
    ) {
        let (frame, number) = (search.frame, self.cost.map_or(search.frame.ways.len(), |_| PAID));
        at.key = at.key.saturating_add(self.cost.unwrap_or(0) as u64);
        for &rank in members {
            let to = size::unrank(frame.size, rank as usize);
            // No closure on steps mixes with a join, so none sees this offset.
            let way = frame.way_to(at.spot, to, [0; N], number);
            // A stride of 0 would be a jump from the cell to itself.
            if way.stride != 0 {
                if let Some(end) = search.step(at, to, way) {
                    search.offer(from, end, number);
                }
            }
        }
    }
}

/// The cost `C`, which is not asked about the jumps that have paid their own.
#[derive(Clone)]
pub struct UnlessPaid<C>(C);

impl<C: WholeCost> WholeCost for UnlessPaid<C> {}
impl<C: ByCell> ByCell for UnlessPaid<C> {}

impl<const N: usize, C: Setting<N>> Setting<N> for UnlessPaid<C> {
    const MAY_FALL: bool = C::MAY_FALL;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        match step.way {
            PAID => Ok(key),
            _ => self.0.key_after(key, step),
        }
    }

    #[track_caller]
    fn start(&self, cell: [usize; N]) -> u64 {
        self.0.start(cell)
    }
}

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
    /// This call asks `group_of` about each open cell, once, and keeps up to 8 bytes for each. A
    /// question then goes through each group that it reaches at most twice for each state.
    pub fn join<K: Hash + Eq, F: Fn([usize; N]) -> Option<K>>(
        self,
        group_of: F,
    ) -> Walk<'a, N, Adding<Join<N>, M, A, C, S>, T>
    where
        RuleSet<M, A, C, S>: ByCell,
    {
        let join = Join { groups: Groups::new(&self.open, group_of), cost: None };
        self.moving(|motion| Also(motion, join))
    }

    /// A [`join`](Self::join) whose jumps have a cost of their own, 0 included. Set any
    /// [cost](Self::cost) of steps first. It is not asked about these jumps.
    pub fn join_costing<K: Hash + Eq, F: Fn([usize; N]) -> Option<K>>(
        self,
        group_of: F,
        cost: usize,
    ) -> Walk<'a, N, Adding<Join<N>, M, A, UnlessPaid<C>, S>, T>
    where
        Both<A, S>: ByCell,
        C: WholeCost,
    {
        let join = Join { groups: Groups::new(&self.open, group_of), cost: Some(cost) };
        self.pricing(UnlessPaid).moving(|motion| Also(motion, join))
    }
}

impl<M, A: ByCell, C: ByCell, S: ByCell> ByCell for RuleSet<M, A, C, S> {}
