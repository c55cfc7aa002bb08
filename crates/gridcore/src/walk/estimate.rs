//! A* search, as a kind of cost: the key of a cell is its distance plus its estimate.
//!
//! Every step out of a cell that is left is checked not to lower the key. If the estimate is never
//! too high, each cell of a best route is left before a worse route reaches the goal. So the search
//! finds the least distance, or meets a step that fails the check.

use std::fmt;

use super::costs::{CellCost, RealCost, StepCost};
use super::frontier::{Frontier, Weighted};
use super::mixing::Timeless;
use super::search::{Link, RuleSet, Rules};
use super::settings::{Key, Setting, Step, Unset};
use super::slides::Sliding;
use super::starts::Starting;
use super::steps::Steps;
use super::Walk;
use crate::cost::Total;
use crate::places::{self, Places};
use crate::route::Route;

const BAD_ESTIMATE: &str =
    "an estimate is negative or not finite, or falls by more than a step costs";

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
        let sum = f64::from_bits(key) + self;
        (self >= 0.0 && !sum.is_nan()).then(|| sum.to_bits())
    }

    #[inline]
    fn taken_from(self, key: u64) -> u64 {
        (f64::from_bits(key) - self).to_bits()
    }
}

/// A motion with no short cuts. An estimate that overlooked one would give a wrong answer, and the
/// search would never get there to notice.
#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "an `estimate` does not mix with wrapping, hexagons or jumps, which it could overlook",
        label = "leave the estimate out"
    )
)]
pub trait Straight {}

impl Straight for Steps {}
impl Straight for Sliding<Steps> {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "an `estimate` needs costs that add up",
        label = "leave the estimate out"
    )
)]
pub trait Additive {}

impl Additive for Unset {}
impl<F, W> Additive for StepCost<F, W> {}
impl<F, W> Additive for CellCost<F, W> {}
impl<F> Additive for RealCost<F> {}
impl<C: Additive, F> Additive for Starting<C, F> {}

pub struct Estimated<C, F>(C, F);

impl<const N: usize, C: Setting<N>, T: Summed, F: Fn([usize; N]) -> T> Setting<N>
    for Estimated<C, F>
{
    const MAY_FALL: bool = true;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        let total = self.0.key_after(self.1(step.from).taken_from(key), step)?;
        let after =
            self.1(step.to).added_to(total).filter(|&after| after >= key.saturating_sub(T::SLACK));
        Ok(after.ok_or(BAD_ESTIMATE)?.max(key))
    }

    #[track_caller]
    fn start(&self, cell: [usize; N]) -> u64 {
        self.1(cell).added_to(self.0.start(cell)).expect(BAD_ESTIMATE)
    }

    fn may_end_on(&self, cell: [usize; N]) -> bool {
        self.1(cell).added_to(0) == Some(0)
    }
}

/// A [`Walk`] with an [estimate](Walk::estimate), which can be asked only about its goal.
#[must_use = "a walk does nothing until it is asked a question"]
pub struct Guided<'a, const N: usize, R, T>(Walk<'a, N, R, T>);

impl<const N: usize, R, T> fmt::Debug for Guided<'_, N, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

type Estimating<F, M, A, C, S> = RuleSet<M, A, Estimated<C, F>, S>;

impl<'a, const N: usize, M, A, C, S, T: Summed> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// Heads for the goal, as A* does, given the least that the rest of the way from a cell can
    /// cost. This is the last setting.
    ///
    /// The estimate must be 0 on each goal, and fall by no more than a step costs. The distance
    /// with no walls in the way is such a one. Of a slide that costs 1, only the first step pays.
    /// One that breaks this but is never too high gives the right distance or a panic. Debug
    /// assertions, as under `--debug`, check all that the sources reach, and so catch any too high.
    ///
    /// ```
    /// let (field, goal) = (gridcore::Grid::full([900, 900]), [3, 899]);
    /// let walk = field.walk().estimate(|[row, column]| row.abs_diff(goal[0]) + column.abs_diff(goal[1]));
    /// assert_eq!(walk.distance([0, 0], goal), Some(902));
    /// ```
    pub fn estimate<F: Fn([usize; N]) -> T>(
        self,
        rest: F,
    ) -> Guided<'a, N, Estimating<F, M, A, C, S>, T>
    where
        M: Straight,
        A: Timeless,
        C: Additive,
    {
        Guided(self.pricing(|cost| Estimated(cost, rest)))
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
        let goals = self.checked_goals(goals);
        #[cfg(feature = "local")]
        let sources = self.checked_sources(sources);
        self.0.distance(sources, goals)
    }

    /// As [`Questions::route`](crate::Questions::route).
    #[must_use]
    #[track_caller]
    pub fn route<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<Route<[usize; N], T>> {
        let goals = self.checked_goals(goals);
        #[cfg(feature = "local")]
        let sources = self.checked_sources(sources);
        self.0.route(sources, goals)
    }

    /// An estimate that is too high on a cell falls too fast somewhere between there and the goal.
    #[cfg(feature = "local")]
    #[track_caller]
    fn checked_sources<const A: bool, P: Places<N, A>>(&self, sources: P) -> Vec<P::Place> {
        let sources: Vec<_> = sources.places().collect();
        if cfg!(debug_assertions) {
            let mut search = self.0.search::<(), true>(&sources);
            while search.advance() {}
        }
        sources
    }

    #[track_caller]
    fn checked_goals<const B: bool, G: Places<N, B>>(&self, goals: G) -> Vec<G::Place> {
        let goals: Vec<_> = goals.places().collect();
        for goal in &goals {
            let cell = places::checked(goal, self.0.open.size(), usize::MAX);
            assert!(self.0.rules.parts().cost.may_end_on(cell), "the estimate on a goal is not 0");
        }
        goals
    }
}
