//! A* search, as a kind of cost: the key of a cell is its distance plus its estimate.

use super::costs::Additive;
use super::rules::{Pricing, RuleSet, Rules, Sees, Step};
use super::slides::Sliding;
use super::steps::Steps;
use super::Walk;
use crate::cost::Total;
use crate::places::{self, Places};
use crate::queue::Buckets;
use crate::route::Route;

const BAD_ESTIMATE: &str = "an estimate is negative or NaN, or falls by more than a step costs";

/// The sums that an estimate needs, on the keys of either kind of total.
pub trait Summed: Total {
    /// By how much rounding alone may make a key fall.
    const SLACK: u64;

    fn added_to(self, key: u64) -> Option<u64>;
    fn taken_from(self, key: u64) -> u64;
}

impl Summed for usize {
    const SLACK: u64 = 0;

    fn added_to(self, key: u64) -> Option<u64> {
        Some(key.saturating_add(self as u64))
    }

    fn taken_from(self, key: u64) -> u64 {
        key - self as u64
    }
}

impl Summed for f64 {
    /// About one part in 10^10.
    const SLACK: u64 = 1 << 19;

    #[inline]
    fn added_to(self, key: u64) -> Option<u64> {
        (self >= 0.0).then(|| (f64::from_bits(key) + self).to_bits())
    }

    #[inline]
    fn taken_from(self, key: u64) -> u64 {
        (f64::from_bits(key) - self).to_bits()
    }
}

/// A motion with no short cuts. An estimate that overlooked one would give a wrong answer, and the
/// search would never get there to notice.
pub trait Straight {}

impl Straight for Steps {}
impl Straight for Sliding<Steps> {}

pub struct Estimated<C, F>(C, F);

impl<const N: usize, C: Pricing<N>, T: Summed, F: Fn([usize; N]) -> T> Pricing<N>
    for Estimated<C, F>
{
    const SEES: Sees = Sees::Step;
    type Queue<I: Default> = Buckets<I>;

    #[inline]
    fn after(&self, key: u64, step: Step<N>) -> Result<u64, &'static str> {
        let total = self.0.after(self.1(step.from).taken_from(key), step)?;
        let after =
            self.1(step.to).added_to(total).filter(|&after| after >= key.saturating_sub(T::SLACK));
        Ok(after.ok_or(BAD_ESTIMATE)?.max(key))
    }

    #[track_caller]
    fn start(&self, cell: [usize; N]) -> u64 {
        self.1(cell).added_to(0).expect(BAD_ESTIMATE)
    }

    fn distance(&self, key: u64, cell: [usize; N], slid: usize) -> usize {
        self.0.distance(self.1(cell).taken_from(key), cell, slid)
    }
}

/// A [`Walk`] with an [estimate](Walk::estimate), which can be asked only about its goal.
#[must_use = "a walk does nothing until it is asked a question"]
pub struct Guided<'a, const N: usize, R, T>(Walk<'a, N, R, T>);

impl<'a, const N: usize, M: Straight, A, C: Additive, S, T: Summed>
    Walk<'a, N, RuleSet<M, A, C, S>, T>
{
    /// Heads for the goal, as A* does, given the least that the rest of the way from a cell can
    /// cost. This is the last setting, and goes with no wrapping, jumps or groups.
    ///
    /// The estimate must be 0 on each goal, and fall by no more than a step costs. The distance
    /// with no walls in the way is such a one. Of a slide that costs 1, only the first step pays.
    /// A search that meets a breach of this panics.
    ///
    /// ```
    /// let (field, goal) = (gridcore::Grid::full([900, 900]), [3, 899]);
    /// let walk = field.walk().estimate(|[row, column]| row.abs_diff(goal[0]) + column.abs_diff(goal[1]));
    /// assert_eq!(walk.distance([0, 0], goal), Some(902));
    /// ```
    pub fn estimate<F: Fn([usize; N]) -> T>(
        self,
        rest: F,
    ) -> Guided<'a, N, RuleSet<M, A, Estimated<C, F>, S>, T> {
        Guided(self.with(|RuleSet { motion, allow, cost, states }| RuleSet {
            motion,
            allow,
            cost: Estimated(cost, rest),
            states,
        }))
    }
}

impl<const N: usize, R: Rules<N>, T: Total> Guided<'_, N, R, T> {
    /// As [`Questions::distance`](crate::Questions::distance).
    #[must_use]
    #[track_caller]
    pub fn distance<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<T> {
        self.0.distance(sources, self.checked(goals))
    }

    /// As [`Questions::route`](crate::Questions::route).
    #[must_use]
    #[track_caller]
    pub fn route<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<Route<[usize; N], T>> {
        self.0.route(sources, self.checked(goals))
    }

    #[track_caller]
    fn checked<const B: bool, G: Places<N, B>>(&self, goals: G) -> Vec<G::Place> {
        let goals: Vec<_> = goals.places().collect();
        for goal in &goals {
            let cell = places::checked(goal, self.0.open.size(), usize::MAX);
            assert!(self.0.rules.parts().cost.start(cell) == 0, "the estimate on a goal is not 0");
        }
        goals
    }
}
