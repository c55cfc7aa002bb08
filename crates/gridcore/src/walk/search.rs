//! The loop of a search: take the nearest nodes, and queue the ends of their moves.
//!
//! A cell's *spot* is its number in the [`Frame`]. A *node* is a cell and a state in one number: the
//! spot, then the bits of the state. A *key* is what the queue sorts by, which is usually the distance.
//! The nodes of one key are left together, as a *batch*.
//!
//! A node gets a mark once no later move can better it:
//!
//! | The move | Its end waits in | And is marked |
//! | --- | --- | --- |
//! | All moves cost 1, or this one is free | `next` | when it is offered |
//! | All moves into that node cost the same | `offers`, then the frontier | when it is offered |
//! | Any other | `offers`, then the frontier, perhaps several times | when its first turn comes |
//!
//! Most questions call [`Search::advance`] until they have their answer. Those that count ties, and
//! `escape`, need another order, and call its two halves, `leave` and `take_batch`, themselves.

use std::mem;

use super::frontier::{Frontier, Offer};
use super::settings::{Sees, Setting, Step, Unset};
use crate::cost::assert_fits;
use crate::grid::frame::{Frame, Way};
use crate::grid::Grid;
use crate::places::{self, Place, Places};
use crate::scratch::Marks;

pub type Node = usize;

/// Where offers are kept in a list, so many nodes are left at a time, to keep that list short.
pub const AT_A_TIME: usize = 64;
/// With up to this many moves, to queue each offer is quicker than to compare it with the others.
const FEW_WAYS: usize = 4;

/// The settings of a [`Walk`](crate::Walk), whichever they are. Name it to take any walk as an
/// argument. The library has the only implementation.
///
/// ```
/// use gridcore::{Grid, Rules, Walk};
///
/// fn across(walk: &Walk<2, impl Rules<2>>) -> Option<usize> {
///     walk.distance([0, 0], [0, 4])
/// }
/// assert_eq!(across(&Grid::full([1, 5]).walk().cost(|_| 3)), Some(12));
/// ```
#[allow(missing_docs)]
pub trait Rules<const N: usize> {
    type Motion: Motion<N>;
    type Allow: Setting<N>;
    type Cost: Setting<N>;
    type States: Setting<N>;
    type Frontier<L: Link>: Frontier<L>;

    const HAS_STATES: bool = !matches!(Self::States::SEES, Sees::Nothing);
    const MOVES_COST_1: bool = matches!(Self::Cost::SEES, Sees::Nothing) && !Self::Allow::DELAYS;
    /// Whether a step into a spot with a mark may be left out.
    const SKIPS_MARKED: bool = !Self::HAS_STATES && !Self::Cost::MAY_FALL;

    fn parts(&self) -> &RuleSet<Self::Motion, Self::Allow, Self::Cost, Self::States>;
}

/// One setting of each kind.
#[derive(Clone)]
pub struct RuleSet<M, A = Unset, C = Unset, S = Unset> {
    pub(super) motion: M,
    pub(super) allow: A,
    pub(super) cost: C,
    pub(super) states: S,
}

impl<const N: usize, M: Motion<N>, A: Setting<N>, C: Setting<N>, S: Setting<N>> Rules<N>
    for RuleSet<M, A, C, S>
{
    type Motion = M;
    type Allow = A;
    type Cost = C;
    type States = S;
    type Frontier<L: Link> = A::Frontier<C::Frontier<Unset, L>, L>;

    fn parts(&self) -> &Self {
        self
    }
}

/// Says where moves lead.
pub trait Motion<const N: usize> {
    /// Whether each move is one step, by the very offset between its start and its end.
    const IS_DIRECT: bool;
    /// Whether each move is one step by an offset in the list.
    const IS_LISTED: bool = false;
    /// What it keeps during one search.
    type Memory: Default;

    /// How many numbers for [`Step::way`] its jumps take, after those of the listed moves.
    fn jump_ways(&self) -> usize {
        0
    }

    /// [Offers](Search::offer) the end of each move from `batch`. Where ties count, an empty batch
    /// comes after the last of each distance.
    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Self::Memory,
        batch: &[(Node, L)],
    );
}

