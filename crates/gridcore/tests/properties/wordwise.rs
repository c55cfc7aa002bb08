//! `Grid::distance`, `Grid::route` and `Grid::flood`.

use std::array::from_fn;

use fastrand::Rng;
use gridcore::{Grid, Route, Table};
use itertools::{assert_equal, Itertools};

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
    let mut goals = random::cells(rng, size);
    goals.extend((0..12).filter_map(|_| rng.choice(&open)));
    goals.extend((0..3).filter_map(|_| rng.choice(&dead_ends)));
    check_ways(&Case { grid, open }, start, goals);
}

/// Checks the distance each way, and the route, between `start` and each of `goals`.
pub fn check_ways<const N: usize>(
    Case { grid, open }: &Case<N>,
    start: [usize; N],
    goals: impl IntoIterator<Item = [usize; N]>,
) {
    let (expected, faces) = (naive::distances(open, &[start]), naive::offsets(1));
    for goal in goals {
        let expected = expected.get(&goal).copied();
        assert_eq!(grid.distance(start, goal), expected, "{start:?} to {goal:?} in {grid:?}");
        assert_eq!(grid.distance(goal, start), expected, "{goal:?} to {start:?} in {grid:?}");

        let route = grid.route(start, goal);
        assert_eq!(route.as_ref().map(|route| route.distance), expected);
        if let Some(Route { distance, path, .. }) = route {
            assert_eq!((path[0], path[distance], path.len()), (start, goal, distance + 1));
            for (&from, to) in path.iter().tuple_windows() {
                assert!(naive::around(open, from, &faces).contains(to), "{path:?} in {grid:?}");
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
    let route = grid.route(&sources, &goals);
    assert_eq!(route.as_ref().map(|route| route.distance), expected);
    if let Some(Route { distance, path, .. }) = route {
        assert!(sources.contains(&path[0]) && goals.contains(&path[distance]), "{path:?}");
        // A list on one side only.
        assert_eq!(grid.distance(path[0], &goals), expected);
        assert_eq!(grid.distance(&sources, path[distance]), expected);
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
        let case = random::winding(rng, size);
        let mut cell = || *rng.choice(&case.open).unwrap();
        check_ways(&case, cell(), (0..20).map(|_| cell()));
    }
    for_seeds(40, |rng| check(rng, [31, 131]));
    for_seeds(20, |rng| check(rng, [13, 13, 13]));
    for_seeds(20, |rng| check(rng, [5, 7, 67]));
    // Tall enough to be laid on its side, if it were not so wide.
    for_seeds(2, |rng| check(rng, [301, 65]));
}

const COMB: u64 = 0x5555_5555_5555_5555;

/// A grid with a cell for each bit, the lowest on the left.
fn from_words(words: Table<u64, 2>) -> Case<2> {
    let size = [words.size()[0], 64 * words.size()[1]];
    let is_open = |&[row, at]: &[usize; 2]| words[[row, at / 64]] >> (at % 64) & 1 == 1;
    Case::new(size, naive::cells(size).filter(is_open).collect())
}

/// Random cells all but never make a word that is full, a comb, or open only at its ends.
#[test]
fn distance_and_flood_are_right_on_regular_words() {
    const WORDS: [u64; 9] = [!0, !0, !0, COMB, !COMB, 1, 1 << 63, 1 | 1 << 63, 1 << 30];
    for_seeds(400, |rng| {
        let size = [rng.usize(2..9), rng.usize(1..4)];
        let case = from_words(Table::from_fn(size, |_| rng.choice(WORDS).unwrap()));
        let ends = case.open.iter().filter(|cell| [0, 1, 30, 62, 63].contains(&(cell[1] % 64)));
        let ends = ends.copied().collect_vec();
        let start = *rng.choice(&ends).unwrap();
        assert_equal(&case.grid.flood(start), naive::distances(&case.open, &[start]).into_keys());
        check_ways(&case, start, rng.choose_multiple(ends, 12));
    });
}

#[test]
fn a_row_that_is_entered_through_a_comb_fills_up() {
    let rows = [!0, !COMB, !0, 1, COMB, !0, !0, !0];
    check_ways(&from_words(Table::from_fn([8, 1], |[row, _]| rows[row])), [7, 1], [[0, 63]]);
}

/// Far into a corridor, a search runs on over all the cells that it knows to have no turning.
#[test]
fn no_turning_off_a_long_corridor_is_missed() {
    // The junction lies on either side of the end of a word.
    for (axis, last_or_first) in (0..3).cartesian_product([63, 64]) {
        let (mut size, mut junction): (_, [usize; 3]) = ([5, 5, 67], [2, 2, last_or_first]);
        (size[axis], junction[axis]) = (256, 64 + last_or_first);
        let along = |mut cell: [usize; 3], place| {
            cell[axis] = place;
            cell
        };
        // A side way ends in a bar, so that the way to one end of that must turn back.
        let side_way = |face: [isize; 3]| {
            let out = |steps| from_fn(|i| junction[i].wrapping_add_signed(steps * face[i]));
            [out(1), out(2), along(out(2), junction[axis] - 1), along(out(2), junction[axis] + 1)]
        };
        let faces = naive::offsets(1).into_iter().filter(|face| face[axis] == 0);
        for side_ways in faces.map(side_way).powerset() {
            let corridor = (0..256).map(|place| along(junction, place));
            let case = Case::new(size, corridor.chain(side_ways.concat()).collect());
            for end in [0, 255] {
                check_ways(&case, along(junction, end), side_ways.concat());
            }
        }
    }
}

#[test]
fn from_a_wall_there_is_no_way_even_to_a_cell_outside() {
    assert_eq!(Grid::empty([2, 2]).distance([0, 0], [5, 5]), None);
}
