//! The calls that look along offsets from all cells at once: shifts, counts and sight.

use fastrand::Rng;
use gridcore::{Grid, Table};
use itertools::{assert_equal, Itertools};

use crate::naive::{self, Cells};
use crate::random::{self, for_seeds, Case};

/// Along each axis it is small, about a word, or up to twice the side.
fn offset<const N: usize>(rng: &mut Rng, size: [usize; N]) -> [isize; N] {
    size.map(|side| {
        let far = match rng.usize(..8) {
            0..=3 => rng.usize(..=1),
            4 => rng.usize(63..=65),
            5 => rng.usize(..=2 * side),
            _ => rng.usize(..side),
        };
        far as isize * if rng.bool() { 1 } else { -1 }
    })
}

fn wrapped<const N: usize>(size: [usize; N], cell: [usize; N], by: [isize; N]) -> [usize; N] {
    std::array::from_fn(|i| (cell[i] as i128 + by[i] as i128).rem_euclid(size[i] as i128) as usize)
}

fn shifts<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let (Case { grid, open }, all) = (random::case(rng, size), naive::cells(size).collect());
    for by in [offset(rng, size), offset(rng, size), [isize::MIN; N]] {
        let moved = open.iter().flat_map(|&cell| naive::around(&all, cell, &[by]));
        assert_eq!(grid.shifted(by), Grid::from_cells(size, moved), "{by:?}");
        let moved = open.iter().map(|&cell| wrapped(size, cell, by));
        assert_eq!(grid.shifted_wrapping(by), Grid::from_cells(size, moved), "{by:?}");
    }
}

#[test]
fn a_shift_moves_each_cell() {
    for_seeds(400, shifts::<2>);
    for_seeds(300, shifts::<3>);
}

fn counts<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let (Case { grid, open }, wraps) = (random::case(rng, size), rng.bool());
    let moves = match rng.bool() {
        true => naive::offsets(rng.usize(1..=N)),
        false => (0..rng.usize(..18)).map(|_| offset(rng, size)).collect(),
    };
    let counts = match wraps {
        true => grid.neighbour_counts_wrapping(moves.clone()),
        false => grid.neighbour_counts(moves.clone()),
    };
    let expected = Table::from_fn(size, |cell| match wraps {
        true => moves.iter().filter(|&&by| open.contains(&wrapped(size, cell, by))).count(),
        false => naive::around(&open, cell, &moves).len(),
    });
    assert_eq!(Table::from_fn(size, |cell| counts.get(cell)), expected);
    let chosen = rng.u32(..);
    let is_chosen = |count| chosen >> count & 1 == 1;
    assert_eq!(counts.select(is_chosen), expected.select(is_chosen));
}

#[test]
fn neighbours_are_counted_for_each_cell() {
    for_seeds(200, counts::<2>);
    for_seeds(100, counts::<3>);
}

fn ray<const N: usize>(open: &Cells<N>, cell: [usize; N], by: [isize; N]) -> Vec<[usize; N]> {
    let next = |&from: &[usize; N]| naive::around(open, from, &[by]).pop();
    std::iter::successors(next(&cell), next).collect()
}

fn sees<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let (Case { grid, open }, all) = (random::case(rng, size), naive::cells(size).collect());
    let moves = (0..rng.usize(..6)).map(|_| offset(rng, size)).filter(|&by| by != [0; N]);
    let moves = moves.collect_vec();
    let expected = Table::from_fn(size, |cell| match open.contains(&cell) {
        true => 1 + moves.iter().map(|&by| ray(&open, cell, by).len() as u32).sum::<u32>(),
        false => 0,
    });
    assert_eq!(grid.sight_counts(moves.clone()), expected);
    for (cell, by) in random::cells(rng, size).into_iter().cartesian_product(moves) {
        assert_equal(grid.ray(cell, by), ray(&open, cell, by));
        assert_equal(expected.ray(cell, by), ray(&all, cell, by));
    }
}

#[test]
fn sight_ends_at_a_wall_or_the_edge() {
    for_seeds(200, sees::<2>);
    for_seeds(150, sees::<3>);
}

#[test]
#[should_panic(expected = "an offset that is not zero")]
fn a_ray_that_stays_put_is_refused() {
    _ = Grid::full([2, 2]).ray([0, 0], [0, 0]);
}

#[test]
#[should_panic(expected = "an offset that is not zero")]
fn sight_that_stays_put_is_refused() {
    _ = Grid::full([2, 2]).sight_counts([[0, 0]]);
}
