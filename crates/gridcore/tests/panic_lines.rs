//! Misuse panics at the caller's line. This has a program to itself, as it sets the panic hook.

use std::panic::{self, Location, UnwindSafe};
use std::sync::Mutex;

use gridcore::{moves, Colour, Drawing, Grid, Input, Output, Until};

static LAST_PANIC: Mutex<Option<(String, u32)>> = Mutex::new(None);

/// `misuse` must stand on the line of this call.
#[track_caller]
fn assert_panics_here<T>(misuse: impl FnOnce() -> T + UnwindSafe) {
    panic::set_hook(Box::new(|info| {
        *LAST_PANIC.lock().unwrap() = info.location().map(|at| (at.file().into(), at.line()));
    }));
    let _ = panic::catch_unwind(misuse);
    drop(panic::take_hook());
    let (found, here) = (LAST_PANIC.lock().unwrap().take(), Location::caller());
    assert_eq!(found, Some((here.file().into(), here.line())));
}

fn picture() -> gridcore::Picture<'static> {
    Box::leak(Box::new(Input::new(&b"ab"[..]))).picture(Until::Rows(1)).unwrap().unwrap()
}

/// The hook serves every thread, so this is the only test.
#[test]
fn misuse_names_the_callers_line() {
    misuse_of_grids_and_pictures();
    an_end_outside_the_grid();
}

fn misuse_of_grids_and_pictures() {
    let open = Grid::full([2, 3]);
    assert_panics_here(|| open.distance([2, 0], [0, 0]));
    assert_panics_here(|| open.distance([0, 0], [0, 3]));
    assert_panics_here(|| open.flood([[0, 0], [0, 3]]));
    assert_panics_here(|| Drawing::new(&open, '.', '#').mark([[2, 0]], '*', Colour::Red));
    assert_panics_here(|| picture().cells_with(['é']));
    assert_panics_here(|| picture().find('é').count());
    assert_panics_here(|| Output::new(Vec::new()).paint(picture(), &open, '*', Colour::Red));
}

fn an_end_outside_the_grid() {
    let (inside, outside) = ([[0, 0]], [[0, 99]]);
    for grid in [Grid::full([3, 3]), Grid::full([40, 40])] {
        for walk in [grid.walk(), grid.walk().moves(moves::KNIGHT), grid.walk().wrap_around()] {
            assert_panics_here(|| walk.distance(outside, inside));
            assert_panics_here(|| walk.distance(inside, outside));
            assert_panics_here(|| walk.distance(inside, [([0, 0], 1)]));
            assert_panics_here(|| walk.route(outside, inside));
            assert_panics_here(|| walk.route(inside, outside));
            assert_panics_here(|| walk.distances(outside));
            assert_panics_here(|| walk.farthest(outside));
            assert_panics_here(|| walk.flood(outside));
        }
        assert_panics_here(|| grid.search().distance(inside, outside));
        assert_panics_here(|| grid.search().distances(outside));
        assert_panics_here(|| grid.route([0, 0], [0, 99]));
        assert_panics_here(|| grid.neighbours([0, 99]).count());
    }
}
