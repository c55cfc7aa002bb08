//! `Walk`: its questions under mixes of settings, against the model in `settings`.
//!
//! Each mix is a type, and compiles a search of its own. So in place of all the hundreds, those
//! below hold every pair of settings, and each mix for which the search takes a path of its own.

mod answers;
mod large;
mod limits;
mod settings;
mod time;
mod trial;

use std::collections::BTreeSet;
use std::panic::{catch_unwind, AssertUnwindSafe};

use gridcore::{Grid, Rules, Table, Walk};
use itertools::{assert_equal, Itertools};

use self::answers::{Units, MODULUS};
use self::settings::{Length, Setting, Settings};
use self::trial::Trial;
use crate::naive::{self, Cells};
use crate::random::{self, for_seeds};

const SEEDS: u64 = 150;

/// Gives a walk one setting, with the closure of `$model`.
#[rustfmt::skip]
macro_rules! set {
    ($walk:ident, $model:ident, Wrap) => { $walk.wrap_around() };
    ($walk:ident, $model:ident, Slide) => {
        match $model.length {
            Length::Between(fewest, most) => $walk.slide(fewest..=most),
            Length::UntilBlocked => $walk.slide_until_blocked(),
        }
    };
    ($walk:ident, $model:ident, Jumps) => { $walk.add_jumps(|at, state| $model.jumps(at, state)) };
    ($walk:ident, $model:ident, Join) => { $walk.join(|cell| $model.group(cell)) };
    ($walk:ident, $model:ident, JoinCosting) => {
        $walk.join_costing(|cell| $model.group(cell), $model.join_cost())
    };
    ($walk:ident, $model:ident, Portals) => { $walk.portals($model.portals()) };
    ($walk:ident, $model:ident, Hexagons) => { $walk.hexagons($model.shifted) };
    ($walk:ident, $model:ident, ClosesAt) => { $walk.closes_at(|cell| $model.closing(cell)) };
    ($walk:ident, $model:ident, Starts) => { $walk.start_cost(|cell| $model.start_cost(cell)) };
    ($walk:ident, $model:ident, SignedCost) => {
        $walk.cost(|step| $model.step_cost(step.into()) as i64)
    };
    ($walk:ident, $model:ident, SignedCostByCell) => {
        $walk.cost_by_cell(|at| $model.cell_cost(at) as i64)
    };
    ($walk:ident, $model:ident, Allow) => { $walk.allow(|step| $model.allows(step.into())) };
    ($walk:ident, $model:ident, Cost) => { $walk.cost(|step| $model.step_cost(step.into())) };
    ($walk:ident, $model:ident, CostByCell) => { $walk.cost_by_cell(|at| $model.cell_cost(at)) };
    ($walk:ident, $model:ident, RealCost) => {
        $walk.real_cost(|step| f64::from_units($model.step_cost(step.into())))
    };
    ($walk:ident, $model:ident, WorstCost) => {
        $walk.worst_cost(|step| $model.step_cost(step.into()))
    };
    ($walk:ident, $model:ident, States) => {
        $walk.states($model.states, |step| $model.state_after(step.into()))
    };
    ($walk:ident, $model:ident, StatesByCell) => {
        $walk.states_by_cell($model.states, |cell, state| $model.state_on(cell, state))
    };
    ($walk:ident, $model:ident, Timed) => {
        $walk.timed($model.states, |cell, time| $model.is_clear(cell, time))
    };
}

/// Asks one group of questions. Not every walk has them all, and no public trait says which does.
macro_rules! ask {
    ($walk:ident, $trial:ident, ties) => {
        let count = || $walk.count_routes(&$trial.sources, &$trial.goals, MODULUS);
        $trial.check_ties(
            catch_unwind(AssertUnwindSafe(count)),
            $walk.best_routes(&$trial.sources, &$trial.goals),
            $walk.nearest(&$trial.sources),
            $walk.territories(&$trial.sources),
        )
    };
    ($walk:ident, $trial:ident, regions) => {
        $trial.check_regions($walk.regions())
    };
    ($walk:ident, $trial:ident, arrows) => {
        let arrows = $walk.arrows(&$trial.goals);
        $trial.check_arrows(&|cell| arrows.get(cell))
    };
    ($walk:ident, $trial:ident, escape) => {
        $trial.check_escape($walk.escape(&$trial.sources, &$trial.goals, &$trial.chasers))
    };
    ($walk:ident, $trial:ident, estimate) => {
        let estimates = $trial.estimates();
        let guided = $walk.estimate(|cell| Units::from_units(estimates(cell)));
        $trial.check_distance(guided.distance(&$trial.sources, &$trial.goals));
        $trial.check_route(guided.route(&$trial.sources, &$trial.goals))
    };
    ($walk:ident, $trial:ident, $questions:ident) => {
        $questions(&$walk, &$trial)
    };
}

