//! Misuse panics at the caller's line. This has a program to itself, as it sets the panic hook.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, Location};

use gridcore::{moves, Colour, Drawing, Grid, Input, Output, StateSearch, Step, Table, Until};

const OUTSIDE: &str = "is outside a grid of size";

#[derive(Debug)]
struct Panic {
    text: String,
    file: String,
    line: u32,
}

thread_local!(static LAST_PANIC: Cell<Option<Panic>> = const { Cell::new(None) });

#[track_caller]
fn panic_of<T>(misuse: impl FnOnce() -> T) -> Panic {
    panic::set_hook(Box::new(|info| {
        let (at, text) = (info.location().unwrap(), info.to_string());
        LAST_PANIC.set(Some(Panic { text, file: at.file().into(), line: at.line() }));
    }));
    let _ = panic::catch_unwind(AssertUnwindSafe(misuse));
    drop(panic::take_hook());
    LAST_PANIC.take().expect("a panic")
}

/// `misuse` must stand on the line of this call.
#[track_caller]
fn assert_panics_here<T>(message: &str, misuse: impl FnOnce() -> T) {
    let (Panic { text, file, line }, here) = (panic_of(misuse), Location::caller());
    assert!(text.contains(message) && (&*file, line) == (here.file(), here.line()), "{text}");
}

fn picture() -> gridcore::Picture<'static> {
    Box::leak(Box::new(Input::new(&b"ab"[..]))).picture(Until::Rows(1)).unwrap().unwrap()
}

/// The hook serves every thread, so this is the only test.
#[test]
fn misuse_names_the_callers_line() {
    misuse_of_grids_and_pictures();
    an_end_outside_the_grid();
    bad_costs();
    bad_states_and_ties();
    a_wait_that_would_pay();
    bad_estimates();
}

fn misuse_of_grids_and_pictures() {
    let (open, table) = (Grid::full([2, 3]), Table::filled([2, 3], 0));
    let (out, drawing) = (|| Output::new(Vec::new()), Drawing::new(&open, '.', '#'));
    assert_panics_here(OUTSIDE, || open.distance([2, 0], [0, 0]));
    assert_panics_here(OUTSIDE, || open.distance([0, 0], [0, 3]));
    assert_panics_here(OUTSIDE, || open.flood([[0, 0], [0, 3]]));
    assert_panics_here(OUTSIDE, || drawing.mark([[2, 0]], '*', Colour::Red));
    assert_panics_here("ASCII", || picture().cells_with(['é']));
    assert_panics_here("ASCII", || picture().find('é').count());
    assert_panics_here("differ in size", || out().paint(picture(), &open, '*', Colour::Red));
    assert_panics_here("no character", || picture()[[0, 2]]);
    assert_panics_here(OUTSIDE, || table[[0, 3]]);
    assert_panics_here(OUTSIDE, || table.step([0, 3], moves::LEFT));
    assert_panics_here(OUTSIDE, || table.neighbours([2, 0]));
}

fn an_end_outside_the_grid() {
    let (grid, inside, outside) = (Grid::full([3, 3]), [0, 0], [0, 99]);
    // The first three questions have an engine for a walk with only moves, and one for the others.
    let (plain, torus) = (grid.walk(), grid.walk().wrap_around());
    assert_panics_here(OUTSIDE, || plain.distance(outside, inside));
    assert_panics_here(OUTSIDE, || plain.distance(inside, outside));
    assert_panics_here(OUTSIDE, || plain.farthest(outside));
    assert_panics_here(OUTSIDE, || plain.flood(outside));
    assert_panics_here(OUTSIDE, || torus.distance(outside, inside));
    assert_panics_here(OUTSIDE, || torus.distance(inside, outside));
    assert_panics_here(OUTSIDE, || torus.farthest(outside));
    assert_panics_here(OUTSIDE, || torus.flood(outside));
    assert_panics_here(OUTSIDE, || torus.route(outside, inside));
    assert_panics_here(OUTSIDE, || torus.route(inside, outside));
    assert_panics_here(OUTSIDE, || torus.distances(outside));
    assert_panics_here(OUTSIDE, || torus.distances(inside).get(outside));
    assert_panics_here(OUTSIDE, || torus.count_routes(inside, outside, 7));
    assert_panics_here(OUTSIDE, || torus.nearest(outside));
    assert_panics_here(OUTSIDE, || torus.escape(inside, inside, outside));
    assert_panics_here(OUTSIDE, || plain.regions().of(outside));
    assert_panics_here(OUTSIDE, || grid.route(inside, outside));
    assert_panics_here(OUTSIDE, || grid.neighbours(outside).count());
}