/// What a queued node remembers of the move to it.
pub trait Link: Copy + Default {
    /// Whether every move to a node with no mark is wanted, and is left among the offers.
    const KEEPS_TIES: bool = false;

    /// A source comes from itself, by the way `usize::MAX`.
    fn new(from: Node, way: usize) -> Self;
}

impl Link for () {
    fn new(_: Node, _: usize) {}
}

/// Where a move has got to.
#[derive(Clone, Copy)]
pub struct Walker<const N: usize> {
    pub cell: [usize; N],
    pub spot: usize,
    pub state: usize,
    pub key: u64,
    /// The steps of the move so far.
    pub slid: usize,
}

pub struct Search<'a, const N: usize, R: Rules<N>, L: Link = ()> {
    pub open: &'a Grid<N>,
    pub frame: &'a Frame<N>,
    pub rules: &'a RuleSet<R::Motion, R::Allow, R::Cost, R::States>,
    memory: <R::Motion as Motion<N>>::Memory,
    state_bits: u32,
    /// The nodes that no later move can better.
    pub marks: Marks,
    /// The ends of the moves from the batch, with their keys. A cost often comes from far in memory,
    /// and while these wait here, the search can go on to ask for the next.
    pub offers: Vec<Offer<L>>,
    /// The next batch, where that is known with no queue: the ends of free moves, or of all moves if
    /// they all cost 1.
    pub next: Vec<(Node, L)>,
    pub frontier: R::Frontier<L>,
    /// The nodes at `key`, which have not been left yet.
    pub batch: Vec<(Node, L)>,
    pub key: u64,
    /// A misuse by a closure. The question panics with it, at its caller's line.
    fault: Option<&'static str>,
}

impl<'a, const N: usize, R: Rules<N>, L: Link> Search<'a, N, R, L> {
    /// Whether all the moves into a node cost the same, so that only the first is needed.
    pub const FIRST_IS_BEST: bool = !L::KEEPS_TIES
        && !R::Allow::DELAYS
        && matches!((R::Cost::SEES, R::Motion::IS_DIRECT), (Sees::Nothing, _) | (Sees::Cell, true));

    pub fn new(open: &'a Grid<N>, frame: &'a Frame<N>, rules: &'a R) -> Self {
        let rules = rules.parts();
        let states = rules.states.count().checked_next_power_of_two().unwrap_or(usize::MAX);
        Search {
            open,
            frame,
            rules,
            memory: Default::default(),
            state_bits: states.ilog2(),
            marks: Marks::new(frame.len().saturating_mul(states)),
            offers: Vec::with_capacity(if R::MOVES_COST_1 { 0 } else { 64 }),
            next: Vec::with_capacity(if R::MOVES_COST_1 { 64 } else { 0 }),
            frontier: Default::default(),
            batch: Vec::with_capacity(64),
            key: 0,
            fault: None,
        }
    }

    /// A number above every node.
    pub fn nodes(&self) -> usize {
        self.node(self.frame.len(), 0)
    }

    pub fn node(&self, spot: usize, state: usize) -> Node {
        if R::HAS_STATES {
            spot << self.state_bits | state
        } else {
            spot
        }
    }

    pub fn spot(&self, node: Node) -> usize {
        if R::HAS_STATES {
            node >> self.state_bits
        } else {
            node
        }
    }

    /// A walker on `node`, at the key of the batch.
    pub fn at(&self, node: Node) -> Walker<N> {
        let spot = self.spot(node);
        let (cell, state) = (self.frame.cell_of(spot), node ^ self.node(spot, 0));
        Walker { cell, spot, state, key: self.key, slid: 0 }
    }

    #[track_caller]
    pub fn add_sources<const MANY: bool>(&mut self, sources: impl Places<N, MANY>) {
        for source in sources.places() {
            let cell = places::checked(source, self.open.size(), self.rules.states.count());
            if self.open.holds(cell) {
                let node = self.node(self.frame.spots.of(cell), source.state().unwrap_or(0));
                let key = self.rules.cost.start(cell);
                if self.rules.allow.is_open_at(cell, key) {
                    self.offer(node, Walker { key, ..self.at(node) }, usize::MAX);
                }
            }
        }
    }

