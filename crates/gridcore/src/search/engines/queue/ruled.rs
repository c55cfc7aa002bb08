//! One round of search in which every step is put to the solver's closures.

use crate::grid::bits;
use crate::search::engines::parts::board::{Board, Move, Node, CHUNK};
use crate::search::engines::parts::marks::Marks;
use crate::search::engines::queue::plain::FEW;
use crate::search::engines::queue::shortcut::Shortcut;
use crate::search::engines::queue::trail::Note;
use crate::search::engines::queue::unclaimed::Unclaimed;
use crate::search::rules::{self, Change, Permit, Price, Rules};

/// What a round goes by.
pub struct Round<'a, const N: usize, R, P> {
    pub board: &'a Board<N>,
    pub rules: &'a R,
    pub price: &'a P,
    /// The distance of the nodes that are being left.
    pub distance: usize,
}

impl<const N: usize, R: Rules<N>, P: Price<N>> Round<'_, N, R, P> {
    /// Calls `offer` with the end and the cost of each move from `nodes` that the rules allow. It
    /// may leave out those whose end has been claimed.
    #[inline(always)]
    pub fn offer_moves<L: Note>(
        &self,
        nodes: &[Node<L>],
        unclaimed: &mut Unclaimed,
        shortcut: &mut Shortcut,
        mut offer: impl FnMut(&mut Unclaimed, Node<L>, usize),
    ) {
        let (board, is_unset) = (self.board, rules::are_unset(self.rules));
        if board.is_single_step && nodes.len() < FEW {
            for node in nodes {
                self.offer_steps_from(node.id, unclaimed, &mut offer);
            }
            return;
        }
        if board.is_single_step {
            for chunk in nodes.chunks(CHUNK) {
                self.offer_steps(chunk, unclaimed, &mut offer);
            }
            return;
        }
        for node in nodes {
            board.slides_from(
                node.id,
                self.distance,
                self.rules,
                self.price,
                |way, spot| is_unset && shortcut.is_known(way, spot),
                #[inline(always)]
                |Move { spot, state, cost, way, steps }| {
                    let link = L::new(board, node.id, way, steps);
                    offer(unclaimed, Node { id: board.id_of(spot, state), link }, cost);
                },
            );
        }
    }

    /// The same for single steps from one node.
    #[inline(always)]
    fn offer_steps_from<L: Note>(
        &self,
        from_id: usize,
        unclaimed: &mut Unclaimed,
        offer: &mut impl FnMut(&mut Unclaimed, Node<L>, usize),
    ) {
        let (board, has_states) = (self.board, rules::has_states(self.rules));
        let (spot, state) = (board.spot_of(from_id), board.state_of(from_id));
        let from = board.frame.cell_at(spot);
        for (number, way) in board.ways.iter().enumerate() {
            let enterable: &[u64] = if has_states { &board.open } else { &unclaimed.bits };
            if !enterable.has(way.from(spot)) {
                continue;
            }
            let step = way.step(from, self.distance, state, 0);
            if let Some(state) = rules::take(self.rules, step) {
                let (id, link) =
                    (board.id_of(way.from(spot), state), L::new(board, from_id, number, 1));
                offer(unclaimed, Node { id, link }, self.price.cost(step));
            }
        }
    }

    /// The same from many nodes. For each way, a mask of the nodes that can take it is narrowed
    /// down, which leaves the processor no branch to guess.
    #[inline(always)]
    fn offer_steps<L: Note>(
        &self,
        chunk: &[Node<L>],
        unclaimed: &mut Unclaimed,
        offer: &mut impl FnMut(&mut Unclaimed, Node<L>, usize),
    ) {
        let (board, rules, distance) = (self.board, self.rules, self.distance);
        let has_states = rules::has_states(rules);
        let spot_of = |node: &Node<L>| if has_states { board.spot_of(node.id) } else { node.id };
        for (number, &way) in board.ways.iter().enumerate() {
            let step_of = |node: &Node<L>| {
                let state = if has_states { board.state_of(node.id) } else { 0 };
                way.step(board.frame.cell_at(spot_of(node)), distance, state, 0)
            };
            // With states, which node a step ends at is not known yet.
            let enterable: &[u64] = if has_states { &board.open } else { &unclaimed.bits };
            let mut can_step = bits::mask(chunk, |node| enterable.has(way.from(spot_of(node))));
            if !rules.permit().allows_all() {
                can_step = bits::ones(can_step).fold(0, |allowed, at| {
                    allowed | u64::from(rules.permit().allows(step_of(&chunk[at]))) << at
                });
            }
            for node in bits::ones(can_step).map(|at| &chunk[at]) {
                let step = step_of(node);
                if let Some(state) = rules.change().state_after(step) {
                    let id = board.id_of(way.from(spot_of(node)), state);
                    let link = L::new(board, node.id, number, 1);
                    offer(unclaimed, Node { id, link }, self.price.cost(step));
                }
            }
        }
    }
}
