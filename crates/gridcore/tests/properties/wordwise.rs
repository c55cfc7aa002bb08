//! `Grid::distance`, `Grid::route` and `Grid::flood`.

use fastrand::Rng;
use gridcore::{Grid, Route};
use itertools::Itertools;

use crate::naive;
use crate::random::{self, for_seeds, Case};

fn distances_match<const N: usize>(rng: &mut Rng) {
    let size = if rng.usize(..4) == 0 { random::narrow::<N>(rng) } else { random::size(rng) };
    let Case { grid, open } = random::case(rng, size);
    let faces = naive::offsets(1);
    // A search from a dead end walks out of it first.
    let is_dead_end = |&&cell: &&_| naive::around(&open, cell, &faces).len() == 1;
    let dead_ends = open.iter().filter(is_dead_end).copied().collect_vec();
    let start = match rng.bool() {
        true => rng.choice(&open),
        false => rng.choice(&dead_ends),
    };
    let start = start.copied().unwrap_or([0; N]);
    let expected = naive::distances(&open, &[start]);
    let mut goals = random::cells(rng, size);
    goals.extend((0..12).filter_map(|_| rng.choice(&open)));
    goals.extend((0..3).filter_map(|_| rng.choice(&dead_ends)));
    for goal in goals {
        let expected = expected.get(&goal).copied();
        assert_eq!(grid.distance(start, goal), expected, "{start:?} to {goal:?} in {grid:?}");
        assert_eq!(grid.distance(goal, start), expected, "{goal:?} to {start:?} in {grid:?}");

        let route = grid.route(start, goal);
        assert_eq!(route.as_ref().map(|route| route.distance), expected);
        if let Some(Route { distance, path, .. }) = route {
            assert_eq!((path[0], path[distance], path.len()), (start, goal, distance + 1));
            for (&from, to) in path.iter().tuple_windows() {
                assert!(naive::around(&open, from, &faces).contains(to), "{path:?} in {grid:?}");
            }
        }
    }
}

fn lists_match<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let Case { grid, open } = random::case(rng, size);
    let [sources, goals] = [(); 2].map(|()| random::cells(rng, size));
    let reached = naive::distances(&open, &sources);
    let expected = goals.iter().filter_map(|goal| reached.get(goal)).min().copied();
    assert_eq!(grid.distance(&sources, &goals), expected, "{sources:?} to {goals:?} in {grid:?}");
    if let Some(Route { distance, path, .. }) = grid.route(&sources, &goals) {
        assert!(sources.contains(&path[0]) && goals.contains(&path[distance]), "{path:?}");
    }
}

#[test]
fn distance_and_route_take_lists() {
    for_seeds(300, lists_match::<2>);
    for_seeds(300, lists_match::<3>);
}

fn floods_match<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let Case { grid, open } = random::case(rng, size);
    let mut sources = random::cells(rng, size);
    sources.extend(rng.choice(&open));
    let expected = Grid::from_cells(size, naive::distances(&open, &sources).into_keys());
    assert_eq!(grid.flood(sources.clone()), expected, "from {sources:?} in {grid:?}");
}

#[test]
fn distance_and_route_match_the_oracle() {
    for_seeds(400, distances_match::<2>);
    for_seeds(400, distances_match::<3>);
}

#[test]
fn flood_matches_the_oracle() {
    for_seeds(500, floods_match::<2>);
    for_seeds(500, floods_match::<3>);
}

#[test]
fn distance_is_right_in_every_small_grid() {
    for size in [[2, 2, 2], [1, 3, 3], [3, 1, 3], [3, 3, 1]] {
        // Alone it fits in one number. Among walls, it lies across the end of a word.
        for (columns, first) in [(size[2], 0), (130, 63)] {
            let cells = naive::cells(size).map(|[level, row, column]| [level, row, first + column]);
            for open in cells.powerset() {
                let grid = Grid::from_cells([size[0], size[1], columns], open.iter().copied());
                let set = open.iter().copied().collect();
                for &start in &open {
                    let expected = naive::distances(&set, &[start]);
                    for goal in &open {
                        let found = grid.distance(start, *goal);
                        assert_eq!(
                            found,
                            expected.get(goal).copied(),
                            "{start:?} {goal:?} {grid:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn distance_is_right_in_mazes_that_take_many_detours() {
    fn check<const N: usize>(rng: &mut Rng, size: [usize; N]) {
        let Case { grid, open } = random::winding(rng, size);
        let start = *rng.choice(&open).unwrap();
        let expected = naive::distances(&open, &[start]);
        for goal in (0..20).map(|_| *rng.choice(&open).unwrap()) {
            assert_eq!(
                grid.distance(start, goal),
                expected.get(&goal).copied(),
                "{start:?} {goal:?}"
            );
        }
    }
    for_seeds(40, |rng| check(rng, [31, 131]));
    for_seeds(20, |rng| check(rng, [13, 13, 13]));
    for_seeds(20, |rng| check(rng, [5, 7, 67]));
}

#[test]
fn from_a_wall_there_is_no_way_even_to_a_cell_outside() {
    assert_eq!(Grid::empty([2, 2]).distance([0, 0], [5, 5]), None);
}
