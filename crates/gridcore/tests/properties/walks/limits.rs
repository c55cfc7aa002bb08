//! Misuse, sums at the end of their range, and code that must compile.

use std::cell::Cell;

use gridcore::{moves, Grid, StateSearch, Walk};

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
fn a_slide_that_costs_1_is_at_one_distance_throughout() {
    let (line, start) = (Grid::full([1, 4]), vec![[0, 0]]);
    let first_move = line.walk().slide(1..=3).allow(|step| step.distance == 0);
    assert_eq!(first_move.distance(&start, [[0, 3]]), Some(1));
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
        let (grid, none) = (Grid::full(size), [[0_usize; 2]; 0]);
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
fn counts_are_right_for_the_least_and_the_greatest_modulus() {
    let city = Grid::full([31, 31]);
    let sixty_choose_thirty = 118_264_581_564_861_424_u64;
    for modulus in [1, 2, 1_000_000_007, u32::MAX] {
        let count = city.walk().count_routes([0, 0], [30, 30], modulus);
        assert_eq!(u64::from(count), sixty_choose_thirty % u64::from(modulus));
    }
}
