//! The four kinds of setting, and what a walk does where one is left alone.

use super::search::Motion;
use super::steps::Steps;
use super::Walk;
use crate::queue::{Layered, Queue};

/// A step from one open cell to another, as the closures of a [`Walk`] see it.
///
/// ```
/// use gridcore::{moves, Grid};
///
/// // The current runs to the right, and carries you for free.
/// let river = Grid::full([3, 9]);
/// let swim = river.walk().cost(|step| step.offset != moves::RIGHT);
/// assert_eq!(swim.distance([0, 0], [2, 8]), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<const N: usize> {
    /// The cell that it leaves. A jump within a [group](Walk::join) has its target here too.
    pub from: [usize; N],
    /// The cell that it enters.
    pub to: [usize; N],
    /// The move, as it stands in the list of moves.
    pub offset: [isize; N],
    /// Where the move stands in that list, from 0. Jumps are numbered on from the end of the list.
    pub way: usize,
    /// The distance so far, without this step; of a real one, the whole part. In a slide that costs
    /// 1, it is that of the start.
    pub distance: usize,
    /// The [state](Walk::states) before this step; 0 where there are no states.
    pub state: usize,
    /// How many steps of this [slide](Walk::slide) came before; 0 where nothing slides.
    pub slid: usize,
}

/// The settings of a [`Walk`], whichever they are. Name it to take any walk as an argument. The
/// library has the only implementation.
///
/// ```
/// use gridcore::{Grid, Rules, Walk};
///
/// fn across(walk: &Walk<2, impl Rules<2>>) -> Option<usize> {
///     walk.distance([0, 0], [0, 4])
/// }
/// assert_eq!(across(&Grid::full([1, 5]).walk().cost(|_| 3)), Some(12));
/// ```
#[allow(missing_docs)]
pub trait Rules<const N: usize> {
    type Motion: Motion<N>;
    type Allow: Allow<N>;
    type Cost: Pricing<N>;
    type States: Carried<N>;

    /// Whether a closure could look at the distance.
    const SEES_STEPS: bool = matches!(
        (Self::Allow::SEES, Self::Cost::SEES, Self::States::SEES),
        (Sees::Step, ..) | (_, Sees::Step, _) | (.., Sees::Step)
    );

    fn parts(&self) -> Parts<'_, N, Self>;
}

pub type Parts<'a, const N: usize, R> = RuleSet<
    &'a <R as Rules<N>>::Motion,
    &'a <R as Rules<N>>::Allow,
    &'a <R as Rules<N>>::Cost,
    &'a <R as Rules<N>>::States,
>;

/// One setting of each kind.
#[derive(Clone)]
pub struct RuleSet<M = Steps, A = Unset, C = Unset, S = Unset> {
    pub(super) motion: M,
    pub(super) allow: A,
    pub(super) cost: C,
    pub(super) states: S,
}

impl RuleSet {
    pub(super) const NONE: Self =
        RuleSet { motion: Steps, allow: Unset, cost: Unset, states: Unset };
}

impl<const N: usize, M: Motion<N>, A: Allow<N>, C: Pricing<N>, S: Carried<N>> Rules<N>
    for RuleSet<M, A, C, S>
{
    type Motion = M;
    type Allow = A;
    type Cost = C;
    type States = S;

    fn parts(&self) -> Parts<'_, N, Self> {
        RuleSet { motion: &self.motion, allow: &self.allow, cost: &self.cost, states: &self.states }
    }
}

/// How much of a step a setting looks at. The less that is, the more a search can leave out.
#[derive(PartialEq)]
pub enum Sees {
    Nothing,
    /// Only the cell entered, and the state before.
    Cell,
    Step,
}

/// Says which steps are allowed.
pub trait Allow<const N: usize> {
    const SEES: Sees;

    fn allows(&self, step: Step<N>) -> bool;
}

/// Says what steps cost, in the [keys](crate::cost) by which a search orders them.
pub trait Pricing<const N: usize> {
    const SEES: Sees;
    type Queue<T: Default>: Queue<T>;

    /// The key after `step`, or what is wrong with its cost.
    fn after(&self, key: u64, step: Step<N>) -> Result<u64, &'static str>;

    /// The key of a source.
    #[track_caller]
    fn start(&self, _: [usize; N]) -> u64 {
        0
    }

    /// The [`Step::distance`] on a cell, after some steps of a slide.
    fn distance(&self, key: u64, _: [usize; N], slid: usize) -> usize {
        // A slide that costs 1 has paid with its first step.
        key as usize - usize::from(Self::SEES == Sees::Nothing && slid > 0)
    }
}

/// Says what state a step leads to.
pub trait Carried<const N: usize> {
    const SEES: Sees;

    fn count(&self) -> usize;
    fn after(&self, step: Step<N>) -> Option<usize>;
}

/// A setting that was left alone.
#[derive(Clone)]
pub struct Unset;

impl<const N: usize> Allow<N> for Unset {
    const SEES: Sees = Sees::Nothing;

    fn allows(&self, _: Step<N>) -> bool {
        true
    }
}

impl<const N: usize> Pricing<N> for Unset {
    const SEES: Sees = Sees::Nothing;
    type Queue<T: Default> = Layered<T>;

    fn after(&self, key: u64, step: Step<N>) -> Result<u64, &'static str> {
        Ok(key + u64::from(step.slid == 0))
    }
}

impl<const N: usize> Carried<N> for Unset {
    const SEES: Sees = Sees::Nothing;

    fn count(&self) -> usize {
        1
    }

    fn after(&self, _: Step<N>) -> Option<usize> {
        Some(0)
    }
}

/// The earlier rules, and one more.
#[derive(Clone)]
pub struct AlsoRule<A, F>(A, F);

impl<const N: usize, A: Allow<N>, F: Fn(Step<N>) -> bool> Allow<N> for AlsoRule<A, F> {
    const SEES: Sees = Sees::Step;

    #[inline]
    fn allows(&self, step: Step<N>) -> bool {
        self.0.allows(step) && self.1(step)
    }
}

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// Takes only the steps that pass `rule`. Given several rules, all must.
    ///
    /// ```
    /// // The door to the last cell shuts after three steps.
    /// let hall = gridcore::Grid::full([1, 5]);
    /// let run = hall.walk().allow(|step| step.to != [0, 4] || step.distance < 3);
    /// assert_eq!((run.distance([0, 1], [0, 4]), run.distance([0, 0], [0, 4])), (Some(3), None));
    /// ```
    ///
    /// Each cell and state is left only at its least distance. So a closure that looks at
    /// [`Step::distance`] must never make it pay to arrive later. A walk that may wait
    /// asks its closures about some later times, and panics if it finds that waiting would pay.
    /// For a guard who comes and goes, use [`timed`](Self::timed).
    pub fn allow<F>(self, rule: F) -> Walk<'a, N, RuleSet<M, AlsoRule<A, F>, C, S>, T>
    where
        F: Fn(Step<N>) -> bool,
    {
        self.with(|RuleSet { motion, allow, cost, states }| RuleSet {
            motion,
            allow: AlsoRule(allow, rule),
            cost,
            states,
        })
    }
}
