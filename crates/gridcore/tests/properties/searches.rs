//! `StateSearch` and `BoundedSearch`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use gridcore::{BoundedSearch, StateSearch};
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
            calls.borrow_mut().push(from);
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
        assert!(calls.iter().tuple_windows().all(|(a, b)| costs[a] <= costs[b]));
        assert_equal(calls.iter().sorted(), costs.keys());

        let is_goal = |state| state % 7 == 6;
        let nearest =
            costs.iter().filter(|(&state, _)| is_goal(state)).map(|(_, &cost)| cost).min();
        assert_eq!(search.distance(sources, is_goal), nearest);
        let route = search.route(sources, is_goal);
        assert_eq!(route.as_ref().map(|route| route.distance), nearest);
        if let Some(route) = route {
            assert!(sources.contains(&route.path[0]) && is_goal(*route.path.last().unwrap()));
            assert_eq!(Some(cost_along(&route.path, |from| graph[from].clone())), nearest);
        }
    });
}

#[test]
fn states_close_as_in_the_oracle() {
    for_seeds(1000, |rng| {
        let (states, costs) = (rng.usize(1..30), rng.choice([1..=1, 0..=3]).unwrap());
        let mut edge = || (rng.usize(..states), rng.usize(costs.clone()));
        let graph: Vec<_> = (0..states).map(|_| [edge(), edge(), edge()]).collect();
        let mut times =
            || (0..states).map(|_| (rng.usize(..3) == 0).then(|| rng.usize(..8))).collect_vec();
        let (one, other) = (times(), times());
        let is_open = |&(at, time): &(usize, usize)| {
            [one[at], other[at]].into_iter().flatten().all(|closing| time < closing)
        };
        let expected = naive::timed_costs([(0, 0)].into_iter().filter(is_open), |from, now| {
            graph[from].iter().map(|&(to, cost)| (to, now + cost)).filter(is_open).collect()
        });

        let hashed = StateSearch::new(|from: usize, next| {
            graph[from].iter().for_each(|&(to, cost)| next.step_costing(to, cost));
        });
        let bounded = BoundedSearch::new(states, |from, next| {
            for &(to, cost) in &graph[from] {
                match cost {
                    1 => next.step(to),
                    _ => next.step_costing(to, cost),
                }
            }
        });
        let mut hashed = hashed.closes_at(|at| one[at]).closes_at(|at| other[at]);
        let mut bounded = bounded.closes_at(|at| one[at]).closes_at(|at| other[at]);
        let mut visits = Vec::new();
        bounded.for_each([0], |state, cost| visits.push((state, cost)));
        assert_equal(visits.into_iter().sorted(), expected.clone());
        assert_eq!(BTreeMap::from_iter(hashed.distances([0])), expected);
        let (is_goal, least) = (|at| at == states - 1, expected.get(&(states - 1)).copied());
        assert_eq!(hashed.route([0], is_goal).map(|route| route.distance), least);
        assert_eq!(bounded.route([0], is_goal).map(|route| route.distance), least);
    });
}

#[test]
fn states_with_one_hash_are_told_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Colliding(usize);
    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }
    let steps = |from| vec![((from + 1) % 200, 3), (from * 7 % 200, 1)];
    let mut search = StateSearch::new(|Colliding(from), next| {
        for (to, cost) in steps(from) {
            next.step_costing(Colliding(to), cost);
        }
    });
    let found = search.distances([Colliding(0)]).into_iter().map(|(state, cost)| (state.0, cost));
    assert_equal(found.sorted(), naive::costs([0], steps));
}

#[test]
fn bounded_search_matches_the_oracle_on_random_graphs() {
    type State = ([usize; 2], usize, (usize, usize));
    for_seeds(1000, |rng| {
        let mut bound = || rng.usize(1..4);
        let bounds: State = ([bound(), bound()], bound(), (bound(), bound()));
        let sides = [bounds.0[0], bounds.0[1], bounds.1, bounds.2 .0, bounds.2 .1];
        let states: Vec<State> =
            naive::cells(sides).map(|[a, b, c, d, e]| ([a, b], c, (d, e))).collect();
        // Other costs may be so rare that the search is well under way when it meets one.
        let (rarity, dearest) =
            (rng.choice([1, 20, 1000]).unwrap(), rng.choice([2, 200, 1 << 40]).unwrap());
        let mut edges = || {
            let cost = |rng: &mut fastrand::Rng| {
                if rng.usize(..rarity) == 0 {
                    rng.usize(..=dearest)
                } else {
                    1
                }
            };
            (0..rng.usize(..5)).map(|_| (*rng.choice(&states).unwrap(), cost(rng))).collect_vec()
        };
        let graph: BTreeMap<_, _> = states.iter().map(|&state| (state, edges())).collect();
        let mut search = BoundedSearch::new(bounds, |from, next| {
            for &(to, cost) in &graph[&from] {
                match cost {
                    1 => next.step(to),
                    _ => next.step_costing(to, cost),
                }
            }
        });
        let sources = [(); 2].map(|()| *rng.choice(&states).unwrap());
        let (costs, mut visits) = (naive::costs(sources, |from| graph[&from].clone()), Vec::new());
        search.for_each(sources, |state, cost| visits.push((state, cost)));
        assert!(visits.iter().tuple_windows().all(|(a, b)| a.1 <= b.1));
        assert_equal(visits.into_iter().sorted(), costs.clone());

        let goal = *rng.choice(&states).unwrap();
        assert_eq!(search.distance(sources, |state| state == goal), costs.get(&goal).copied());
        let route = search.route(sources, |state| state == goal);
        assert_eq!(route.as_ref().map(|route| route.distance), costs.get(&goal).copied());
        if let Some(route) = route {
            assert!(sources.contains(&route.path[0]) && route.path.last() == Some(&goal));
            assert_eq!(cost_along(&route.path, |from| graph[&from].clone()), route.distance);
        }
    });
}
