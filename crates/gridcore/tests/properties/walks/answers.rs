//! What the model says of each answer. Nothing here is compiled again for another mix of settings.

use std::collections::{BTreeMap, BTreeSet};
use std::thread;

use gridcore::{BestRoutes, Distances, Grid, Layer, Regions, Route, Table, Territories, Total};
use itertools::{assert_equal, Itertools};

use super::settings::{Position, Setting, PARTS};
use super::trial::{by_cell, costs_from, costs_within, Trial};
use crate::naive::{self, Cells};

/// Small, so that counts pass it.
pub const MODULUS: u32 = 101;

/// A type of distance, and the model's whole number for it.
pub trait Units: Total {
    fn from_units(units: usize) -> Self;
    fn units(self) -> usize;
}

impl Units for usize {
    fn from_units(units: usize) -> Self {
        units
    }

    fn units(self) -> usize {
        self
    }
}

impl Units for f64 {
    fn from_units(units: usize) -> Self {
        units as f64 / PARTS as f64
    }

    fn units(self) -> usize {
        assert_eq!((self * PARTS as f64).fract(), 0.0);
        (self * PARTS as f64) as usize
    }
}

impl<const N: usize> Trial<N> {
    pub fn check_distance(&self, distance: Option<impl Units>) {
        assert_eq!(distance.map(Units::units), self.nearest_goal(&self.costs));
    }

    pub fn check_distances<T: Units>(
        &self,
        least: Distances<N, T>,
        by_state: Vec<Distances<N, T>>,
    ) {
        let expected = by_cell(&self.costs);
        assert_eq!((least.size(), by_state.len()), (self.settings.size, self.settings.states));
        for &cell in &self.cells {
            assert_eq!(least.get(cell).map(T::units), expected.get(&cell).copied(), "{cell:?}");
            for (state, distances) in by_state.iter().enumerate() {
                let expected = self.costs.get(&(cell, state)).copied();
                assert_eq!(distances.get(cell).map(T::units), expected, "{cell:?} in {state}");
            }
        }
        if !self.is_vast() {
            assert_equal(least.iter().map(|(cell, cost)| (cell, cost.units())), expected);
        }
    }

    pub fn check_flood(&self, reached: Grid<N>) {
        assert_equal(&reached, by_cell(&self.costs).into_keys());
    }

    pub fn check_layers<T: Units>(&self, layers: Vec<Layer<N, T>>, farthest: Option<Layer<N, T>>) {
        let groups = by_cell(&self.costs).into_iter().map(|(cell, cost)| (cost, cell));
        let expected = groups.into_group_map().into_iter().sorted().collect_vec();
        let sorted =
            |it: Layer<N, T>| (it.distance.units(), it.cells.into_iter().sorted().collect());
        assert_eq!(layers.into_iter().map(sorted).collect_vec(), expected);
        assert_eq!(farthest.map(sorted).as_ref(), expected.last());
    }

    pub fn check_route<T: Units>(&self, route: Option<Route<[usize; N], T>>) {
        self.check_distance(route.as_ref().map(|route| route.distance));
        if let Some(route) = route {
            self.follow(&route.path, route.moves().collect(), route.distance.units());
        }
    }

    pub fn check_escape(&self, route: Option<Route<[usize; N]>>) {
        let danger = costs_from(&self.settings, &self.chasers);
        let is_safe = |at, time| danger.get(&at).map_or(true, |&theirs| time < theirs);
        let nearest = self.nearest_goal(&costs_within(&self.settings, &self.sources, &is_safe));
        assert_eq!(route.as_ref().map(|route| route.distance), nearest);
        if let Some(route) = route {
            assert!(route.path.iter().enumerate().all(|(time, &cell)| is_safe((cell, 0), time)));
            self.follow(&route.path, route.moves().collect(), route.distance);
        }
    }

    /// From each of some cells, the arrows must cost what a search forwards from there finds.
    pub fn check_arrows(&self, arrow: &dyn Fn([usize; N]) -> Option<[isize; N]>) {
        for &start in self.cells.iter().step_by(1 + self.cells.len() / 12) {
            let Some(least) = self.nearest_goal(&costs_from(&self.settings, &[(start, 0)])) else {
                assert_eq!(arrow(start), None, "{start:?}");
                continue;
            };
            let (mut at, mut cost, mut seen) = ((start, 0), 0, BTreeSet::new());
            while let Some(offset) = arrow(at.0) {
                assert!(seen.insert(at) && !self.is_goal(at), "{start:?} leads on from {at:?}");
                let ends = self.settings.moves(at, cost).into_iter();
                let end =
                    ends.filter(|it| it.offset == offset).min_by_key(|it| it.distance).unwrap();
                (at, cost) = (end.position, end.distance);
            }
            assert!(self.is_goal(at) && cost == least, "{start:?} leads to {at:?} for {cost}");
        }
    }

    /// A route names no states, so this keeps all that its cells and moves can lead to.
    fn follow(&self, path: &[[usize; N]], offsets: Vec<[isize; N]>, distance: usize) {
        let starts = self.sources.iter().filter(|source| source.0 == path[0]);
        let mut reached: BTreeSet<_> =
            starts.map(|&source| (source, self.settings.start_cost(source.0))).collect();
        for (&cell, offset) in path[1..].iter().zip_eq(offsets) {
            let arrivals = reached.iter().flat_map(|&(at, so_far)| self.settings.moves(at, so_far));
            let matching = arrivals.filter(|it| it.position.0 == cell && it.offset == offset);
            let cheapest = matching.map(|it| (it.position, it.distance)).into_grouping_map().min();
            reached = cheapest.into_iter().collect();
        }
        let arrives = reached.iter().any(|&(at, cost)| self.is_goal(at) && cost == distance);
        assert!(arrives, "{path:?} is no route of cost {distance}");
    }

