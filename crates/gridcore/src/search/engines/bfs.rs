//! The plain queue-based BFS, with no rule or cost.
//!
//! The queue is taken a layer at a time: the cells at one distance, whose unseen neighbours are the
//! next layer. Each cell keeps the way that led to it, so a shortest route can be read back.
//!
//! ```text
//! S > > #      Each cell shows the way by which it was entered.
//! v # v >      Read back from E, they give the route
//! v > # E      right, right, down, right, down.
//! ```

use std::mem;

use crate::grid::{bits, Grid};
use crate::memory;
use crate::search::engines::parts::board::CHUNK;
use crate::search::engines::parts::frame::Frame;
use crate::search::engines::parts::goals::Goals;
use crate::search::engines::parts::marks::Marks;
use crate::search::motion;
use crate::search::place::{self, Place};
use crate::search::route::Route;

/// The most offsets that it takes: a bit each in one word.
pub const MOST_WAYS: usize = 64;

/// The fewest cells in a layer that counts as wide.
const WIDE: usize = 32;

/// A route with the fewest steps from a source to a goal.
#[track_caller]
pub fn route<const N: usize>(
    open: &Grid<N>,
    offsets: &[[isize; N]],
    sources: impl IntoIterator<Item = impl Place<N>>,
    goals: impl IntoIterator<Item = impl Place<N>>,
) -> Option<Route<[usize; N]>> {
    let ways = offsets.iter().copied().filter(|&offset| motion::fits(offset, open.size()));
    let frame = Frame::new(open.size(), ways.clone());
    let deltas: Vec<_> = ways.map(|offset| frame.delta_of(offset)).collect();

    let (mut unseen, mut layer, mut next) = (frame.spots_of(open), Vec::new(), Vec::new());
    for source in sources {
        let spot = frame.spot_of(place::checked(source, frame.size, 1));
        if unseen.unmark(spot) {
            memory::push(&mut layer, spot);
        }
    }
    let goals = Goals::new(goals, &frame, 1);

    let (mut entered_by, mut distance) = (memory::filled(0, frame.len), 0);
    while !layer.is_empty() {
        if let Some(&goal) = layer.iter().find(|&&spot| goals.holds(spot, 0)) {
            let (mut spot, mut path) = (goal, Vec::new());
            memory::reserve(&mut path, distance + 1);
            path.push(frame.cell_at(spot));
            for _ in 0..distance {
                spot = spot.wrapping_add_signed(-deltas[usize::from(entered_by[spot])]);
                path.push(frame.cell_at(spot));
            }
            path.reverse();
            return Some(Route { distance, path, offsets: Vec::new() });
        }
        next.clear();
        add_neighbours(&layer, &deltas, &mut unseen, &mut entered_by, &mut next);
        mem::swap(&mut layer, &mut next);
        distance += 1;
    }
    None
}

/// Puts the unseen neighbours of `layer` into `next`.
#[inline]
fn add_neighbours(
    layer: &[usize],
    deltas: &[isize],
    unseen: &mut [u64],
    entered_by: &mut [u8],
    next: &mut Vec<usize>,
) {
    let mut enter = |unseen: &mut [u64], from: usize, way: usize| {
        let to = from.wrapping_add_signed(deltas[way]);
        // An offset may be listed twice.
        if unseen.unmark(to) {
            entered_by[to] = way as u8;
            memory::push(next, to);
        }
    };
    // Whether a neighbour is new is as good as random, and the processor loses time on each branch
    // that it guesses wrongly. So many are tested at once into a mask: all the ways from one cell,
    // or in a wide layer, one way from many cells.
    if layer.len() < WIDE {
        for &from in layer {
            let new = bits::mask(deltas, |&delta| unseen.has(from.wrapping_add_signed(delta)));
            bits::ones(new).for_each(|way| enter(unseen, from, way));
        }
        return;
    }
    for chunk in layer.chunks(CHUNK) {
        for (way, &delta) in deltas.iter().enumerate() {
            let new = bits::mask(chunk, |from| unseen.has(from.wrapping_add_signed(delta)));
            bits::ones(new).for_each(|at| enter(unseen, chunk[at], way));
        }
    }
}
