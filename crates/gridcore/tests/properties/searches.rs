//! `StateSearch`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gridcore::StateSearch;
use itertools::{assert_equal, Itertools};

use crate::naive;
use crate::random::for_seeds;

fn cost_along<S: Copy + Eq>(path: &[S], steps: impl Fn(S) -> Vec<(S, usize)>) -> usize {
    let cost = |(&from, &to)| {
        let ways = steps(from).into_iter().filter(|&(next, _)| next == to);
        ways.map(|(_, cost)| cost).min().expect("each step of a route is allowed")
    };
    path.iter().tuple_windows().map(cost).sum()
}

#[test]
fn state_search_matches_the_oracle_on_random_graphs() {
    for_seeds(1000, |rng| {
        let states = rng.usize(1..120);
        let (dearest, most_edges) =
            (rng.choice([1, 9, 130, 600, 1 << 40]).unwrap(), rng.usize(3..30));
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