    /// Leaves the batch, takes the next, and tells whether there is one.
    #[inline]
    #[track_caller]
    pub fn advance(&mut self) -> bool {
        let batch = mem::take(&mut self.batch);
        let has_many_moves = self.frame.ways.len() > FEW_WAYS || !R::Motion::IS_LISTED;
        let rivals = (has_many_moves && !Self::FIRST_IS_BEST).then(|| self.nodes());
        let mut rest = &batch[..];
        // The first turn has no batch, but it has the offers of the sources.
        while !rest.is_empty() || !self.offers.is_empty() {
            let len = if R::MOVES_COST_1 { rest.len() } else { rest.len().min(AT_A_TIME) };
            self.leave(&rest[..len]);
            self.frontier.add(&mut self.offers, self.key, rivals);
            self.offers.clear();
            rest = &rest[len..];
        }
        self.batch = batch;
        let has_marks = Self::FIRST_IS_BEST || !self.next.is_empty();
        while self.take_batch() {
            if !has_marks {
                let marks = &mut self.marks;
                self.batch.retain(|&(node, _)| marks.insert(node));
            }
            if !self.batch.is_empty() {
                assert_fits(self.key);
                return true;
            }
        }
        false
    }

    /// Offers the end of each move from `nodes`.
    #[inline]
    #[track_caller]
    pub fn leave(&mut self, nodes: &[(Node, L)]) {
        let mut memory = mem::take(&mut self.memory);
        self.rules.motion.leave(self, &mut memory, nodes);
        self.memory = memory;
        if let Some(fault) = self.fault {
            panic!("{}", fault);
        }
    }

    /// Makes the batch all that waits at the least key, which becomes `key`. Tells whether anything did.
    #[inline]
    pub fn take_batch(&mut self) -> bool {
        self.key += u64::from(R::MOVES_COST_1 && !self.batch.is_empty());
        self.batch.clear();
        if self.next.is_empty() {
            return self.frontier.take_least(&mut self.batch).map(|key| self.key = key).is_some();
        }
        mem::swap(&mut self.batch, &mut self.next);
        true
    }

    /// Notes a move to the node on which `end` stands. One to a node with a mark comes to nothing.
    #[inline(always)]
    pub fn offer(&mut self, from: Node, end: Walker<N>, way: usize) {
        let item = (self.node(end.spot, end.state), L::new(from, way));
        let is_best = Self::FIRST_IS_BEST || !L::KEEPS_TIES && end.key == self.key;
        if !is_best {
            // Without ties, a node with a mark loses its turn anyway, so this look only saves time.
            // Listed steps with no states seldom lead to one.
            let looks = L::KEEPS_TIES || R::HAS_STATES || !R::Motion::IS_LISTED;
            if !(looks && self.marks.get(item.0)) {
                self.offers.push((end.key, item));
            }
        } else if self.marks.insert(item.0) {
            if Self::FIRST_IS_BEST && !R::MOVES_COST_1 {
                self.offers.push((end.key, item));
            } else {
                self.next.push(item);
            }
        }
    }

    /// Takes a step to the open cell `to`, unless the settings forbid it.
    #[inline(always)]
    pub fn step(&mut self, at: Walker<N>, to: [usize; N], way: Way<N>) -> Option<Walker<N>> {
        let RuleSet { allow, cost, states, .. } = self.rules;
        let Walker { cell: from, state, slid, .. } = at;
        let step = Step { from, to, offset: way.offset, way: way.number, state, slid };
        if !allow.allows(step) {
            return None;
        }
        let state = states.state_after(step)?;
        let departure = allow.departure(step, at.key)?;
        if R::Allow::DELAYS && departure.is_ok_and(|key| !allow.is_open_at(from, key)) {
            return None;
        }
        let fault = match departure.and_then(|key| cost.key_after(key, step)) {
            Ok(key) if state < states.count() => {
                let spot = at.spot.wrapping_add_signed(way.stride);
                let end = Walker { cell: to, spot, state, key, slid: slid + 1 };
                return allow.is_open_at(to, key).then_some(end);
            }
            Ok(_) => "a state is not below the number of states",
            Err(fault) => fault,
        };
        self.fault = Some(fault);
        None
    }
}
