//! BFS under any settings, and Dijkstra's search, which is the same with a queue that sorts.
//!
//! The queue is taken a batch at a time: nodes of one distance, whose moves give the later batches.
//! A node is claimed, which clears its bit, as soon as no cheaper way to it can turn up.
//!
//! | A move costs | A node is claimed | and waits in |
//! | --- | --- | --- |
//! | 1 | by the first move to it | the next batch |
//! | what its last cell costs | the same | a bucket |
//! | anything else | when it leaves the queue | a bucket for each offer that was the best so far |

mod offers;
mod plain;
mod ruled;
mod shortcut;
mod tolls;
pub mod trail;
mod unclaimed;

use std::mem;

use crate::grid::Grid;
use crate::search::cost;
use crate::search::engines::parts::board::{Board, Node, CHUNK};
use crate::search::engines::parts::buckets::{self, Buckets};
use crate::search::engines::parts::goals::Goals;
use crate::search::engines::parts::marks::Marks;
use crate::search::engines::parts::pile::Pile;
use crate::search::engines::queue::offers::{BestOffers, Priced};
use crate::search::engines::queue::ruled::Round;
use crate::search::engines::queue::shortcut::Shortcut;
use crate::search::engines::queue::tolls::Tolls;
use crate::search::engines::queue::trail::Note;
use crate::search::engines::queue::unclaimed::Unclaimed;
use crate::search::motion::{Motion, Slide};
use crate::search::place::{self, Place};
use crate::search::rules::{self, Change, Permit, Price, Pricing, Rules, Unset};

pub struct Queue<'a, const N: usize, R, L> {
    board: Board<N>,
    rules: &'a R,
    unclaimed: Unclaimed,
    batch: Pile<Node<L>>,
    distance: usize,
    /// The nodes that the batch has claimed.
    claimed: Pile<Node<L>>,
    buckets: Buckets<Node<L>>,
    shortcut: Shortcut,
    /// These serve only [`Method::Dijkstra`].
    offers: Pile<Priced<L>>,
    best: BestOffers,
    tolls: Option<Tolls>,
}

/// How a batch is left.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// Every step claims its end.
    Plain,
    /// Every move that the closures allow claims its end.
    Ruled,
    /// Every move that they allow makes an offer.
    Dijkstra,
}

impl Method {
    /// Mostly this follows from the type of the rules, so the other methods are not compiled.
    #[inline(always)]
    fn of<const N: usize>(board: &Board<N>, rules: &impl Rules<N>) -> Self {
        let sees_only_cells = rules.permit().allows_all() && rules.change().is_by_cell();
        match rules.price().pricing() {
            Pricing::ByStep => Method::Dijkstra,
            Pricing::ByCell if board.slide != Slide::ONE_STEP => Method::Dijkstra,
            _ if sees_only_cells && board.is_single_step => Method::Plain,
            _ => Method::Ruled,
        }
    }
}

impl<'a, const N: usize, R: Rules<N>, L: Note> Queue<'a, N, R, L> {
    /// A queue whose first batch is the open ones of `sources`.
    #[track_caller]
    pub fn new(
        open: &Grid<N>,
        motion: &Motion<N>,
        rules: &'a R,
        sources: impl IntoIterator<Item = impl Place<N>>,
    ) -> Self {
        let board = Board::new(open, motion, rules::state_count(rules));
        let method = Method::of(&board, rules);
        // With states by cell, a node is claimed in the state from which its cell is entered. A
        // source has not been entered, so it claims nothing.
        let claims_steps = method == Method::Plain && rules::has_states(rules);
        let (mut unclaimed, mut batch) = (Unclaimed::new(&board), Pile::default());
        for source in sources {
            let spot = board.frame.spot_of(place::checked(source, board.frame.size, board.states));
            let state = source.state().unwrap_or(0);
            let id = board.id_of(spot, state);
            unclaimed.start(&board, state);
            let is_new =
                if claims_steps { board.open.has(spot) } else { unclaimed.bits.unmark(id) };
            batch.push_if(Node { id, link: L::default() }, is_new);
        }
        Queue {
            rules,
            unclaimed,
            batch,
            distance: 0,
            claimed: Pile::default(),
            buckets: Buckets::new(),
            shortcut: if rules::are_unset(rules) { Shortcut::new(&board) } else { Shortcut::None },
            offers: Pile::default(),
            best: BestOffers::new(if method == Method::Dijkstra { board.ids } else { 0 }),
            tolls: Tolls::new(open, &board, rules),
            board,
        }
    }

    pub fn board(&self) -> &Board<N> {
        &self.board
    }

    /// Nodes of one distance. With states by cell, some may have been in an earlier batch too.
    pub fn batch(&self) -> &[Node<L>] {
        self.batch.items()
    }

