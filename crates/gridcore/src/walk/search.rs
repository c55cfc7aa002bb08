//! The loop of a search: take the nearest nodes, and queue the ends of their moves.
//!
//! A node is a cell and a state in one number: the cell's spot in the [`Frame`], then the bits of the
//! state. The nodes of one distance are left together, as a batch.
//!
//! Where all the moves into a node cost the same, the first is a best one, and the node is marked as
//! it is queued. Otherwise it may be queued several times, and is marked when its first turn comes.

use super::rules::{Allow, Carried, Parts, Pricing, Rules, Sees, Step};
use super::Questions;
use crate::grid::frame::{Frame, Way};
use crate::grid::Grid;
use crate::places::{self, Place, Places};
use crate::queue::Queue;
use crate::scratch::{Marks, Scratch};

pub type Node = usize;

/// The key of a node that waits less far than this from the search is known from a byte.
const NEAR: u64 = 128;
/// With up to this many moves, to queue each offer is quicker than to compare it with the others.
const FEW_WAYS: usize = 4;

/// Sums of costs saturate, so the greatest key stands for any that overflowed.
#[inline]
#[track_caller]
pub fn assert_fits(key: u64) {
    assert!(key < u64::MAX, "a distance does not fit in a usize");
}

/// Says where moves lead.
pub trait Motion<const N: usize> {
    /// Whether each move is one step, straight from its start to its end.
    const IS_DIRECT: bool;
    /// Whether each move is one step by an offset in the list.
    const IS_LISTED: bool = false;
    /// What it keeps during one search.
    type Memory: Default;

    /// [Offers](Search::offer) the end of each move from `batch`.
    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Self::Memory,
        batch: &[(Node, L)],
    );
}

/// What a queued node remembers of the move to it.
pub trait Link: Copy + Default {
    /// Whether every best move is wanted, and not just one.
    const KEEPS_TIES: bool = false;

    /// A source comes from itself.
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
    pub moves: &'a [[isize; N]],
    pub rules: Parts<'a, N, R>,
    memory: <R::Motion as Motion<N>>::Memory,
    state_bits: u32,
    /// The nodes that no later move can better.
    pub marks: Marks,
    /// For a node that waits near the search, 1 plus its best key modulo `NEAR`; otherwise 0.
    best_keys: Option<Scratch<u8>>,
    /// The ends of the moves from the batch, with their keys. A cost often comes from far in memory,
    /// and while these wait here, the search can go on to ask for the next.
    offers: Vec<(u64, (Node, L))>,
    /// The ends of free moves. Nothing can better those, so they are the next batch.
    free: Vec<(Node, L)>,
    pub queue: <R::Cost as Pricing<N>>::Queue<(Node, L)>,
    /// The nodes at `key`, which have not been left yet.
    pub batch: Vec<(Node, L)>,
    pub key: u64,
    /// The way that waits, if there is one.
    pub wait: Option<usize>,
    /// The steps for [`Self::check_waiting`], with the keys before them.
    doubts: Vec<(u64, Step<N>)>,
    pub doubts_checked: usize,
    /// A misuse by a closure. The question panics with it, at its caller's line.
    pub fault: Option<&'static str>,
}

impl<'a, const N: usize, R: Rules<N>, L: Link> Search<'a, N, R, L> {
    pub const HAS_STATES: bool = !matches!(R::States::SEES, Sees::Nothing);
    pub const FIRST_IS_BEST: bool = !L::KEEPS_TIES
        && matches!((R::Cost::SEES, R::Motion::IS_DIRECT), (Sees::Nothing, _) | (Sees::Cell, true));

    pub fn new(walk: &'a Questions<N, impl Sized, impl Sized>, rules: Parts<'a, N, R>) -> Self {
        let frame = walk.frame.get_or_init(|| Frame::new(&walk.open, &walk.moves));
        let states = rules.states.count().checked_next_power_of_two().unwrap_or(usize::MAX);
        let nodes = frame.len().saturating_mul(states);
        let compares = !Self::FIRST_IS_BEST
            && !L::KEEPS_TIES
            && (walk.moves.len() > FEW_WAYS || !R::Motion::IS_LISTED);
        Search {
            open: &walk.open,
            frame,
            moves: &walk.moves,
            memory: Default::default(),
            state_bits: states.ilog2(),
            marks: Marks::new(nodes),
            best_keys: compares.then(|| Scratch::new(nodes)),
            rules,
            offers: Vec::with_capacity(64),
            free: Vec::new(),
            queue: Default::default(),
            batch: Vec::with_capacity(64),
            key: 0,
            wait: walk.moves.iter().position(|&offset| offset == [0; N]),
            doubts: Vec::new(),
            doubts_checked: 0,
            fault: None,
        }
    }

    /// A number above every node.
    pub fn nodes(&self) -> usize {
        self.node(self.frame.len(), 0)
    }

    pub fn node(&self, spot: usize, state: usize) -> Node {
        if Self::HAS_STATES {
            spot << self.state_bits | state
        } else {
            spot
        }
    }

    pub fn spot(&self, node: Node) -> usize {
        if Self::HAS_STATES {
            node >> self.state_bits
        } else {
            node
        }
    }

    /// A walker on `node`, at the key of the batch.
    pub fn at(&self, node: Node) -> Walker<N> {
        let (spot, key) = (self.spot(node), self.key);
        Walker {
            cell: self.frame.cell_of(spot),
            spot,
            state: node ^ self.node(spot, 0),
            key,
            slid: 0,
        }
    }

