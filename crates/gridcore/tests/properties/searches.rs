//! `Search` and `StateSearch`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fastrand::Rng;
use gridcore::{StateSearch, Table};
use itertools::{assert_equal, Itertools};

use crate::naive;
use crate::random::{self, for_seeds, Case};

fn any_offsets<const N: usize>(rng: &mut Rng) -> Vec<[isize; N]> {
    match rng.usize(..3) {
        0 => naive::offsets(1),
        1 => naive::offsets(N),
        _ => (0..rng.usize(..7)).map(|_| [0; N].map(|_| rng.isize(-2..=2))).collect(),
    }
}

fn searches_match<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let Case { grid, open } = random::case(rng, size);
    let offsets = any_offsets(rng);
    let height = Table::from_fn(size, |_| rng.i32(0..6));
    let (climb, drop) = (rng.i32(0..8), rng.i32(0..8));
    let allowed = |from, to| height[to] - height[from] <= climb;
    let is_free = |from, to| height[from] - height[to] >= drop;
    let search = grid.search().moves(offsets.clone()).allow(allowed).free(is_free);
    let steps = |from| {
        let steps = naive::around(&open, from, &offsets).into_iter();
        let steps = steps.filter(|&to| allowed(from, to));
        steps.map(|to| (to, usize::from(!is_free(from, to)))).collect_vec()
    };

    let (sources, goals) = (random::cells(rng, size), random::cells(rng, size));
    let costs = naive::costs(sources.iter().copied().filter(|cell| open.contains(cell)), steps);
    let distances = search.distances(sources.clone());
    assert_eq!(distances, Table::from_fn(size, |cell| costs.get(&cell).copied()));
    assert_equal(search.flood(sources.clone()).iter(), costs.keys().copied());

    let nearest = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
    assert_eq!(search.distance(sources.clone(), goals.clone()), nearest);
    let route = search.route(sources.clone(), goals.clone());
    assert_eq!(route.as_ref().map(|route| route.distance), nearest);
    let Some(route) = route else { return };
    assert!(sources.contains(&route.path[0]) && goals.contains(route.path.last().unwrap()));
    assert_eq!(cost_along(&route.path, steps), route.distance);
    for ((&from, &to), offset) in route.path.iter().tuple_windows().zip_eq(route.moves()) {
        assert_eq!(naive::around(&open, from, &[offset]), [to]);
    }
}

fn cost_along<S: Copy + Eq>(path: &[S], steps: impl Fn(S) -> Vec<(S, usize)>) -> usize {
    let cost = |(&from, &to)| {
        let ways = steps(from).into_iter().filter(|&(next, _)| next == to);
        ways.map(|(_, cost)| cost).min().expect("each step of a route is allowed")
    };
    path.iter().tuple_windows().map(cost).sum()
}

#[test]
fn moves_rules_and_free_steps_match_the_oracle() {
    for_seeds(400, searches_match::<2>);
    for_seeds(200, searches_match::<3>);
}

fn regions_match<const N: usize>(rng: &mut Rng) {
    let size = random::size::<N>(rng);
    let Case { grid, open } = random::case(rng, size);
    let offsets = any_offsets(rng);
    let colour = Table::from_fn(size, |_| rng.usize(..4) == 0);
    let search = grid.search().moves(offsets.clone());
    let regions = search.allow(|from, to| colour[from] == colour[to]).regions();

    let both_ways = offsets.iter().flat_map(|&by| [by, by.map(|by| -by)]).collect_vec();
    let (mut numbers, mut sizes) = (BTreeMap::new(), Vec::new());
    for &first in &open {
        if !numbers.contains_key(&first) {
            let region = naive::costs([first], |from| {
                let near = naive::around(&open, from, &both_ways).into_iter();
                near.filter(|&to| colour[from] == colour[to]).map(|to| (to, 1)).collect()
            });
            numbers.extend(region.keys().map(|&cell| (cell, sizes.len())));
            sizes.push(region.len());
        }
    }
    assert_eq!((regions.count(), regions.sizes()), (sizes.len(), &sizes[..]));
    for cell in naive::cells(size) {
        assert_eq!(regions.of(cell), numbers.get(&cell).copied());
    }
}

#[test]
fn regions_match_the_oracle() {
    for_seeds(200, regions_match::<2>);
    for_seeds(100, regions_match::<3>);
}

#[test]
fn state_search_matches_the_oracle_on_random_graphs() {
    for_seeds(1000, |rng| {
        let states = rng.usize(1..120);
        let (dearest, most_edges) = (rng.choice([1, 9, 600, 1 << 40]).unwrap(), rng.usize(3..30));
        let mut edges = |_| {
            let count = rng.usize(..=most_edges);
            (0..count).map(|_| (rng.usize(..states), rng.usize(..=dearest))).collect()
        };
        let graph: Vec<Vec<(usize, usize)>> = (0..states).map(&mut edges).collect();
        let calls = RefCell::new(Vec::new());
        let mut search = StateSearch::new(|from: usize, next| {
            calls.borrow_mut().push((next.distance(), from));
            for &(to, cost) in &graph[from] {
                match cost {
                    0 => next.free_step(to),
                    1 => next.step(to),
                    _ => next.step_costing(to, cost),
                }
            }
        });
        let sources = [rng.usize(..states), rng.usize(..states)];
        let costs = naive::costs(sources, |from| graph[from].clone());
        assert_eq!(BTreeMap::from_iter(search.distances(sources)), costs);
        // The closure gets each state once, nearest first.
        let calls = calls.take();
        assert!(calls.iter().tuple_windows().all(|(a, b)| a.0 <= b.0));
        assert_equal(calls.iter().map(|(cost, state)| (state, cost)).sorted(), &costs);

        let is_goal = |state| state % 7 == 6;
        let nearest =
            costs.iter().filter(|(&state, _)| is_goal(state)).map(|(_, &cost)| cost).min();
        assert_eq!(search.distance(sources, is_goal), nearest);
        if let Some(route) = search.route(sources, is_goal) {
            assert!(sources.contains(&route.path[0]) && is_goal(*route.path.last().unwrap()));
            assert_eq!(Some(cost_along(&route.path, |from| graph[from].clone())), nearest);
        }
    });
}
