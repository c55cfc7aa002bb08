//! A random choice of a walk's closures, and a naive model of what each setting means.

use fastrand::Rng;
use gridcore::{Shifted, Step};

use crate::naive::{self, Cells};

/// A cell and a state.
pub type Position<const N: usize> = ([usize; N], usize);

/// The model counts real costs in these parts of 1, whose sums are exact.
pub const PARTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Wrap,
    /// Either kind of slide.
    Slide,
    Hexagons,
    Jumps,
    Portals,
    Join,
    JoinCosting,
    Allow,
    ClosesAt,
    Starts,
    /// A cost of a signed type, for which every step is priced.
    SignedCost,
    SignedCostByCell,
    Cost,
    CostByCell,
    RealCost,
    WorstCost,
    States,
    StatesByCell,
    Timed,
}

/// How many steps make a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Between(usize, usize),
    UntilBlocked,
}

/// The closures are scrambles of all that they can see, so a wrong field changes the answer.
#[derive(Clone, Debug)]
pub struct Settings<const N: usize> {
    pub size: [usize; N],
    pub open: Cells<N>,
    pub offsets: Vec<[isize; N]>,
    pub length: Length,
    pub states: usize,
    mix: Vec<Setting>,
    /// The costs to choose from.
    prices: &'static [usize],
    pub shifted: Shifted,
    /// The cells to jump to. Some are walls, and one lies outside.
    targets: Vec<[usize; N]>,
    salt: usize,
}

/// A step as the model sees it.
#[derive(Clone, Copy)]
pub struct Seen<const N: usize> {
    from: [usize; N],
    to: [usize; N],
    offset: [isize; N],
    way: usize,
    state: usize,
    slid: usize,
}

impl<const N: usize> From<Step<N>> for Seen<N> {
    fn from(Step { from, to, offset, way, state, slid, .. }: Step<N>) -> Self {
        Seen { from, to, offset, way, state, slid }
    }
}

/// Where a move ends, and the distance there.
#[derive(Clone, Copy)]
pub struct Arrival<const N: usize> {
    pub position: Position<N>,
    pub distance: usize,
    pub offset: [isize; N],
}

impl<const N: usize> Settings<N> {
    /// The open cells lie among `cells`.
    pub fn random(
        rng: &mut Rng,
        mix: &[Setting],
        size: [usize; N],
        open: Cells<N>,
        cells: &[[usize; N]],
    ) -> Self {
        let length = match rng.usize(..3) {
            _ if !mix.contains(&Setting::Slide) => Length::Between(1, 1),
            0 => Length::Between(1, rng.choice([2, 3, 5, usize::MAX]).unwrap()),
            1 => Length::Between(rng.usize(..4), rng.usize(..6)),
            _ => Length::UntilBlocked,
        };
        // Around 128, a queue and a table of the best offers change their ways.
        let prices: [&[usize]; 7] = [
            &[0, 1],
            &[1, 2],
            &[1, 2, 5, 9],
            &[0, 3, 126, 127, 128, 129],
            &[1, 63, 64, 127, 128, 255, 256],
            &[1, 900, 1_000_000_000],
            &[u32::MAX as usize - 1, 1, 1 << 40],
        ];
        let prices = rng.choice(prices).unwrap();
        let carried = [Setting::States, Setting::StatesByCell, Setting::Timed];
        let has_states = carried.iter().any(|it| mix.contains(it));
        let shifts =
            [Shifted::OddRows, Shifted::EvenRows, Shifted::OddColumns, Shifted::EvenColumns];
        Settings {
            size,
            open,
            offsets: if mix.contains(&Setting::Hexagons) {
                vec![[0; N]; 6]
            } else {
                random_offsets(rng)
            },
            length,
            states: if has_states { rng.usize(1..6) } else { 1 },
            mix: mix.to_vec(),
            prices,
            shifted: rng.choice(shifts).unwrap(),
            targets: (0..9).map(|_| *rng.choice(cells).unwrap()).chain([size]).collect(),
            salt: rng.usize(..),
        }
    }

