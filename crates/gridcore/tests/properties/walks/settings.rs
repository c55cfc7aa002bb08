//! A random choice of every setting of a walk, and a naive model of what it means.

use fastrand::Rng;
use gridcore::{moves, Step};

use crate::naive::{self, Cells};

/// A cell and a state.
pub type Position<const N: usize> = ([usize; N], usize);

#[derive(Clone, Copy, Debug)]
pub enum Slide {
    No,
    Between(usize, usize),
    UntilBlocked,
}

/// What a cost or a change of state depends on.
#[derive(Clone, Copy, Debug)]
pub enum Closure {
    Unset,
    ByCell,
    ByStep,
}

/// The closures are scrambles of all that they can see, so a wrong field changes the answer.
#[derive(Clone, Debug)]
pub struct Settings<const N: usize> {
    pub size: [usize; N],
    pub offsets: Vec<[isize; N]>,
    pub wraps: bool,
    pub slide: Slide,
    pub has_rule: bool,
    pub cost: Closure,
    pub change: Closure,
    pub states: usize,
    /// The costs to choose from.
    prices: Vec<usize>,
    /// Each cell shuts at a distance below this, if there is one.
    deadline: Option<usize>,
    salt: usize,
}

/// A step as the model sees it.
#[derive(Clone, Copy)]
pub struct Seen<const N: usize> {
    from: [usize; N],
    to: [usize; N],
    offset: [isize; N],
    way: usize,
    distance: usize,
    state: usize,
    slid: usize,
}

impl<const N: usize> From<Step<N>> for Seen<N> {
    fn from(Step { from, to, offset, way, distance, state, slid, .. }: Step<N>) -> Self {
        Seen { from, to, offset, way, distance, state, slid }
    }
}

/// Where a move ends, and the distance there.
pub struct Arrival<const N: usize> {
    pub position: Position<N>,
    pub distance: usize,
    pub offset: [isize; N],
}

impl<const N: usize> Settings<N> {
    pub fn random(rng: &mut Rng, size: [usize; N]) -> Self {
        let reach = rng.choice([1, 2, 3, 9, 70]).unwrap();
        let any = |rng: &mut Rng| [0; N].map(|_| rng.isize(-reach..=reach) * rng.isize(0..2));
        let offsets = match rng.usize(..5) {
            0 | 1 => moves::faces().collect(),
            2 => naive::offsets(2),
            3 => (0..rng.usize(..9)).map(|_| any(rng)).collect(),
            _ => moves::faces().chain([any(rng), any(rng), [isize::MIN; N]]).collect(),
        };
        let slide = match rng.usize(..8) {
            0 => Slide::Between(1, rng.choice([2, 3, 5, usize::MAX]).unwrap()),
            1 => Slide::Between(rng.usize(..4), rng.usize(..6)),
            2 => Slide::UntilBlocked,
            _ => Slide::No,
        };
        let prices: [&[usize]; 5] =
            [&[0, 1], &[1, 2, 5, 9], &[0, 3, 255, 256, 257], &[1, 900, 1_000_000_000], &[1 << 32]];
        let prices = rng.choice(prices).unwrap().to_vec();
        let mut closure = || {
            rng.choice([Closure::Unset, Closure::Unset, Closure::ByCell, Closure::ByStep]).unwrap()
        };
        let (cost, change) = (closure(), closure());
        Settings {
            size,
            offsets,
            wraps: rng.usize(..4) == 0,
            slide,
            has_rule: rng.usize(..3) == 0,
            cost,
            change,
            states: if let Closure::Unset = change { 1 } else { rng.usize(1..6) },
            deadline: rng.bool().then(|| 20 * prices[prices.len() - 1]),
            prices,
            salt: rng.usize(..),
        }
    }

    pub fn allows(&self, step: Seen<N>) -> bool {
        let is_in_time = |deadline| step.distance <= self.scramble(step.to) % deadline;
        self.scramble_step(step, 1) % 6 != 0 && self.deadline.map_or(true, is_in_time)
    }

    pub fn state_on(&self, cell: [usize; N], state: usize) -> Option<usize> {
        self.some_state(self.scramble(cell.into_iter().chain([state])))
    }

