//! `Walk`: every question, under random combinations of every setting.

mod limits;
mod settings;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridcore::{Grid, Place, Regions, Rules, Step, Walk};
use itertools::{assert_equal, Itertools};

use self::settings::{Closure, Position, Settings, Slide};
use crate::naive::{self, Cells};
use crate::random::{self, for_seeds, Case};

#[test]
fn every_question_matches_the_oracle() {
    for_seeds(4000, walk_matches::<2>);
    for_seeds(2000, walk_matches::<3>);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_cases_match_the_oracle() {
    for_seeds(600_000, walk_matches::<2>);
    for_seeds(400_000, walk_matches::<3>);
}

/// A goal that may or may not name a state.
#[derive(Clone, Copy, Debug)]
struct Goal<const N: usize>([usize; N], Option<usize>);

impl<const N: usize> Place<N> for Goal<N> {
    fn cell(self) -> [usize; N] {
        self.0
    }

    fn state(self) -> Option<usize> {
        self.1
    }
}

#[derive(Debug)]
struct Trial<const N: usize> {
    open: Cells<N>,
    settings: Settings<N>,
    sources: Vec<Position<N>>,
    goals: Vec<Goal<N>>,
}

fn walk_matches<const N: usize>(rng: &mut Rng) {
    // Mostly small, to try many. The rest span several tiles and words.
    let size = match rng.usize(..12) {
        0 => random::size::<N>(rng),
        _ => [0; N].map(|_| rng.usize(1..if N == 2 { 11 } else { 5 })),
    };
    let Case { grid, open } = random::case(rng, size);
    let mut settings = Settings::random(rng, size);
    if let Slide::UntilBlocked = settings.slide {
        settings = settings.without_deadline();
    }
    let states = settings.states;
    let ends = |rng: &mut Rng| {
        let mut cells = random::cells(rng, size);
        cells.extend(rng.choice(&open));
        cells
    };
    let sources = ends(rng).into_iter().map(|cell| (cell, rng.usize(..states))).collect();
    let goals =
        ends(rng).into_iter().map(|cell| Goal(cell, rng.bool().then(|| rng.usize(..states))));
    let goals = goals.collect();
    Trial { open, settings, sources, goals }.check(&grid);
}

impl<const N: usize> Trial<N> {
    /// Each closure changes the walk's type, so the choices are made one inside another.
    fn check(&self, grid: &Grid<N>) {
        let settings = &self.settings;
        let walk = grid.walk().moves(settings.offsets.clone());
        let walk = if settings.wraps { walk.wrap_around() } else { walk };
        let walk = match settings.slide {
            Slide::No => walk,
            Slide::Between(fewest, most) => walk.slide(fewest..=most),
            Slide::UntilBlocked => walk.slide_until_blocked(),
        };
        macro_rules! with_states {
            ($walk:expr) => {
                match settings.change {
                    Closure::ByCell => self.ask(
                        &$walk.states_by_cell(settings.states, |to, at| settings.state_on(to, at)),
                    ),
                    Closure::ByStep => self
                        .ask(&$walk.states(settings.states, |it| settings.state_after(it.into()))),
                    Closure::Unset => {
                        self.ask(&$walk);
                        self.check_regions(&$walk.regions());
                    }
                }
            };
        }
        macro_rules! with_cost {
            ($walk:expr) => {
                match settings.cost {
                    Closure::Unset => with_states!($walk),
                    Closure::ByCell => {
                        with_states!($walk.cost_by_cell(|it| settings.cell_cost(it)))
                    }
                    Closure::ByStep => with_states!($walk.cost(|it| settings.step_cost(it.into()))),
                }
            };
        }
        match settings.has_rule {
            true => with_cost!(walk.clone().allow(|step: Step<N>| settings.allows(step.into()))),
            false => with_cost!(walk.clone()),
        }
    }

    /// The least cost of each position, by lowering costs until none changes.
    fn costs(&self) -> BTreeMap<Position<N>, usize> {
        let sources = self.sources.iter().filter(|(cell, _)| self.open.contains(cell));
        naive::timed_costs(sources.copied(), |from, distance| {
            let arrivals = self.settings.moves(&self.open, from, distance).into_iter();
            arrivals.map(|arrival| (arrival.position, arrival.distance)).collect()
        })
    }

    fn is_goal(&self, (cell, state): Position<N>) -> bool {
        self.goals.iter().any(|goal| goal.0 == cell && goal.1.map_or(true, |it| it == state))
    }

    fn ask(&self, walk: &Walk<N, impl Rules<N>>) {
        let (sources, goals) = (|| self.sources.iter().copied(), || self.goals.iter().copied());
        let costs = self.costs();
        let by_cell =
            costs.iter().map(|(&(cell, _), &cost)| (cell, cost)).into_grouping_map().min();
        let by_cell = BTreeMap::from_iter(by_cell);
        assert_eq!(BTreeMap::from_iter(walk.distances(sources()).iter()), by_cell, "{self:?}");
        assert_equal(&walk.flood(sources()), by_cell.keys().copied());

        let layers = by_cell.iter().map(|(&cell, &cost)| (cost, cell)).into_group_map();
        let layers = layers.into_iter().sorted().collect_vec();
        let sorted =
            |it: gridcore::Layer<N>| (it.distance, it.cells.into_iter().sorted().collect());
        assert_eq!(walk.layers(sources()).map(sorted).collect_vec(), layers, "{self:?}");
        assert_eq!(walk.farthest(sources()).map(sorted).as_ref(), layers.last(), "{self:?}");

        let nearest = costs.iter().filter(|(&at, _)| self.is_goal(at)).map(|(_, &cost)| cost).min();
        assert_eq!(walk.distance(sources(), goals()), nearest, "{self:?}");
        let route = walk.route(sources(), goals());
        assert_eq!(route.as_ref().map(|route| route.distance), nearest, "{self:?}");
        if let Some(route) = route {
            self.follow(&route.path, route.moves().collect(), route.distance);
        }
    }

    /// A route names no states, so this keeps all that its cells and moves can lead to.
    fn follow(&self, path: &[[usize; N]], offsets: Vec<[isize; N]>, distance: usize) {
        let starts = self.sources.iter().filter(|source| source.0 == path[0]);
        let mut reached: BTreeSet<_> = starts.map(|&source| (source, 0)).collect();
        for (&cell, offset) in path[1..].iter().zip_eq(offsets) {
            let arrivals = reached
                .iter()
                .flat_map(|&(at, so_far)| self.settings.moves(&self.open, at, so_far));
            let matching = arrivals.filter(|it| it.position.0 == cell && it.offset == offset);
            let cheapest = matching.map(|it| (it.position, it.distance)).into_grouping_map().min();
            reached = cheapest.into_iter().collect();
        }
        let arrives = reached.iter().any(|&(at, cost)| self.is_goal(at) && cost == distance);
        assert!(arrives, "{path:?} in {self:?}");
    }

    fn check_regions(&self, regions: &Regions<N>) {
        let mut joined: BTreeMap<[usize; N], Vec<_>> = BTreeMap::new();
        let free = self.settings.without_costs();
        for &from in &self.open {
            for arrival in free.moves(&self.open, (from, 0), 0) {
                joined.entry(from).or_default().push((arrival.position.0, 0));
                joined.entry(arrival.position.0).or_default().push((from, 0));
            }
        }
        let (mut numbers, mut sizes) = (BTreeMap::new(), Vec::new());
        for &first in &self.open {
            if !numbers.contains_key(&first) {
                let region =
                    naive::costs([first], |at| joined.get(&at).cloned().unwrap_or_default());
                numbers.extend(region.keys().map(|&cell| (cell, sizes.len())));
                sizes.push(region.len());
            }
        }
        assert_eq!((regions.count(), regions.sizes()), (sizes.len(), &sizes[..]), "{self:?}");
        for cell in naive::cells(self.settings.size) {
            assert_eq!(regions.of(cell), numbers.get(&cell).copied(), "{self:?}");
        }
    }
}