    /// The ends of each move that is a best way to its end.
    fn best_moves(&self) -> Vec<(Position<N>, Position<N>)> {
        let best_from = |(&from, &cost)| {
            let arrivals = self.settings.moves(from, cost).into_iter();
            let best = arrivals.filter(|it| it.distance == self.costs[&it.position]);
            best.map(move |it| (from, it.position))
        };
        self.costs.iter().flat_map(best_from).collect()
    }

    /// `count` may be a panic only if there is no end of best routes.
    pub fn check_ties(
        &self,
        count: thread::Result<u32>,
        best: Option<BestRoutes<N>>,
        nearest: Table<Option<u32>, N>,
        territories: Territories<N>,
    ) {
        let (moves, least) = (self.best_moves(), self.nearest_goal(&self.costs));
        let has_free_move = moves.iter().any(|(from, to)| self.costs[from] == self.costs[to]);
        let ends = self.costs.iter().filter(|(&at, &cost)| self.is_goal(at) && Some(cost) == least);
        let ends = ends.map(|(&at, _)| at).collect_vec();

        let into = moves.into_iter().map(|(from, to)| (to, (from, 0))).into_group_map();
        let before = |to| into.get(&to).cloned().unwrap_or_default();
        let on_best = naive::costs(ends.clone(), before).into_keys().map(|(cell, _)| cell);
        let expected = least.map(|least| (least, on_best.collect::<Cells<N>>()));
        assert_eq!(best.map(|best| (best.distance, best.cells.iter().collect())), expected);

        let count = count.map_err(|panic| {
            assert!(panic.downcast_ref::<&str>().unwrap().contains("cannot be counted"));
        });
        assert_eq!(count.ok(), self.count_back(&ends, &before));
        let least = by_cell(&self.costs);
        for &cell in &self.cells {
            assert_eq!(territories.distances.get(cell), least.get(&cell).copied());
            assert_eq!(territories.source(cell), nearest[cell].map(|source| source as usize));
        }
        self.check_nearest(nearest, has_free_move);
    }

    /// Counts the routes of one move, of two and so on, from `ends` back to the sources, if
    /// that ever ends.
    fn count_back(
        &self,
        ends: &[Position<N>],
        before: &dyn Fn(Position<N>) -> Vec<(Position<N>, usize)>,
    ) -> Option<u32> {
        let (mut routes, mut count) = (BTreeMap::from_iter(ends.iter().map(|&end| (end, 1))), 0);
        for _ in 0..self.costs.len() {
            for (to, ways) in std::mem::take(&mut routes) {
                let starts_here =
                    self.sources.contains(&to) && self.costs[&to] == self.settings.start_cost(to.0);
                count = (count + ways * u32::from(starts_here)) % MODULUS;
                for (from, _) in before(to) {
                    let sum = routes.entry(from).or_insert(0);
                    *sum = (*sum + ways) % MODULUS;
                }
            }
        }
        routes.is_empty().then_some(count)
    }

    fn check_nearest(&self, nearest: Table<Option<u32>, N>, has_free_move: bool) {
        let alone = self.sources.iter().map(|&it| by_cell(&costs_from(&self.settings, &[it])));
        let (alone, least) = (alone.collect_vec(), by_cell(&self.costs));
        for cell in &self.cells {
            let is_as_near = |costs: &BTreeMap<_, _>| {
                least.contains_key(cell) && costs.get(cell) == least.get(cell)
            };
            match nearest[*cell].map(|source| source as usize) {
                Some(source) if has_free_move => assert!(is_as_near(&alone[source]), "{cell:?}"),
                source => assert_eq!(source, alone.iter().position(is_as_near), "{cell:?}"),
            }
        }
    }

    pub fn check_regions(&self, regions: Regions<N>) {
        let (free, open) = (self.settings.without_costs(), &self.settings.open);
        let links = open.iter().flat_map(|&from| {
            let ends = free.moves((from, 0), 0).into_iter().map(|it| it.position.0);
            ends.flat_map(move |to| [(from, (to, 0)), (to, (from, 0))])
        });
        let joined = links.into_group_map();
        let (mut numbers, mut expected) = (BTreeMap::new(), Vec::<Cells<N>>::new());
        for &first in open {
            if !numbers.contains_key(&first) {
                let region =
                    naive::costs([first], |at| joined.get(&at).cloned().unwrap_or_default());
                numbers.extend(region.keys().map(|&cell| (cell, expected.len())));
                expected.push(region.into_keys().collect());
            }
        }
        assert_eq!(regions.count(), expected.len());
        assert_equal(regions.sizes().iter().copied(), expected.iter().map(Cells::len));
        for &cell in &self.cells {
            assert_eq!(regions.of(cell), numbers.get(&cell).copied(), "{cell:?}");
        }
        if !self.is_vast() {
            assert_equal(
                regions.cells(),
                expected.iter().map(|it| it.iter().copied().collect_vec()),
            );
        }
        if !self.is_vast() && !self.settings.has(Setting::Hexagons) {
            assert_equal(regions.perimeters(), expected.iter().map(perimeter));
        }
    }
}

fn perimeter<const N: usize>(region: &Cells<N>) -> usize {
    let faces = naive::offsets(1);
    region.iter().map(|&cell| 2 * N - naive::around(region, cell, &faces).len()).sum()
}