/// A test for each line: its name, its dimensions, its settings and its groups of questions.
macro_rules! mixes {
    ($($name:ident $dimensions:literal [$($setting:ident)*] $($questions:ident)*;)*) => {$(
        #[test]
        fn $name() {
            for_seeds(SEEDS, |rng| {
                let trial = Trial::<$dimensions>::random(rng, &[$(Setting::$setting),*]);
                let model = &trial.settings;
                let mut walk = trial.grid.walk();
                if !model.has(Setting::Hexagons) {
                    walk = walk.moves(model.offsets.clone());
                }
                $(let walk = set!(walk, model, $setting);)*
                $(ask!(walk, trial, $questions);)*
            });
        }
    )*};
}

mixes! {
    only_moves          2 []                                 tiles all route ties regions escape arrows estimate;
    only_moves_in_3d    3 []                                 tiles all route ties regions arrows;
    rule                2 [Allow]                            distances regions escape arrows;
    cost                2 [Cost]                             all route ties arrows estimate;
    cost_by_cell        2 [CostByCell]                       distances route ties arrows;
    real_cost           2 [RealCost]                         all arrows estimate;
    worst_cost          2 [Allow WorstCost]                  distances route regions arrows;
    states              2 [States]                           distances route;
    states_by_cell      2 [StatesByCell]                     all route ties;
    states_and_rule     2 [Allow StatesByCell]               distances;
    timed               2 [CostByCell Timed]                 distances route;
    states_and_cost     3 [Allow Cost StatesByCell]          all route ties;

    wrap                2 [Wrap]                             distances route regions;
    wrap_and_cost       3 [Wrap CostByCell States]           distances route;
    slide               2 [Slide]                            distances route ties regions escape;
    slide_and_wrap      3 [Wrap Slide]                       distances route regions;
    slide_and_rule      2 [Slide Wrap Allow]                 distances regions;
    slide_and_time      2 [Slide Timed]                      distances estimate;
    slide_and_cost      2 [Slide Jumps CostByCell StatesByCell] distances;
    slide_and_estimate  3 [Slide Allow CostByCell StatesByCell] estimate;

    jumps               2 [Jumps Portals Join]               distances route ties regions escape;
    jumps_and_cost      2 [Jumps Portals Allow CostByCell]   distances regions ties;
    portals_then_jumps  2 [Portals Jumps Cost]               distances route;
    joins_of_both_kinds 2 [Starts JoinCosting Join]          distances route;
    jumps_and_states    2 [Jumps Join StatesByCell]          distances route;
    jumps_and_real_cost 3 [Wrap Jumps Allow RealCost States] distances;
    join_and_cost       2 [Join SignedCostByCell ClosesAt]   distances route;
    join_at_a_cost      2 [Cost JoinCosting StatesByCell]    distances route;
    join_at_a_cost_alone 2 [JoinCosting ClosesAt]            distances route;
    hexagons            2 [Hexagons]                         distances route ties regions escape;
    hexagons_and_more   2 [Hexagons Portals Allow SignedCost States ClosesAt] distances route;

    signed_cost         2 [SignedCost]                       distances ties;
    signed_cost_by_cell 2 [SignedCostByCell]                 distances route;
    signed_cost_and_rule 2 [Allow SignedCostByCell]          distances arrows;
    closing             2 [ClosesAt]                         distances route ties;
    closing_and_more    2 [ClosesAt Wrap CostByCell Timed]   distances ties;
    starts              2 [Starts]                           all route ties;
    starts_and_cost     2 [CostByCell Starts ClosesAt]       distances route ties;
    starts_and_worst_cost 2 [WorstCost Starts]               distances;
    starts_and_estimate 2 [Cost Starts States]               distances estimate;
    states_and_estimate 2 [Allow RealCost States]            estimate;

    all_with_cost       2 [Wrap Slide Jumps Portals Allow Cost States]         distances route ties;
    all_with_real_cost  2 [Wrap Slide Jumps Allow RealCost Timed]              distances;
    all_with_worst_cost 2 [Wrap Slide Jumps WorstCost StatesByCell]            distances;
    all_with_join       2 [Wrap Slide Jumps Join CostByCell Timed]             distances;
    cost_and_time       2 [Cost Timed]                       distances;
    real_cost_by_state  2 [RealCost StatesByCell]            distances;
    worst_cost_by_state 2 [WorstCost States]                 distances;
    worst_cost_in_time  2 [WorstCost Timed]                  distances;
}

