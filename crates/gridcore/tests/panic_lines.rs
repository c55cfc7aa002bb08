//! Misuse panics at the caller's line. This has a program to itself, as it sets the panic hook.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, Location};

use gridcore::{
    moves, BoundedSearch, Colour, Drawing, Grid, Input, Output, Shifted, StateSearch, Step, Table,
    Until,
};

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
    a_negative_cost_into_a_finished_cell();
    bad_bounded_states();
    bad_estimates();
    settings_that_would_be_lost();
    bad_arrows();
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
    assert_panics_here(OUTSIDE, || grid.walk().portals([[inside, outside]]));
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

    let combs = hall.walk().hexagons(Shifted::OddRows).regions();
    assert_panics_here("outline of hexagons", || combs.perimeters());
    assert_panics_here("outline of hexagons", || combs.sides());

    let free = hall.walk().cost(|_| 0);
    assert_panics_here("cannot be counted", || free.count_routes(start, end, 7));
    assert_panics_here("the modulus is not above 0", || free.count_routes(start, end, 0));
}

fn a_negative_cost_into_a_finished_cell() {
    const COST: &str = "a cost is negative";
    let (hall, start) = (Grid::full([1, 3]), [0, 0]);
    let back = |step: Step<2>| if step.to == start { -1 } else { 1 };
    let home = |cell| if cell == start { -1 } else { 1 };
    let (walk, jumps) = (|| hall.walk(), |[_, column]: [usize; 2], _| [[0, (column + 1) % 3]]);
    assert_panics_here(COST, || walk().cost(back).flood(start));
    assert_panics_here(COST, || walk().cost(back).nearest(start));
    assert_panics_here(COST, || walk().worst_cost(back).flood(start));
    assert_panics_here(COST, || walk().real_cost(|step| back(step).into()).flood(start));
    assert_panics_here(COST, || walk().cost_by_cell(home).flood(start));
    assert_panics_here(COST, || walk().allow(|_| true).cost_by_cell(home).flood(start));
    assert_panics_here(COST, || walk().moves([]).add_jumps(jumps).cost(back).flood(start));
    assert_panics_here(COST, || walk().moves([]).join(|_| Some(0)).cost_by_cell(home).flood(start));
    assert_panics_here(COST, || walk().hexagons(Shifted::OddRows).cost(back).flood(start));
    assert_panics_here(COST, || walk().start_cost(home).flood(start));
}

fn bad_bounded_states() {
    let mut stay = BoundedSearch::new([2, 2], |_, _| {});
    assert_panics_here("not below its bounds", || stay.for_each([[0, 2]], |_, _| {}));
    assert_panics_here("2^32 states", || BoundedSearch::new([1 << 16; 2], |_, _| {}));
    let count = || BoundedSearch::new(3, |at, next| next.step(at + 1)).distance([0], |_| false);
    assert_eq!(panic_of(count).line, line!() - 1);
}

fn settings_that_would_be_lost() {
    let (hall, king) = (Grid::full([1, 4]), moves::around);
    assert_panics_here("in one list", || hall.walk().moves(king()).hexagons(Shifted::OddRows));
    assert_panics_here("in one list", || hall.walk().moves(king()).cost(|_| 1).moves([]));
    let soon = hall.walk().wait_until(|_, now| if now % 5 == 0 { now } else { now + 1 });
    assert_panics_here("still have to wait", || soon.distance([0, 0], [0, 3]));
    let never = hall.walk().wait_until(|_, now| if now < 5 { 5 } else { usize::MAX });
    assert_panics_here("still have to wait", || never.closes_at(|_| None).flood([0, 0]));
}

fn bad_arrows() {
    let (hall, map) = (Grid::full([1, 4]), |width| Table::filled([1, width], '.'));
    let arrows = hall.walk().arrows([0, 0]);
    assert_panics_here(OUTSIDE, || hall.walk().arrows([0, 4]));
    assert_panics_here(OUTSIDE, || arrows.get([0, 4]));
    assert_panics_here("differ in size", || arrows.draw(&mut map(5), &moves::ARROWS));
    assert_panics_here("needs a symbol", || arrows.draw(&mut map(4), &moves::ARROWS[1..]));
    assert_panics_here("a cost is negative", || hall.walk().cost(|_| -1).arrows([0, 0]));
}

fn bad_estimates() {
    let (hall, start, end) = (Grid::full([1, 4]), [0, 0], [0, 3]);
    let guided = |rest: [f64; 4]| hall.walk().real_cost(|_| 1.0).estimate(move |at| rest[at[1]]);
    assert_panics_here("is not 0", || guided([3.0, 2.0, 1.0, 0.5]).distance(start, end));
    assert_panics_here("an estimate", || guided([3.0, 1.0, 1.0, 0.0]).distance(start, end));
    assert_panics_here("an estimate", || guided([0.0, -1.0, 0.0, 0.0]).distance(start, end));
    assert_panics_here("an estimate", || guided([0.0, f64::NAN, 0.0, 0.0]).route(start, end));
    assert_panics_here("an estimate", || guided([f64::NAN, 0.0, 0.0, 0.0]).distance(start, end));
    assert_panics_here("estimate", || guided([0.0, 0.0, 0.0, -1.0]).distance(start, end));
    assert_panics_here("an estimate", || guided([0.0, f64::INFINITY, 0.0, 0.0]).route(start, end));
    // The search never leaves the cell where this is too high, and goes round it.
    #[cfg(all(feature = "local", debug_assertions))]
    {
        let field = Grid::full([2, 3]);
        let walk = field.walk().estimate(|cell| if cell == [0, 1] { 9 } else { 0 });
        assert_panics_here("an estimate", || walk.distance(start, [0, 2]));
    }
}
