//! `Grid::distance` and `Grid::flood`.

use fastrand::Rng;
use gridcore::Grid;
use itertools::{iproduct, Itertools};

use crate::naive;
use crate::random::{self, for_seeds, Case};

fn distances_match<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let Case { grid, open } = random::case(rng, size);
    let start = rng.choice(&open).copied().unwrap_or([0; N]);
    let expected = naive::distances(&open, &[start]);
    let mut goals = random::cells(rng, size);
    goals.extend((0..12).filter_map(|_| rng.choice(&open)));
    for goal in goals {
        let expected = expected.get(&goal).copied();
        assert_eq!(grid.distance(start, goal), expected, "{start:?} to {goal:?} in {grid:?}");
        assert_eq!(grid.distance(goal, start), expected, "{goal:?} to {start:?} in {grid:?}");
    }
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
fn distance_matches_the_oracle() {
    for_seeds(1500, distances_match::<2>);
    for_seeds(1500, distances_match::<3>);
}

#[test]
fn flood_matches_the_oracle() {
    for_seeds(1000, floods_match::<2>);
    for_seeds(1000, floods_match::<3>);
}

#[test]
fn distance_is_right_in_every_small_grid() {
    for size in [[2, 2, 2], [1, 3, 3], [3, 1, 3], [3, 3, 1]] {
        for open in naive::cells(size).powerset() {
            let grid = Grid::from_cells(size, open.iter().copied());
            let set = open.iter().copied().collect();
            for (&start, goal) in iproduct!(&open, &open) {
                let expected = naive::distances(&set, &[start]).get(goal).copied();
                assert_eq!(grid.distance(start, *goal), expected, "{start:?} {goal:?} {grid:?}");
            }
        }
    }
}