    pub fn allows(&self, step: Seen<N>) -> bool {
        self.scramble_step(step, 1) % 6 != 0
    }

    pub fn closing(&self, cell: [usize; N]) -> Option<usize> {
        let latest = 1 + 20 * if self.is_priced() { self.prices[self.prices.len() - 1] } else { 1 };
        let choice = self.scramble(&[&cell, &[6]]);
        (self.has(Setting::ClosesAt) && choice % 3 > 0).then_some(choice / 3 % latest)
    }

    pub fn start_cost(&self, cell: [usize; N]) -> usize {
        let choice = self.scramble(&[&cell, &[7]]);
        usize::from(self.has(Setting::Starts))
            * (choice % 3)
            * self.prices[choice / 3 % self.prices.len()]
    }

    pub fn join_cost(&self) -> usize {
        self.prices[self.salt % self.prices.len()]
    }

    /// Some cells are in several pairs, and some are paired with themselves.
    pub fn portals(&self) -> Vec<[[usize; N]; 2]> {
        [[0, 1], [2, 3], [1, 4], [5, 5], [3, 2]]
            .map(|pair| pair.map(|at| self.targets[at]))
            .to_vec()
    }

    pub fn state_on(&self, cell: [usize; N], state: usize) -> Option<usize> {
        self.some_state(self.scramble(&[&cell, &[state]]))
    }

    pub fn state_after(&self, step: Seen<N>) -> Option<usize> {
        self.some_state(self.scramble_step(step, 2))
    }

    pub fn is_clear(&self, cell: [usize; N], time: usize) -> bool {
        self.scramble(&[&cell, &[time]]) % 4 != 0
    }

    pub fn cell_cost(&self, cell: [usize; N]) -> usize {
        self.prices[self.scramble(&[&cell]) % self.prices.len()]
    }

    pub fn step_cost(&self, step: Seen<N>) -> usize {
        self.prices[self.scramble_step(step, 3) % self.prices.len()]
    }

    pub fn jumps(&self, cell: [usize; N], state: usize) -> Vec<[usize; N]> {
        let choice = self.scramble(&[&cell, &[state, 4]]);
        let count = [0, 0, 0, 0, 1, 3][choice % 6];
        self.targets.iter().copied().cycle().skip(choice / 6 % 10).take(count).collect()
    }

    pub fn group(&self, cell: [usize; N]) -> Option<usize> {
        Some(self.scramble(&[&cell, &[5]]) % (5 + self.open.len() / 2)).filter(|&group| group < 3)
    }

    /// Every move from a position that was reached at `distance`.
    pub fn moves(&self, position: Position<N>, distance: usize) -> Vec<Arrival<N>> {
        let (start, (from, state)) = (Arrival { position, distance, offset: [0; N] }, position);
        let mut arrivals: Vec<_> =
            (0..self.offsets.len()).flat_map(|way| self.slides(start, way)).collect();
        let offset_to = |to: [usize; N]| std::array::from_fn(|i| to[i] as isize - from[i] as isize);
        let first_way = |setting| {
            let earlier = self.mix.iter().take_while(|&&it| it != setting).map(|it| match it {
                Setting::Jumps => 1_000_000_000,
                Setting::Portals => self.portals().len(),
                _ => 0,
            });
            self.offsets.len() + earlier.sum::<usize>()
        };
        if self.has(Setting::Jumps) {
            for (to, way) in self.jumps(from, state).into_iter().zip(first_way(Setting::Jumps)..) {
                arrivals.extend(self.step(start, to, offset_to(to), way, 0));
            }
        }
        if self.has(Setting::Portals) {
            for ([one, other], way) in self.portals().into_iter().zip(first_way(Setting::Portals)..)
            {
                if let Some(to) = (from == one).then_some(other).or((from == other).then_some(one))
                {
                    arrivals.extend(self.step(start, to, offset_to(to), way, 0));
                }
            }
        }
        if (self.has(Setting::Join) || self.has(Setting::JoinCosting)) && self.group(from).is_some()
        {
            for &to in
                self.open.iter().filter(|&&to| to != from && self.group(to) == self.group(from))
            {
                let end = self.step(start, to, offset_to(to), self.offsets.len(), 0);
                let paid = end.map(|end| Arrival { distance: distance + self.join_cost(), ..end });
                arrivals.extend(paid.filter(|_| self.has(Setting::JoinCosting)));
                arrivals.extend(end.filter(|_| self.has(Setting::Join)));
            }
        }
        arrivals.retain(|end| self.is_open_at(end.position.0, end.distance));
        arrivals
    }