/// Where the type shows that only the moves are set, these questions have an engine of their own.
fn tiles<const N: usize>(walk: &Walk<N>, trial: &Trial<N>) {
    let Trial { sources, goals, .. } = trial;
    trial.check_distance(walk.distance(sources, goals));
    trial.check_flood(walk.flood(sources));
    trial.check_layers(walk.layers(sources).collect(), walk.farthest(sources));
}

fn distances<const N: usize>(walk: &Walk<N, impl Rules<N>, impl Units>, trial: &Trial<N>) {
    let Trial { sources, goals, .. } = trial;
    trial.check_distances(walk.distances(sources), walk.distances_by_state(sources));
    trial.check_distance(walk.distance(sources, goals));
}

/// The distances, and every other question that runs the same search.
fn all<const N: usize>(walk: &Walk<N, impl Rules<N>, impl Units>, trial: &Trial<N>) {
    distances(walk, trial);
    let (sources, is_goal) = (&trial.sources, |cell, state| trial.is_goal((cell, state)));
    trial.check_distance(walk.distance_until(sources, is_goal));
    trial.check_route(walk.route_until(sources, is_goal));
    trial.check_flood(walk.flood(sources));
    trial.check_layers(walk.layers(sources).collect(), walk.farthest(sources));
}

fn route<const N: usize>(walk: &Walk<N, impl Rules<N>, impl Units>, trial: &Trial<N>) {
    trial.check_route(walk.route(&trial.sources, &trial.goals));
}

#[test]
fn a_hexagon_lists_its_six_moves() {
    for_seeds(20, |rng| {
        let model = Settings::random(rng, &[Setting::Hexagons], [2, 2], Cells::new(), &[[0, 0]]);
        for cell in naive::cells([4, 4]) {
            assert_equal(
                model.shifted.moves_from(cell),
                (0..6).map(|way| model.hexagon(cell, way)),
            );
        }
    });
}

/// The rule of a mix allows so much that a lost link seldom parts a region.
#[test]
fn regions_hang_together_by_single_links() {
    for_seeds(100, |rng| {
        let (size, offsets) = (random::size::<2>(rng), naive::offsets(rng.usize(1..=2)));
        let all: Cells<2> = naive::cells(size).collect();
        let around = |from| naive::around(&all, from, &offsets).into_iter();
        let steps = naive::cells(size).flat_map(|from| around(from).map(move |to| (from, to)));
        let links: BTreeSet<_> = steps.filter(|_| rng.usize(..offsets.len()) == 0).collect();
        let linked = |from| {
            let is_linked = |&to: &_| links.contains(&(from, to)) || links.contains(&(to, from));
            around(from).filter(is_linked).map(|to| (to, 0)).collect()
        };
        let field = Grid::full(size);
        let walk = field.walk().moves(offsets.clone());
        let regions = walk.allow(|step| links.contains(&(step.from, step.to))).regions().cells();
        assert_equal(regions.concat().iter().sorted(), &all);
        for region in regions {
            assert_equal(naive::costs([region[0]], linked).into_keys(), region);
        }
    });
}

#[test]
fn a_region_has_as_many_sides_as_corners() {
    for_seeds(200, |rng| {
        let size = random::size::<2>(rng);
        let crop = Table::from_fn(size, |_| rng.usize(..3) == 0);
        let offsets = naive::offsets(rng.usize(1..=2));
        let field = Grid::from_fn(size, |_| rng.usize(..8) > 0);
        let walk = field.walk().moves(offsets).allow(|step| crop[step.from] == crop[step.to]);
        let corners = |cells: Vec<[usize; 2]>| -> usize {
            // Each cell is noted at its four corners, by the diagonal on which it lies there.
            let notes = cells.into_iter().cartesian_product([[0, 0], [0, 1], [1, 0], [1, 1]]);
            let notes = notes.map(|(at, by)| ([at[0] + by[0], at[1] + by[1]], by[0] == by[1]));
            let count = |diagonals: Vec<bool>| match diagonals[..] {
                [one, other] if one == other => 2,
                _ => diagonals.len() % 2,
            };
            notes.into_group_map().into_values().map(count).sum()
        };
        let plots = walk.regions();
        assert_eq!(plots.sides(), plots.cells().into_iter().map(corners).collect_vec());
    });
}
