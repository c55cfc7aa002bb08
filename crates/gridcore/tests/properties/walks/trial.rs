//! A random grid with settings and ends, and the model's least cost of each position in it.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridcore::{Grid, Place};
use itertools::Itertools;

use super::settings::{Position, Setting, Settings};
use crate::naive;
use crate::random;

/// A goal that may or may not name a state.
#[derive(Clone, Copy, Debug)]
pub struct Goal<const N: usize>([usize; N], Option<usize>);

impl<const N: usize> Place<N> for Goal<N> {
    fn cell(self) -> [usize; N] {
        self.0
    }

    fn state(self) -> Option<usize> {
        self.1
    }
}

pub type Costs<const N: usize> = BTreeMap<Position<N>, usize>;

pub struct Trial<const N: usize> {
    pub grid: Grid<N>,
    /// All the cells, or in a vast grid those of the patch that has any open.
    pub cells: Vec<[usize; N]>,
    pub settings: Settings<N>,
    pub sources: Vec<Position<N>>,
    pub goals: Vec<Goal<N>>,
    pub chasers: Vec<Position<N>>,
    pub costs: Costs<N>,
}

impl<const N: usize> Trial<N> {
    pub fn random(rng: &mut Rng, mix: &[Setting]) -> Self {
        // Mostly small, to try many. The rest span several tiles and words.
        let patch = match rng.usize(..20) {
            0 => random::size::<N>(rng),
            _ => [0; N].map(|_| rng.usize(1..if N == 2 { 11 } else { 5 })),
        };
        // A short search of a vast grid leaves its arrays to the next, which must find them clear.
        let is_vast = rng.usize(..16) == 0;
        let size = patch.map(|side| side + usize::from(is_vast) * [1000, 100][N - 2]);
        let corner = size.map(|side| rng.choice([0, side / 2, side - 1]).unwrap());
        let corner = if is_vast { corner } else { [0; N] };
        let placed = |cell: [usize; N]| std::array::from_fn(|i| (corner[i] + cell[i]) % size[i]);
        let cells = naive::cells(patch).map(placed).collect_vec();
        let open: BTreeSet<_> = random::case(rng, patch).open.into_iter().map(placed).collect();

        let grid = Grid::from_cells(size, open.iter().copied());
        let settings = Settings::random(rng, mix, size, open, &cells);
        let [sources, goals, chasers] = [(); 3].map(|()| {
            let mut ends = random::cells(rng, patch).into_iter().map(placed).collect_vec();
            ends.extend(rng.choice(&settings.open));
            ends.into_iter().map(|cell| (cell, rng.usize(..settings.states))).collect_vec()
        });
        let goals = goals.iter().map(|end| Goal(end.0, rng.bool().then_some(end.1))).collect();
        let costs = costs_from(&settings, &sources);
        Trial { grid, cells, settings, sources, goals, chasers, costs }
    }

    pub fn is_vast(&self) -> bool {
        self.cells.len() < self.grid.size().iter().product()
    }

    pub fn is_goal(&self, (cell, state): Position<N>) -> bool {
        self.goals.iter().any(|goal| goal.0 == cell && goal.1.map_or(true, |it| it == state))
    }

    /// The least of `costs` on any goal.
    pub fn nearest_goal(&self, costs: &Costs<N>) -> Option<usize> {
        costs.iter().filter(|(&at, _)| self.is_goal(at)).map(|(_, &cost)| cost).min()
    }

    /// An estimate for each cell that falls by no more than a step costs.
    pub fn estimates(&self) -> impl Fn([usize; N]) -> usize {
        let steps = self.settings.open.iter().flat_map(|&from| {
            self.settings.cheapest_steps(from).into_iter().map(move |(to, cost)| (to, (from, cost)))
        });
        let into = steps.into_group_map();
        let goals = self.goals.iter().map(|goal| goal.0);
        let rest = naive::costs(goals, |to| into.get(&to).cloned().unwrap_or_default());
        let most = rest.values().copied().max().unwrap_or(0);
        move |cell| rest.get(&cell).copied().unwrap_or(most)
    }
}

/// Tells what a failed test was looking at.
impl<const N: usize> Drop for Trial<N> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Trial { settings, sources, goals, chasers, .. } = self;
            eprintln!("{settings:?}\nfrom {sources:?} to {goals:?}, chased from {chasers:?}");
        }
    }
}

/// The least cost of each position, by lowering costs until none changes.
pub fn costs_from<const N: usize>(settings: &Settings<N>, sources: &[Position<N>]) -> Costs<N> {
    costs_within(settings, sources, &|_, _| true)
}

/// The same over the positions that pass `test` at their distances.
pub fn costs_within<const N: usize>(
    settings: &Settings<N>,
    sources: &[Position<N>],
    test: &dyn Fn(Position<N>, usize) -> bool,
) -> Costs<N> {
    let sources = sources.iter().filter(|&&at| settings.open.contains(&at.0) && test(at, 0));
    let starts = sources.map(|&at| (at, settings.start_cost(at.0)));
    naive::timed_costs(
        starts.filter(|&(at, time)| settings.is_open_at(at.0, time)),
        |from, distance| {
            let arrivals = settings.moves(from, distance).into_iter();
            arrivals.map(|it| (it.position, it.distance)).filter(|it| test(it.0, it.1)).collect()
        },
    )
}

/// The least cost of each cell, over its states.
pub fn by_cell<const N: usize>(costs: &Costs<N>) -> BTreeMap<[usize; N], usize> {
    costs.iter().sorted_by_key(|it| !it.1).map(|(&(cell, _), &cost)| (cell, cost)).collect()
}