    pub fn is_open_at(&self, cell: [usize; N], time: usize) -> bool {
        self.closing(cell).map_or(true, |closing| time < closing)
    }

    fn unshifted_cell(&self) -> [usize; N] {
        [usize::from(matches!(self.shifted, Shifted::EvenRows | Shifted::EvenColumns)); N]
    }

    /// The offset to the hexagon in one of six directions, found by where the centres lie.
    pub fn hexagon(&self, from: [usize; N], way: usize) -> [isize; N] {
        use Shifted::{EvenRows, OddColumns, OddRows};
        // A line is a row or a column, and places along it are counted in half cells.
        let (across, directions) = match self.shifted {
            OddRows | EvenRows => (0, [[-1, 1], [0, 2], [1, 1], [1, -1], [0, -2], [-1, -1]]),
            _ => (1, [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]]),
        };
        let shifts_odd = matches!(self.shifted, OddRows | OddColumns);
        let shift = |line: isize| isize::from((line.rem_euclid(2) == 1) == shifts_odd);
        let ([lines, halves], line) = (directions[way], from[across] as isize);
        let along = (halves + shift(line) - shift(line + lines)) / 2;
        std::array::from_fn(|axis| if axis == across { lines } else { along })
    }

    /// Each cell that a step from `from` may enter, with a cost that no such step is below.
    pub fn cheapest_steps(&self, from: [usize; N]) -> Vec<([usize; N], usize)> {
        let least = |to| match self.has(Setting::CostByCell) {
            true => self.cell_cost(to),
            false if self.is_priced() => *self.prices.iter().min().unwrap(),
            false => usize::from(!self.has(Setting::Slide)),
        };
        let listed = self.offsets.iter().filter_map(|&offset| self.moved(from, offset));
        let jumping = (0..self.states).filter(|_| self.has(Setting::Jumps));
        let ends = listed.chain(jumping.flat_map(|state| self.jumps(from, state)));
        ends.map(|to| (to, least(to))).collect()
    }

    /// The same with every step free, as regions see it.
    pub fn without_costs(&self) -> Self {
        let mut mix = self.mix.clone();
        mix.push(Setting::CostByCell);
        Settings { mix, prices: &[0], ..self.clone() }
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.mix.contains(&setting)
    }

    fn is_priced(&self) -> bool {
        use Setting::{Cost, CostByCell, RealCost, SignedCost, SignedCostByCell, WorstCost};
        [Cost, CostByCell, SignedCost, SignedCostByCell, RealCost, WorstCost]
            .into_iter()
            .any(|cost| self.has(cost))
    }

    /// The moves by one offset.
    fn slides(&self, start: Arrival<N>, way: usize) -> Vec<Arrival<N>> {
        let offset = match self.has(Setting::Hexagons) {
            true => self.hexagon(self.unshifted_cell(), way),
            false => self.offsets[way],
        };
        let length = if offset == [0; N] { Length::Between(1, 1) } else { self.length };
        let most = if let Length::Between(_, most) = length { most } else { usize::MAX };
        let (mut line, mut is_back) = (Vec::new(), false);
        while line.len() < most && !is_back {
            let last = *line.last().unwrap_or(&start);
            // A slide with no cost is at its first distance throughout.
            let last =
                if self.is_priced() { last } else { Arrival { distance: start.distance, ..last } };
            let to = match self.has(Setting::Hexagons) {
                true => self.moved(last.position.0, self.hexagon(last.position.0, way)),
                false => self.moved(last.position.0, offset),
            };
            let Some(end) = to.and_then(|to| self.step(last, to, offset, way, line.len())) else {
                break;
            };
            is_back = end.position.0 == start.position.0;
            line.push(end);
        }
        match length {
            Length::Between(fewest, _) => line.into_iter().skip(fewest.max(1) - 1).collect(),
            Length::UntilBlocked => line.pop().into_iter().filter(|_| !is_back).collect(),
        }
    }

    fn step(
        &self,
        Arrival { position: (from, state), distance: so_far, .. }: Arrival<N>,
        to: [usize; N],
        offset: [isize; N],
        way: usize,
        slid: usize,
    ) -> Option<Arrival<N>> {
        let step = Seen { from, to, offset, way, state, slid };
        if !self.open.contains(&to) || self.has(Setting::Allow) && !self.allows(step) {
            return None;
        }
        let (mut after, mut distance) = (0, so_far + 1);
        for setting in &self.mix {
            match setting {
                Setting::States => after = self.state_after(step)?,
                Setting::StatesByCell => after = self.state_on(to, state)?,
                Setting::Timed => {
                    let time = if slid == 0 { (state + 1) % self.states } else { state };
                    after = self.is_clear(to, time).then_some(time)?;
                }
                Setting::Cost | Setting::SignedCost | Setting::RealCost => {
                    distance = so_far + self.step_cost(step)
                }
                Setting::CostByCell | Setting::SignedCostByCell => {
                    distance = so_far + self.cell_cost(to)
                }
                Setting::WorstCost => distance = so_far.max(self.step_cost(step)),
                _ => {}
            }
        }
        Some(Arrival { position: (to, after), distance, offset })
    }

    fn moved(&self, from: [usize; N], offset: [isize; N]) -> Option<[usize; N]> {
        let mut to = from;
        for axis in 0..N {
            let (place, side) =
                (from[axis] as i128 + offset[axis] as i128, self.size[axis] as i128);
            let place = if self.has(Setting::Wrap) { place.rem_euclid(side) } else { place };
            to[axis] = usize::try_from(place).ok()?;
        }
        Some(to)
    }

    fn some_state(&self, choice: usize) -> Option<usize> {
        (choice % 11 != 0).then_some(choice / 11 % self.states)
    }

    fn scramble_step(&self, step: Seen<N>, purpose: usize) -> usize {
        let (offset, rest) = (step.offset.map(|by| by as usize), [step.way, step.state, step.slid]);
        self.scramble(&[&step.from, &step.to, &offset, &rest, &[purpose]])
    }

    fn scramble(&self, lists: &[&[usize]]) -> usize {
        let mut hash = self.salt;
        for list in lists {
            for number in *list {
                hash = (hash ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            }
        }
        hash
    }
}

fn random_offsets<const N: usize>(rng: &mut Rng) -> Vec<[isize; N]> {
    let reach = rng.choice([1, 2, 3, 9, 70]).unwrap();
    let any = |rng: &mut Rng| [0; N].map(|_| rng.isize(-reach..=reach) * rng.isize(0..2));
    match rng.usize(..6) {
        0 | 1 => naive::offsets(1),
        2 => naive::offsets(2),
        3 => [naive::offsets(1), vec![[0; N]]].concat(),
        4 => (0..rng.usize(..9)).map(|_| any(rng)).collect(),
        _ => [naive::offsets(1), vec![any(rng), any(rng), [isize::MIN; N]]].concat(),
    }
}