    pub fn state_after(&self, step: Seen<N>) -> Option<usize> {
        self.some_state(self.scramble_step(step, 2))
    }

    pub fn cell_cost(&self, cell: [usize; N]) -> usize {
        self.prices[self.scramble(cell) % self.prices.len()]
    }

    /// Steps get dearer with time, which never makes it pay to be late.
    pub fn step_cost(&self, step: Seen<N>) -> usize {
        self.prices[self.scramble_step(step, 3) % self.prices.len()]
            + usize::from(step.distance > 7)
    }

    /// Every move from a position that was reached at `distance`.
    pub fn moves(&self, open: &Cells<N>, start: Position<N>, distance: usize) -> Vec<Arrival<N>> {
        let mut arrivals = Vec::new();
        for (way, &offset) in self.offsets.iter().enumerate() {
            let most = match self.slide {
                Slide::No => 1,
                Slide::Between(_, most) => most,
                Slide::UntilBlocked => usize::MAX,
            };
            // The slide, a step at a time, for as long as it can go.
            let mut line: Vec<Arrival<N>> = Vec::new();
            let is_back =
                |line: &[Arrival<N>]| line.last().is_some_and(|it| it.position.0 == start.0);
            while line.len() < most && !is_back(&line) {
                let last = line.last().map(|last| (last.position, last.distance));
                let ((from, state), so_far) = last.unwrap_or((start, distance));
                let distance = if let Closure::Unset = self.cost { distance } else { so_far };
                let Some(to) = self.moved(from, offset).filter(|to| open.contains(to)) else {
                    break;
                };
                let step = Seen { from, to, offset, way, distance, state, slid: line.len() };
                let state = match self.change {
                    Closure::Unset => Some(0),
                    Closure::ByCell => self.state_on(to, state),
                    Closure::ByStep => self.state_after(step),
                };
                let Some(state) = state.filter(|_| !self.has_rule || self.allows(step)) else {
                    break;
                };
                let cost = match self.cost {
                    Closure::Unset => 1,
                    Closure::ByCell => self.cell_cost(to),
                    Closure::ByStep => self.step_cost(step),
                };
                line.push(Arrival { position: (to, state), distance: distance + cost, offset });
            }
            match self.slide {
                Slide::No => arrivals.extend(line),
                Slide::Between(fewest, _) => {
                    arrivals.extend(line.into_iter().skip(fewest.max(1) - 1))
                }
                Slide::UntilBlocked if is_back(&line) => {}
                Slide::UntilBlocked => arrivals.extend(line.pop()),
            }
        }
        arrivals
    }

    /// Makes the rules blind to the distance. With a deadline, a later slide on ice stops sooner,
    /// so it can pay to be late, which a walk does not promise to find.
    pub fn without_deadline(self) -> Self {
        Settings { deadline: None, ..self }
    }

    /// The same with every step free, as regions see it.
    pub fn without_costs(&self) -> Self {
        Settings { cost: Closure::ByCell, prices: vec![0], ..self.clone() }
    }

    fn moved(&self, from: [usize; N], offset: [isize; N]) -> Option<[usize; N]> {
        let mut to = from;
        for axis in 0..N {
            let (place, side) =
                (from[axis] as i128 + offset[axis] as i128, self.size[axis] as i128);
            to[axis] =
                usize::try_from(if self.wraps { place.rem_euclid(side) } else { place }).ok()?;
        }
        Some(to)
    }

    fn some_state(&self, choice: usize) -> Option<usize> {
        (choice % 11 != 0).then_some(choice / 11 % self.states)
    }

    fn scramble_step(&self, step: Seen<N>, purpose: usize) -> usize {
        let cells = step.from.into_iter().chain(step.to).chain(step.offset.map(|by| by as usize));
        self.scramble(cells.chain([step.way, step.state, step.slid, purpose]))
    }

    fn scramble(&self, numbers: impl IntoIterator<Item = usize>) -> usize {
        let mix = |hash: usize, number| Rng::with_seed((hash ^ number) as u64).usize(..);
        numbers.into_iter().fold(self.salt, mix)
    }
}
