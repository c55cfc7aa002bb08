//! A search that reports every best move to a node, and not just one.
//!
//! It needs whole costs that add up, and no waiting. Real costs seldom tie exactly, and where a route
//! costs its worst step or may wait, a best route need not be best on the way.
//!
//! A move is compared with the best so far as soon as it is made, and only a better one is queued.

use std::mem;

use super::frontier::Frontier;
use super::goals::Goals;
use super::mixing::{NoWait, TellsTies, WholeCost};
use super::search::{Link, Motion, Node, RuleSet, Rules, Search, AT_A_TIME};
use crate::cost::assert_fits;
use crate::scratch::{Marks, Scratch};

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "ties cannot be told exactly in this walk",
        label = "use whole costs that add up, and no `wait_until` or `join_costing`; a `join` comes last, with no cost or states"
    )
)]
pub trait Tied {}

#[cfg_attr(feature = "local", diagnostic::do_not_recommend)]
impl<M: TellsTies<C, S>, A: NoWait, C: WholeCost, S> Tied for RuleSet<M, A, C, S> {}

/// The node that a move leaves.
#[derive(Clone, Copy, Default)]
pub struct Tie(pub Node);

impl Link for Tie {
    const KEEPS_TIES: bool = true;

    fn new(from: Node, _: usize) -> Self {
        Tie(from)
    }
}

/// A move that is as good as any to its end so far.
#[derive(Clone, Copy)]
pub struct GoodMove {
    pub from: Node,
    pub to: Node,
    /// Whether it beats all the earlier ones.
    pub is_better: bool,
    pub is_free: bool,
}

pub struct Ties<'a, const N: usize, R: Rules<N>> {
    pub search: Search<'a, N, R, Tie>,
    /// The least key of each node so far, plus 1. Where moves cost 1, a mark in `met` is enough.
    keys: Scratch<u64>,
    met: Marks,
    /// Each source once, with its key.
    pub sources: Vec<(Node, u64)>,
    /// The nodes at `level_key`.
    pub level: Vec<Node>,
    pub level_key: u64,
}

impl<'a, const N: usize, R: Rules<N>> Ties<'a, N, R> {
    pub fn new(search: Search<'a, N, R, Tie>) -> Self {
        let nodes = search.nodes();
        // Only one of the two is used. `met` has room for the hubs too: see `bound`.
        let [keys, met] = if R::MOVES_COST_1 { [0, 2 * nodes] } else { [nodes, 0] };
        let (keys, met) = (Scratch::new(keys), Marks::new(met));
        let mut ties =
            Ties { search, keys, met, sources: Vec::new(), level: Vec::new(), level_key: 0 };
        for (key, (node, from)) in mem::take(&mut ties.search.offers) {
            if ties.weigh(key, node, from).is_some_and(|it| it.is_better) {
                ties.sources.push((node, key));
            }
        }
        ties.search.take_batch();
        ties
    }

    /// A number above every node, and above the hubs of a `join`, which lie past them.
    pub fn bound(&self) -> usize {
        let may_have_hubs = R::MOVES_COST_1 && !R::Motion::IS_LISTED;
        self.search.nodes() * if may_have_hubs { 2 } else { 1 }
    }

    /// Leaves the nodes of the next distance, and tells whether any is queued. Each good move from
    /// them is noted after all the good moves to its start, unless one of those is free.
    #[track_caller]
    pub fn next_level(&mut self, mut note: impl FnMut(GoodMove)) -> bool {
        self.level.clear();
        if self.search.batch.is_empty() {
            return false;
        }
        self.level_key = self.search.key;
        // Only free moves lead to a second batch at one distance.
        while !self.search.batch.is_empty() && self.search.key == self.level_key {
            let mut batch = mem::take(&mut self.search.batch);
            if R::MOVES_COST_1 {
                for &(node, _) in &batch {
                    self.search.marks.insert(node);
                }
            } else {
                batch.retain(|&(node, _)| self.is_least(node, self.level_key));
            }
            if !batch.is_empty() {
                assert_fits(self.level_key);
            }
            self.level.extend(batch.iter().map(|&(node, _)| node));
            // The empty chunk at the end tells a `join` that its hubs may now jump.
            for chunk in batch.chunks(AT_A_TIME).chain([&[][..]]) {
                self.search.leave(chunk);
                self.weigh_offers(&mut note);
            }
            self.search.batch = batch;
            self.search.take_batch();
        }
        // Until now, a free move could still tie at these.
        if !R::MOVES_COST_1 {
            for &node in &self.level {
                self.search.marks.insert(node);
            }
        }
        true
    }

    /// Goes on as far as the nearest goals, and returns them all.
    #[track_caller]
    pub fn nearest_goals(&mut self, goals: &Goals, mut note: impl FnMut(GoodMove)) -> Vec<Node> {
        let mut ends = Vec::new();
        while ends.is_empty() && self.next_level(&mut note) {
            ends.extend(self.level.iter().filter(|&&node| goals.holds(&self.search, node)));
        }
        ends
    }

    /// Once the search has stopped, goes over its best moves again, from the sources on. `visit` is
    /// given the start of each, unless that is a source, and its end. It tells whether to go on.
    #[track_caller]
    pub fn retrace(&mut self, mut visit: impl FnMut(Option<Node>, Node) -> bool) {
        self.search.marks = Marks::new(self.search.nodes());
        let is_best = |ties: &Self, node, key| key <= ties.level_key && ties.is_least(node, key);
        let mut stack = self.sources.clone();
        stack.retain(|&(node, key)| is_best(self, node, key) && visit(None, node));
        while let Some((from, key)) = stack.pop() {
            self.search.key = key;
            self.search.leave(&[(from, Tie(from))]);
            while let Some((key, (to, _))) = self.search.offers.pop() {
                if is_best(self, to, key) && visit(Some(from), to) {
                    stack.push((to, key));
                }
            }
        }
    }

    fn is_least(&self, node: Node, key: u64) -> bool {
        self.keys.get(node) == key.saturating_add(1)
    }

    fn weigh_offers(&mut self, mut note: impl FnMut(GoodMove)) {
        let mut offers = mem::take(&mut self.search.offers);
        for (key, (to, from)) in offers.drain(..) {
            if let Some(good) = self.weigh(key, to, from) {
                note(good);
            }
        }
        self.search.offers = offers;
    }

    /// Compares a move with the best so far to its end, and queues it if it is better.
    #[inline(always)]
    fn weigh(&mut self, key: u64, to: Node, from: Tie) -> Option<GoodMove> {
        let is_better = if R::MOVES_COST_1 {
            self.met.insert(to)
        } else {
            // With no key yet, this wraps round to the greatest.
            let least = self.keys.get(to).wrapping_sub(1);
            if least < key {
                return None;
            }
            self.keys.set(to, key.saturating_add(1));
            key < least || key == u64::MAX
        };
        if is_better && to < self.search.nodes() {
            match R::MOVES_COST_1 {
                true => self.search.next.push((to, from)),
                false => self.search.frontier.push((key, (to, from))),
            }
        }
        Some(GoodMove { from: from.0, to, is_better, is_free: key == self.search.key })
    }
}