fn bad_costs() {
    const COST: &str = "a cost is negative";
    let (hall, start, end) = (Grid::full([1, 4]), [0, 0], [0, 3]);
    let walk = hall.walk().cost(|step| if step.to == [0, 2] { -1 } else { 1 });
    assert_panics_here(COST, || walk.distance(start, end));
    assert_panics_here(COST, || walk.distance_until(start, |_, _| false));
    assert_panics_here(COST, || walk.route(start, end));
    assert_panics_here(COST, || walk.route_until(start, |_, _| false));
    assert_panics_here(COST, || walk.distances(start));
    assert_panics_here(COST, || walk.distances_by_state(start));
    assert_panics_here(COST, || walk.layers([0, 1]).next());
    assert_panics_here(COST, || walk.farthest(start));
    assert_panics_here(COST, || walk.flood(start));
    assert_panics_here(COST, || walk.count_routes(start, end, 7));
    assert_panics_here(COST, || walk.best_routes(start, end));
    assert_panics_here(COST, || walk.nearest(start));
    assert_panics_here(COST, || hall.walk().cost_by_cell(|_| -1).flood(start));
    assert_panics_here(COST, || hall.walk().worst_cost(|_| -1).flood(start));
    for cost in [-0.5, f64::NAN] {
        assert_panics_here(COST, || hall.walk().real_cost(|_| cost).flood(start));
    }
    let search = || StateSearch::new(|_, next| next.step_costing(1, -1)).distances([0]);
    assert_eq!(panic_of(search).line, line!() - 1);

    const SUM: &str = "a distance does not fit in a usize";
    let dear = hall.walk().cost(|_| usize::MAX / 2);
    assert_panics_here(SUM, || dear.distance(start, end));
    assert_panics_here(SUM, || dear.count_routes(start, end, 7));
    assert_panics_here(SUM, || dear.clone().slide(3..=3).distance(start, end));
}

fn bad_states_and_ties() {
    const STATE: &str = "is not below the number of states";
    let (hall, start, end) = (Grid::full([1, 4]), [0, 0], [0, 3]);
    // The number of states is no power of two, so a node has room for the state that is too high.
    let counter = hall.walk().states(3, |step| Some(step.state + 1));
    assert_panics_here(STATE, || counter.distance(start, end));
    assert_panics_here(STATE, || counter.distance((start, 3), start));
    assert_panics_here(STATE, || counter.distance(start, (start, 3)));
    assert_panics_here(STATE, || hall.walk().distance(start, (end, 1)));
    assert_panics_here(STATE, || hall.walk().states_by_cell(2, |_, _| Some(2)).flood(start));
    assert_panics_here(STATE, || hall.walk().timed(0, |_, _| true).flood(start));

    let free = hall.walk().cost(|_| 0);
    assert_panics_here("cannot be counted", || free.count_routes(start, end, 7));
    assert_panics_here("the modulus is not above 0", || free.count_routes(start, end, 0));
}

fn a_wait_that_would_pay() {
    const WAIT: &str = "waiting would pay";
    let (hall, start, end) = (Grid::full([1, 4]), [0, 0], [0, 3]);
    let walk = || hall.walk().moves([moves::RIGHT, moves::WAIT]);
    let is_open = |step: Step<2>| step.to != [0, 2] || step.distance >= 3;
    let gate = || walk().allow(is_open);
    assert_panics_here(WAIT, || gate().distance(start, end));
    assert_panics_here(WAIT, || gate().count_routes(start, end, 7));
    assert_panics_here(WAIT, || gate().slide(3..=3).distance(start, end));
    assert_panics_here(WAIT, || gate().real_cost(|_| 0.5).distance(start, end));
    assert_panics_here(WAIT, || gate().estimate(|cell| 3 - cell[1]).distance(start, end));
    assert_panics_here(WAIT, || walk().states(1, |step| is_open(step).then_some(0)).flood(start));
}

fn bad_estimates() {
    let (hall, start, end) = (Grid::full([1, 4]), [0, 0], [0, 3]);
    let guided = |rest: [f64; 4]| hall.walk().real_cost(|_| 1.0).estimate(move |at| rest[at[1]]);
    assert_panics_here("is not 0", || guided([3.0, 2.0, 1.0, 0.5]).distance(start, end));
    assert_panics_here("an estimate", || guided([3.0, 1.0, 1.0, 0.0]).distance(start, end));
    assert_panics_here("an estimate", || guided([0.0, -1.0, 0.0, 0.0]).distance(start, end));
    assert_panics_here("an estimate", || guided([0.0, f64::NAN, 0.0, 0.0]).route(start, end));
    assert_panics_here("an estimate", || guided([f64::NAN, 0.0, 0.0, 0.0]).distance(start, end));
    assert_panics_here("an estimate", || guided([0.0, 0.0, 0.0, -1.0]).distance(start, end));
}
