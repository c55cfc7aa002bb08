//! Misuse, sums at the end of their range, and code that must compile.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::{catch_unwind, AssertUnwindSafe};

use gridcore::{moves, BoundedSearch, Grid, Shifted, StateSearch, Step, Table, Walk};

use crate::naive;
use crate::random::for_seeds;

#[test]
fn a_walk_can_be_the_last_expression_of_a_block() {
    fn hops(side: usize) -> Option<usize> {
        let board = Grid::full([side, side]);
        board.walk().moves(moves::KNIGHT).distance([[0, 0]], [[side - 1, side - 1]])
    }
    fn third_layer(side: usize) -> Option<usize> {
        let (board, toll) = (Grid::full([side, side]), vec![5; side]);
        board
            .walk()
            .allow(|step| board.get(step.to))
            .cost(|step| toll[step.to[0]])
            .states(2, |step| Some(toll[step.to[1]] % 2))
            .layers([[0, 0]])
            .nth(2)
            .map(|layer| layer.distance)
    }
    assert_eq!((hops(8), third_layer(8)), (Some(6), Some(10)));
}

#[test]
fn a_wait_is_one_move_under_any_slide() {
    // A gate opens after one wait, and then one slide reaches the goal.
    let gate = |step: Step<2>| (step.offset == moves::WAIT || step.state == 1).then_some(1);
    let hall = Grid::full([1, 3]);
    let walk = || hall.walk().moves([moves::RIGHT, moves::WAIT]).states(2, gate);
    for walk in [walk().slide(1..=2), walk().slide(2..=2), walk().slide_until_blocked()] {
        assert_eq!(walk.distance([0, 0], [0, 2]), Some(2));
    }
}

#[test]
fn routes_are_counted_through_a_free_cell_and_beside_a_free_loop() {
    let toll = Table::from_fn([3, 3], |cell| u8::from(cell != [1, 1]));
    let walk = toll.walk().moves([moves::RIGHT, moves::DOWN]).cost_by_cell(|cell| toll[cell]);
    assert_eq!(walk.count_routes([0, 0], [2, 2], 1000), 4);
    // The first two cells make a free loop, which no best route to the last one enters.
    let hall = Grid::full([1, 5]);
    assert_eq!(hall.walk().cost_by_cell(|cell| cell[1] > 1).count_routes([0, 2], [0, 4], 1000), 1);
}

#[test]
fn an_uneven_estimate_gives_the_right_distance_or_panics() {
    for_seeds(2000, |rng| {
        let toll = Table::from_fn([3, 4], |_| rng.usize(1..10));
        let (all, faces) = (naive::cells([3, 4]).collect(), naive::offsets(1));
        let before =
            |to| naive::around(&all, to, &faces).into_iter().map(|it| (it, toll[to])).collect();
        let rest = naive::costs([[2, 3]], before);
        // Exact on a few cells, and 0 on the others.
        let guess =
            Table::from_fn([3, 4], |cell| if rng.usize(..5) == 0 { rest[&cell] } else { 0 });
        let walk = toll.walk().cost_by_cell(|cell| toll[cell]).estimate(|cell| guess[cell]);
        if let Ok(found) = catch_unwind(AssertUnwindSafe(|| walk.distance([0, 0], [2, 3]))) {
            assert_eq!(found, Some(rest[&[0, 0]]));
        }
    });
}

#[test]
fn every_public_type_has_debug() {
    let (grid, table) = (Grid::full([1, 2]), Table::filled([1, 2], 0));
    let (walk, start) = (grid.walk(), [0, 0]);
    let assert_shows = |it: &dyn Debug| assert_ne!(format!("{it:?}"), "");
    let mut search = StateSearch::new(|_: u8, next| assert_shows(next));
    let mut bounded = BoundedSearch::new(1, |_, next| assert_shows(next));
    assert_eq!((search.distance([0], |_| false), bounded.distance([0], |_| false)), (None, None));
    let shown: [&dyn Debug; 18] = [
        &grid,
        &grid.iter(),
        &table,
        &table.neighbours(start),
        &walk,
        &*walk,
        &walk.clone().estimate(|_| 0),
        &walk.layers(start),
        &walk.farthest(start),
        &walk.distances(start),
        &walk.route(start, start),
        &walk.best_routes(start, start),
        &walk.territories(start),
        &walk.arrows(start),
        &walk.regions(),
        &Shifted::OddRows,
        &search,
        &bounded,
    ];
    shown.into_iter().for_each(assert_shows);
}

#[test]
fn distances_are_equal_where_their_sizes_and_values_are() {
    let from = |source, width| {
        Grid::from_cells([1, width], [[0, 0], [0, 1]]).walk().distances([0, source])
    };
    assert_eq!(from(0, 2), from(0, 2));
    assert_ne!(from(0, 2), from(1, 2));
    assert_ne!(from(0, 2), from(0, 3));
}

#[test]
fn a_cell_that_the_rules_forbid_is_never_priced() {
    let (line, toll) = (Grid::full([1, 4]), [1, 2, 300, -1]);
    for most in [1, 2] {
        let walk = line.walk().slide(1..=most).allow(|step| toll[step.to[1]] >= 0);
        let distances = walk.cost_by_cell(|cell| toll[cell[1]]).distances([[0, 0]]);
        assert_eq!(distances.to_string(), "0 2 302 -1\n");
    }
}