    #[track_caller]
    pub fn add_sources<const MANY: bool>(&mut self, sources: impl Places<N, MANY>) {
        for source in sources.places() {
            let cell = places::checked(source, self.open.size(), self.rules.states.count());
            if self.open.holds(cell) {
                let node = self.node(self.frame.spots.of(cell), source.state().unwrap_or(0));
                self.offer(node, Walker { key: self.rules.cost.start(cell), ..self.at(node) }, 0);
            }
        }
        self.queue_offers();
    }

    /// Leaves the batch, takes the next, and tells whether there is one.
    #[track_caller]
    pub fn advance(&mut self) -> bool {
        self.leave_batch();
        if !self.free.is_empty() {
            self.batch.clear();
            std::mem::swap(&mut self.batch, &mut self.free);
            return true;
        }
        while self.take_batch() {
            if !Self::FIRST_IS_BEST {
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

    #[inline]
    #[track_caller]
    pub fn leave_batch(&mut self) {
        let (batch, mut memory) =
            (std::mem::take(&mut self.batch), std::mem::take(&mut self.memory));
        self.rules.motion.leave(self, &mut memory, &batch);
        (self.batch, self.memory) = (batch, memory);
        self.queue_offers();
        while let Some((key, step)) = self.doubts.pop() {
            self.check_waiting(key, step);
        }
        if let Some(fault) = self.fault {
            panic!("{}", fault);
        }
    }

    /// Makes the batch all that is queued at the least key, and tells whether anything was.
    pub fn take_batch(&mut self) -> bool {
        self.batch.clear();
        self.queue.take_least(&mut self.batch).map(|key| self.key = key).is_some()
    }

    /// Sends the node on which `end` stands to the queue, unless an earlier move to it was as good.
    #[inline(always)]
    pub fn offer(&mut self, from: Node, end: Walker<N>, way: usize) {
        let item = (self.node(end.spot, end.state), L::new(from, way));
        if !Self::FIRST_IS_BEST && !L::KEEPS_TIES && end.key == self.key {
            if self.marks.insert(item.0) {
                self.free.push(item);
            }
            return;
        }
        let is_wanted = match Self::FIRST_IS_BEST {
            true => self.marks.insert(item.0),
            // Steps with no states have looked at the marks already.
            false => !Self::HAS_STATES && R::Motion::IS_LISTED || !self.marks.get(item.0),
        };
        if is_wanted && R::Cost::SEES == Sees::Nothing {
            self.queue.push(end.key, item);
        } else if is_wanted {
            self.offers.push((end.key, item));
        }
    }

    /// Queues the offers that may be the best for their nodes. Which those are is as good as random,
    /// so they are sorted out with no branch for the processor to guess.
    #[inline]
    fn queue_offers(&mut self) {
        if let Some(best_keys) = &mut self.best_keys {
            let (offers, now, mut kept) = (&mut self.offers[..], self.key, 0);
            for at in 0..offers.len() {
                let (key, (node, _)) = offers[at];
                let (best, cost) = (best_keys.get(node), key - now);
                let best_cost = u64::from(best).wrapping_sub(1 + now) % NEAR;
                let is_better = (best == 0) | (cost < best_cost);
                let noted = if is_better & (cost < NEAR) { (1 + key % NEAR) as u8 } else { best };
                best_keys.set(node, noted);
                offers[kept] = offers[at];
                kept += usize::from(is_better);
            }
            self.offers.truncate(kept);
        }
        for &(key, item) in &self.offers {
            self.queue.push(key, item);
        }
        self.offers.clear();
    }

    /// Takes a step to the open cell `to`, unless the settings forbid it.
    #[inline(always)]
    pub fn step(&mut self, at: Walker<N>, to: [usize; N], way: Way<N>) -> Option<Walker<N>> {
        let Walker { cell: from, state, slid, .. } = at;
        let distance = self.rules.cost.distance(at.key, from, slid);
        let step = Step { from, to, offset: way.offset, way: way.number, distance, state, slid };
        let after = self.take(at.key, step);
        if R::SEES_STEPS && self.wait.is_some() && after.map_or(true, |(_, key)| key - at.key > 1) {
            self.doubts.push((at.key, step));
        }
        let (state, key) = after?;
        Some(Walker {
            cell: to,
            spot: at.spot.wrapping_add_signed(way.stride),
            state,
            key,
            slid: slid + 1,
        })
    }

    /// The state and the key after `step`.
    #[inline(always)]
    pub fn take(&mut self, key: u64, step: Step<N>) -> Option<(usize, u64)> {
        let Parts::<N, R> { allow, cost, states, .. } = self.rules;
        let state = if allow.allows(step) { states.after(step)? } else { return None };
        let fault = match cost.after(key, step) {
            Ok(key) if state < states.count() => return Some((state, key)),
            Ok(_) => "a state is not below the number of states",
            Err(fault) => fault,
        };
        self.fault = Some(fault);
        None
    }

    /// The same for a step that is no addition.
    #[inline(always)]
    pub fn jump(
        &mut self,
        at: Walker<N>,
        to: [usize; N],
        offset: [isize; N],
        number: usize,
    ) -> Option<Walker<N>> {
        let stride = self.frame.spots.of(to).wrapping_sub(at.spot) as isize;
        self.step(at, to, Way { number, offset, stride })
    }
}
