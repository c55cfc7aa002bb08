//! `closes_at` and `wait_until`, against a search over every cell, state and moment.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridcore::{moves, Grid, Rules, Step, Table, Walk};

use crate::naive::{self, Cells};
use crate::random::{self, for_seeds};

const STATES: usize = 2;
/// Each light is green at some moments before this, and from then on always or never.
const LAST_CHANGE: usize = 40;

type Cell = [usize; 2];

struct Town {
    grid: Grid<2>,
    open: Cells<2>,
    offsets: Vec<[isize; 2]>,
    closing: Table<Option<usize>, 2>,
    /// By cell and way, a bit for each moment at which the step may start.
    green: Table<Vec<u64>, 2>,
    toll: Table<usize, 2>,
    /// The cells that flip the state.
    switches: Table<bool, 2>,
    sources: Vec<Cell>,
}

impl Town {
    fn random(rng: &mut Rng, dearest: usize, has_switches: bool, closes: bool) -> Self {
        let size = [rng.usize(1..6), rng.usize(1..6)];
        let open: Cells<2> = naive::cells(size).filter(|_| rng.usize(..6) > 0).collect();
        let offsets = [naive::offsets(rng.usize(1..=2)), vec![[0, 0]; rng.usize(..2)]].concat();
        let light = |rng: &mut Rng| match rng.usize(..3) {
            0 => u64::MAX,
            1 => u64::MAX << rng.usize(..LAST_CHANGE),
            _ => rng.u64(..) & rng.u64(..) & rng.u64(..),
        };
        Town {
            grid: Grid::from_cells(size, open.iter().copied()),
            closing: Table::from_fn(size, |_| (closes && rng.bool()).then(|| rng.usize(..30))),
            green: Table::from_fn(size, |_| offsets.iter().map(|_| light(rng)).collect()),
            toll: Table::from_fn(size, |_| if dearest == 1 { 1 } else { rng.usize(..=dearest) }),
            switches: Table::from_fn(size, |_| has_switches && rng.usize(..4) == 0),
            sources: random::cells(rng, size),
            open,
            offsets,
        }
    }

    fn is_green(&self, from: Cell, way: usize, time: usize) -> bool {
        self.green[from][way] >> time.min(LAST_CHANGE) & 1 == 1
    }

    /// Where a step may start at once, this gives a time before `now`, which means the same.
    fn next_green(&self, step: Step<2>, now: usize) -> usize {
        let next = (now..=now + LAST_CHANGE).find(|&time| self.is_green(step.from, step.way, time));
        next.map_or(usize::MAX, |time| if time == now { now / 2 } else { time })
    }

    /// The first moment at which one can be on each cell in each state.
    fn first_moments(&self) -> BTreeMap<(Cell, usize), usize> {
        let horizon = LAST_CHANGE + STATES * self.toll.values().sum::<usize>();
        let may_be = |cell: Cell, time| {
            let is_open = self.open.contains(&cell) && time <= horizon;
            is_open && self.closing[cell].map_or(true, |closing| time < closing)
        };
        let mut stack: Vec<_> = self.sources.iter().map(|&cell| (0, cell, 0)).collect();
        let mut possible = BTreeSet::new();
        while let Some((time, cell, state)) = stack.pop() {
            if may_be(cell, time) && possible.insert((time, cell, state)) {
                stack.push((time + 1, cell, state));
                for way in (0..self.offsets.len()).filter(|&way| self.is_green(cell, way, time)) {
                    for to in naive::around(&self.open, cell, &self.offsets[way..=way]) {
                        stack.push((time + self.toll[to], to, state ^ self.switches[to] as usize));
                    }
                }
            }
        }
        possible.into_iter().rev().map(|(time, cell, state)| ((cell, state), time)).collect()
    }

    fn check(&self, walk: &Walk<2, impl Rules<2>>) {
        let (expected, by_state) = (self.first_moments(), walk.distances_by_state(&self.sources));
        for (state, distances) in by_state.iter().enumerate() {
            for cell in naive::cells(self.grid.size()) {
                let expected = expected.get(&(cell, state)).copied();
                assert_eq!(distances.get(cell), expected, "{cell:?} in {state}");
                let route = walk.route(&self.sources, (cell, state));
                assert_eq!(route.map(|route| route.distance), expected, "{cell:?} in {state}");
            }
        }
    }
}

#[test]
fn waiting_alone_matches_the_oracle() {
    for_seeds(200, |rng| {
        let town = Town::random(rng, 1, false, false);
        let walk = town.grid.walk().moves(town.offsets.clone());
        town.check(&walk.wait_until(|step, now| town.next_green(step, now)));
    });
}

#[test]
fn waiting_on_cells_that_close_matches_the_oracle() {
    for_seeds(200, |rng| {
        let town = Town::random(rng, 1, false, true);
        let walk = town.grid.walk().moves(town.offsets.clone()).closes_at(|at| town.closing[at]);
        town.check(&walk.wait_until(|step, now| town.next_green(step, now)));
    });
}

#[test]
fn waiting_with_costs_and_states_matches_the_oracle() {
    for_seeds(200, |rng| {
        let town = Town::random(rng, 3, true, true);
        let walk = (town.grid.walk().moves(town.offsets.clone()))
            .wait_until(|step, now| town.next_green(step, now))
            .cost_by_cell(|cell| town.toll[cell])
            .closes_at(|cell| town.closing[cell])
            .states_by_cell(STATES, |cell, state| Some(state ^ town.switches[cell] as usize));
        town.check(&walk);
    });
}

#[test]
fn a_door_may_open_at_any_time() {
    let hall = Grid::full([1, 3]);
    for opening in [0, 1, 2_000_000, usize::MAX - 3] {
        let walk = hall.walk().moves([moves::RIGHT]).wait_until(|_, _| opening);
        assert_eq!(walk.distance([0, 0], [0, 2]), Some(opening + 2));
    }
}
