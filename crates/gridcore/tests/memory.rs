//! A search takes memory in step with the places that it reaches, however many moves lead to each.
//!
//! This counts the bytes with an allocator of its own, so it runs only where gridcore has none.

#![cfg(not(feature = "memory-message"))]
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridcore::{moves, BoundedSearch, Grid, StateSearch, Step};

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// The bytes that this thread holds, and the most that it has held.
thread_local!(static BYTES: Cell<[isize; 2]> = const { Cell::new([0; 2]) });

fn count(change: isize) {
    let [held, most] = BYTES.get();
    BYTES.set([held + change, most.max(held + change)]);
}

// SAFETY: each call goes to `System` as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        System.dealloc(block, layout);
    }
}

#[track_caller]
fn within_megabytes<T>(limit: isize, search: impl FnOnce() -> T) -> T {
    BYTES.set([0; 2]);
    let answer = search();
    let megabytes = BYTES.get()[1] >> 20;
    assert!(megabytes < limit, "it took {megabytes} MB");
    answer
}

/// In a hall of this length, a jump to any later cell costs the square of its length. So each cell
/// betters the way to all the later ones, and a queue of all those offers has 4.5 million items.
const HALL: usize = 3000;
const SCALE: usize = 1000;
/// Single steps are the cheapest.
const ACROSS: usize = SCALE * (HALL - 1);
const START: [usize; 2] = [0, 0];
const END: [usize; 2] = [0, HALL - 1];

fn price(from: usize, to: usize) -> usize {
    SCALE * (to - from).pow(2)
}

fn step_price(step: Step<2>) -> usize {
    price(step.from[1], step.to[1])
}

fn forward() -> impl Iterator<Item = [isize; 2]> {
    (1..HALL as isize).map(|length| [0, length])
}

#[test]
fn a_walk_with_large_costs() {
    let hall = Grid::full([1, HALL]);
    let walk = hall.walk().moves(forward()).cost(step_price);
    assert_eq!(within_megabytes(32, || walk.distance(START, END)), Some(ACROSS));
    let arrows = within_megabytes(32, || walk.arrows(END));
    assert!((0..HALL - 1).all(|column| arrows.get([0, column]) == Some(moves::RIGHT)));
}

#[test]
fn a_route_with_jumps_and_real_costs() {
    let hall = Grid::full([1, HALL]);
    let later = |[_, column]: [usize; 2], _| (column + 1..HALL).map(|to| [0, to]);
    let walk = hall.walk().moves([]).add_jumps(later).real_cost(|step| step_price(step) as f64);
    let route = within_megabytes(48, || walk.route(START, END)).unwrap();
    assert_eq!((route.distance, route.path.len()), (ACROSS as f64, HALL));
}

#[test]
fn a_walk_that_keeps_ties() {
    let hall = Grid::full([1, HALL]);
    let walk = hall.walk().moves(forward()).cost(step_price);
    assert_eq!(within_megabytes(32, || walk.count_routes(START, END, 7)), 1);
    let best = within_megabytes(32, || walk.best_routes(START, END)).unwrap();
    assert_eq!((best.distance, best.cells.count()), (ACROSS, HALL));
}

#[test]
fn many_sources_at_one_distance() {
    let halls = Grid::full([2, HALL]);
    let down = (0..HALL as isize).map(|length| [1, length]);
    let walk = halls.walk().moves(down).cost(|step| 1 + step.offset[1]);
    let sources = (0..HALL).map(|column| [0, column]);
    assert_eq!(within_megabytes(16, || walk.distance(sources, [1, HALL - 1])), Some(1));
}

#[test]
fn a_bounded_search() {
    let mut search = BoundedSearch::new(HALL, |from, next| {
        (from + 1..HALL).for_each(|to| next.step_costing(to, price(from, to)));
    });
    let route = within_megabytes(32, || search.route([0], |at| at == HALL - 1)).unwrap();
    assert_eq!((route.distance, route.path.len()), (ACROSS, HALL));
}

#[test]
fn a_state_search() {
    let mut search = StateSearch::new(|from, next| {
        (from + 1..HALL).for_each(|to| next.step_costing(to, price(from, to)));
    });
    assert_eq!(within_megabytes(24, || search.distance([0], |at| at == HALL - 1)), Some(ACROSS));
}

#[test]
fn many_groups_and_states() {
    let open = Grid::full([100, 100]);
    let walk = open
        .walk()
        .states_by_cell(1024, |cell, keys| Some(if cell == [0, 1] { 1023 } else { keys }));
    let reached =
        within_megabytes(8, || walk.join(|[row, column]| Some([row % 50, column])).flood(START));
    assert_eq!(reached.count(), 100 * 100);
}
