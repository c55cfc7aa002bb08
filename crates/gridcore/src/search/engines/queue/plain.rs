//! One round of plain BFS, in which a node belongs to the first step that sees it.
//!
//! That holds where no closure cares where a step comes from. The closures that are left, which
//! look at the cell entered, then run once for each node and not once for each step.

use crate::grid::bits;
use crate::search::engines::parts::board::{Board, Node, CHUNK};
use crate::search::engines::parts::marks::Marks;
use crate::search::engines::parts::pile::Pile;
use crate::search::engines::queue::trail::Note;
use crate::search::engines::queue::unclaimed::Unclaimed;
use crate::search::rules::Change;
use crate::simd;

/// With fewer nodes than this, a branch for each step is quicker than a mask for each way.
pub const FEW: usize = 8;

/// Claims the neighbours of `nodes` and adds them to `next`, each in the state that it came from.
#[inline(always)]
pub fn claim_neighbours<const N: usize, L: Note>(
    board: &Board<N>,
    nodes: &[Node<L>],
    unclaimed: &mut [u64],
    next: &mut Pile<Node<L>>,
) {
    if nodes.len() >= FEW {
        // The lanes go unused, but code in here is compiled with faster shifts and bit scans.
        return simd::with_lanes(
            #[inline(always)]
            |_| claim_by_masks(board, nodes, unclaimed, next),
        );
    }
    for from in nodes {
        for (number, way) in board.ways.iter().enumerate() {
            let id = way.from(from.id);
            if unclaimed.has(id) {
                unclaimed.unmark(id);
                next.push_if(Node { id, link: L::new(board, from.id, number, 1) }, true);
            }
        }
    }
}

/// The same with no branch for the processor to guess: a mask says which nodes a way can leave.
#[inline(always)]
fn claim_by_masks<const N: usize, L: Note>(
    board: &Board<N>,
    nodes: &[Node<L>],
    unclaimed: &mut [u64],
    next: &mut Pile<Node<L>>,
) {
    for chunk in nodes.chunks(CHUNK) {
        for (number, &way) in board.ways.iter().enumerate() {
            let can_step = bits::mask(chunk, |from| unclaimed.has(way.from(from.id)));
            next.add_up_to(can_step.count_ones() as usize, |slots| {
                let mut count = 0;
                for from in bits::ones(can_step).map(|at| chunk[at].id) {
                    // Where states have merged, a chunk may hold one node twice.
                    if unclaimed.unmark(way.from(from)) {
                        slots[count] =
                            Node { id: way.from(from), link: L::new(board, from, number, 1) };
                        count += 1;
                    }
                }
                count
            });
        }
    }
}

/// Gives each of `nodes` the state that its cell leads to, and drops those that it forbids.
#[inline(never)]
pub fn change_states<const N: usize, L: Note>(
    board: &Board<N>,
    change: &impl Change<N>,
    unclaimed: &mut Unclaimed,
    nodes: &mut Pile<Node<L>>,
) {
    nodes.retain(|node| {
        let spot = board.spot_of(node.id);
        let after = change.state_on(board.frame.cell_at(spot), board.state_of(node.id));
        if let Some(state) = after {
            unclaimed.start(board, state);
            node.id = board.id_of(spot, state);
        }
        after.is_some()
    });
}