    /// The distance of the batch.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// Goes on until the batch holds a goal, and returns that. `passed` sees the batches before.
    #[track_caller]
    pub fn find(
        &mut self,
        goals: impl IntoIterator<Item = impl Place<N>>,
        mut passed: impl FnMut(&[Node<L>]),
    ) -> Option<Node<L>> {
        let goals = Goals::new(goals, &self.board.frame, self.board.states);
        loop {
            if let Some(goal) = self.goal_in_batch(&goals) {
                return Some(goal);
            }
            passed(self.batch());
            if !self.advance() {
                return None;
            }
        }
    }

    /// Moves on to the next batch, and tells whether there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.claimed.clear();
        let method = Method::of(&self.board, self.rules);
        match method {
            Method::Plain => self.claim_plainly(),
            Method::Ruled => self.claim_by_the_rules(),
            Method::Dijkstra => {
                self.make_offers();
                return self.take_nearest(method);
            }
        }
        if self.rules.price().pricing() == Pricing::Unit {
            mem::swap(&mut self.batch, &mut self.claimed);
            self.distance += 1;
            return !self.batch.is_empty();
        }
        self.sort_claimed_by_cost();
        self.take_nearest(method)
    }

    #[inline(always)]
    fn goal_in_batch(&self, goals: &Goals) -> Option<Node<L>> {
        let (board, batch) = (&self.board, self.batch());
        // With no states and few goals, it is quicker to see that none has been claimed.
        if !rules::has_states(self.rules)
            && goals.spots().len() <= batch.len()
            && goals.spots().all(|spot| self.unclaimed.bits.has(spot))
        {
            return None;
        }
        let is_goal = |node: &Node<L>| goals.holds(board.spot_of(node.id), board.state_of(node.id));
        batch.iter().copied().find(is_goal)
    }

    #[inline(always)]
    fn claim_plainly(&mut self) {
        let Queue { board, rules, unclaimed, batch, claimed, .. } = self;
        plain::claim_neighbours(board, batch.items(), &mut unclaimed.bits, claimed);
        if rules::has_states(*rules) {
            plain::change_states(board, rules.change(), unclaimed, claimed);
        }
    }

    #[inline(never)]
    fn claim_by_the_rules(&mut self) {
        let Queue { board, rules, unclaimed, batch, distance, shortcut, .. } = self;
        let (board, has_states) = (&*board, rules::has_states(*rules));
        let mut claimed = mem::take(&mut self.claimed);
        shortcut.settle(batch.items());
        Round { board, rules: *rules, price: &Unset, distance: *distance }.offer_moves(
            batch.items(),
            unclaimed,
            shortcut,
            #[inline(always)]
            |unclaimed, node, _| claimed.push_if(node, unclaimed.claim(board, node.id, has_states)),
        );
        self.claimed = claimed;
    }

    #[inline(always)]
    fn sort_claimed_by_cost(&mut self) {
        let (board, rules) = (&self.board, self.rules);
        self.buckets.push_all(
            self.claimed.items(),
            #[inline(always)]
            move |node| {
                let has_states = rules::has_states(rules);
                let spot = if has_states { board.spot_of(node.id) } else { node.id };
                cost::expect_whole(rules.price().cost_by_cell(board.frame.cell_at(spot)))
            },
        );
    }

    #[inline(never)]
    fn make_offers(&mut self) {
        let Queue {
            board, rules, unclaimed, batch, distance, buckets, offers, best, tolls, ..
        } = self;
        let round = Round { board, rules: *rules, price: rules.price(), distance: *distance };
        for chunk in batch.items().chunks(CHUNK) {
            match tolls {
                Some(tolls) => tolls.offer_slides(&round, chunk, best, offers),
                None => round.offer_moves(
                    chunk,
                    unclaimed,
                    &mut Shortcut::None,
                    #[inline(always)]
                    |_, node, cost| {
                        let may_improve = best.may_improve(node.id, round.distance, cost);
                        offers.push_if(Priced { node, cost }, may_improve);
                    },
                ),
            }
            best.queue(offers, *distance, buckets, |id| unclaimed.is_claimed(board, id));
        }
    }

    /// Makes a batch of the nearest nodes in the buckets, and tells whether there are any.
    #[inline(always)]
    fn take_nearest(&mut self, method: Method) -> bool {
        let Queue { board, rules, unclaimed, batch, buckets, .. } = self;
        let has_states = rules::has_states(*rules);
        while let Some(distance) = buckets.take_nearest(batch) {
            if method == Method::Dijkstra {
                batch.retain(|node| unclaimed.claim(board, node.id, has_states));
            }
            if !batch.is_empty() {
                buckets::assert_whole(distance);
                self.distance = distance;
                return true;
            }
        }
        false
    }
}