#[test]
fn a_source_that_is_listed_often_is_searched_from_once() {
    let (hall, calls) = (Grid::full([9, 9]), Cell::new(0));
    let walk = hall.walk().states_by_cell(1, |_, state| {
        calls.set(calls.get() + 1);
        Some(state)
    });
    assert_eq!(walk.flood([[4, 4]]).count(), 81);
    let calls_from_one = calls.take();
    assert_eq!((walk.flood([[4, 4]; 64]).count(), calls.get()), (81, calls_from_one));
}

#[test]
fn a_sum_may_come_up_to_the_end_of_its_range() {
    let line = Grid::full([1, 4]);
    let walk = line.walk().cost(|_| usize::MAX / 2);
    assert_eq!(walk.distance([[0, 0]], [[0, 2]]), Some(usize::MAX - 1));
}

#[test]
#[should_panic(expected = "a distance does not fit in a usize")]
fn a_sum_over_states_never_wraps() {
    let mut search = StateSearch::new(|at: u8, next| next.step_costing(at + 1, usize::MAX / 2));
    search.distance([0], |at| at == 3);
}

#[test]
fn a_grid_with_no_cells_has_no_answers() {
    for size in [[0, 3], [3, 0], [0, 70], [70, 0]] {
        let (grid, none): (_, [[usize; 2]; 0]) = (Grid::full(size), []);
        let (walk, torus) = (grid.walk(), grid.walk().wrap_around());
        assert_eq!((walk.distance(none, none), walk.route(none, none)), (None, None));
        assert_eq!((walk.farthest(none), walk.regions().count()), (None, 0));
        assert_eq!((torus.distance(none, none), torus.regions().count()), (None, 0));
    }
}

#[test]
fn a_clone_with_other_moves_leaves_the_first_walk_as_it_was() {
    let board = Grid::full([8, 8]);
    let walk = board.walk();
    let across = |walk: &Walk<2>| walk.distances([0, 0]).get([7, 7]);
    let found = [across(&walk), across(&walk.clone().moves(moves::KNIGHT)), across(&walk)];
    assert_eq!(found, [Some(14), Some(6), Some(14)]);
}

#[test]
fn a_join_asks_about_each_cell_once_whatever_follows() {
    let (hall, calls) = (Grid::full([1, 9]), Cell::new(0));
    let walk = hall.walk().join(|[_, column]| {
        calls.set(calls.get() + 1);
        (column % 6 == 1).then_some(())
    });
    assert_eq!((walk.distance([0, 0], [0, 8]), walk.distance([0, 7], [0, 2])), (Some(3), Some(2)));
    let walk = walk.portals([[[0, 4], [0, 8]]]).moves([[0, -3], [0, 1]]);
    assert_eq!((walk.distance([0, 0], [0, 4]), walk.distance([0, 8], [0, 4])), (Some(3), Some(1)));
    assert_eq!(calls.get(), 9);
}

#[test]
fn no_two_settings_of_jumps_share_a_way() {
    let (hall, ways) = (Grid::full([1, 7]), RefCell::new(BTreeMap::new()));
    let jump = |to| move |cell, _| (cell == [0, 0]).then_some([0, to]);
    let walk =
        hall.walk().portals([[[0, 0], [0, 2]], [[0, 0], [0, 3]]]).portals([[[0, 0], [0, 4]]]);
    let walk = walk.add_jumps(jump(5)).add_jumps(jump(6)).moves([moves::RIGHT]).allow(|step| {
        ways.borrow_mut().entry(step.to[1]).or_insert(step.way);
        true
    });
    assert_eq!(walk.flood([0, 0]).count(), 7);
    assert_eq!(Vec::from_iter(ways.take().into_values()), [0, 1, 2, 3, 4, 1_000_000_004]);
}

#[test]
fn hexagons_take_a_wait_among_their_moves() {
    let (hall, six) = (Grid::full([1, 3]), Shifted::OddRows.moves());
    let walk = hall.walk().hexagons(Shifted::OddRows).moves(six.into_iter().chain([moves::WAIT]));
    let walk = walk.timed(3, |cell, time| cell != [0, 1] || time == 0);
    assert_eq!(walk.distance([0, 0], [0, 2]), Some(4));
}

#[test]
fn arrows_are_drawn_on_every_level() {
    let mut tower = Table::from_fn([2, 1, 2], |cell| if cell == [0, 0, 1] { '#' } else { '.' });
    let symbols = [([0, 0, -1], '<'), ([-1, 0, 0], 'u')];
    let open = tower.select(|cell| cell == '.');
    open.walk().moves(symbols.map(|it| it.0)).arrows([0, 0, 0]).draw(&mut tower, &symbols);
    assert_eq!(tower.to_string(), ".#\n\nu<\n");
}

#[test]
fn counts_are_right_for_the_least_and_the_greatest_modulus() {
    let city = Grid::full([31, 31]);
    let sixty_choose_thirty = 118_264_581_564_861_424_u64;
    for modulus in [1, 2, 1_000_000_007, u32::MAX] {
        let count = city.walk().count_routes([0, 0], [30, 30], modulus);
        assert_eq!(u64::from(count), sixty_choose_thirty % u64::from(modulus));
    }
}
