//! The kinds of state: a small number that the walker carries. A walk takes one.

use super::frontier::Frontier;
use super::mixing::{ByCell, NoClock, NoJoin, NoStart, NoStates, NoWait};
use super::search::{Link, RuleSet};
use super::settings::{Sees, Setting, Step};
use super::Walk;

/// Each holds the number of states, and the solver's closure.
#[derive(Clone)]
pub struct StepStates<F>(usize, F);
#[derive(Clone)]
pub struct CellStates<F>(usize, F);
#[derive(Clone)]
pub struct Clock<F>(usize, F);

impl<F> NoClock for StepStates<F> {}
impl<F> NoClock for CellStates<F> {}
impl<F> ByCell for CellStates<F> {}
impl<F> ByCell for Clock<F> {}

impl<const N: usize, F: Fn(Step<N>) -> Option<usize>> Setting<N> for StepStates<F> {
    type Frontier<Q: Frontier<L>, L: Link> = Q;

    fn count(&self) -> usize {
        self.0
    }

    #[inline]
    fn state_after(&self, step: Step<N>) -> Option<usize> {
        self.1(step)
    }
}

impl<const N: usize, F: Fn([usize; N], usize) -> Option<usize>> Setting<N> for CellStates<F> {
    const SEES: Sees = Sees::Cell;
    type Frontier<Q: Frontier<L>, L: Link> = Q;

    fn count(&self) -> usize {
        self.0
    }

    #[inline]
    fn state_after(&self, step: Step<N>) -> Option<usize> {
        self.1(step.to, step.state)
    }
}

impl<const N: usize, F: Fn([usize; N], usize) -> bool> Setting<N> for Clock<F> {
    const SEES: Sees = Sees::Cell;
    type Frontier<Q: Frontier<L>, L: Link> = Q;

    fn count(&self) -> usize {
        self.0
    }

    #[inline]
    fn state_after(&self, step: Step<N>) -> Option<usize> {
        let time = step.state + usize::from(step.slid == 0);
        let time = if time == self.0 { 0 } else { time };
        self.1(step.to, time).then_some(time)
    }
}

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// The walker carries a number below `count`, such as the keys held, the walls broken or the way
    /// faced. `after` gives the number after a step, or `None` to forbid the step. To carry two
    /// things, pack them into one number.
    ///
    /// It starts at 0 and a goal takes any, unless a [`Place`](crate::Place) says otherwise. An
    /// answer about a cell is the least over its states. Where the state decides the moves, or holds
    /// other cells, there is [`BoundedSearch`](crate::BoundedSearch).
    ///
    /// ```
    /// // The state is the way faced, at first up. A turn costs 10.
    /// let hall = gridcore::Grid::full([3, 3]);
    /// let walk = hall
    ///     .walk()
    ///     .moves(gridcore::moves::CLOCKWISE)
    ///     .states(4, |step| Some(step.way))
    ///     .cost(|step| if step.way == step.state { 1 } else { 11 });
    /// assert_eq!(walk.distance([2, 0], [0, 2]), Some(14));
    /// ```
    pub fn states<F>(
        self,
        count: usize,
        after: F,
    ) -> Walk<'a, N, RuleSet<M, A, C, StepStates<F>>, T>
    where
        F: Fn(Step<N>) -> Option<usize>,
        M: NoJoin,
        S: NoStates,
    {
        self.carrying(StepStates(count, after))
    }

    /// [States](Self::states) that change only with the cell entered, which is faster. `after` is
    /// given that cell and the state before.
    ///
    /// ```
    /// // Break at most one wall.
    /// let wall = gridcore::Table::from_fn([1, 5], |[_, column]| column % 2);
    /// let walk = wall.walk().states_by_cell(2, |cell, broken| Some(broken + wall[cell]).filter(|&it| it <= 1));
    /// assert_eq!(walk.flood([0, 0]).to_string(), "...##\n");
    /// ```
    pub fn states_by_cell<F>(
        self,
        count: usize,
        after: F,
    ) -> Walk<'a, N, RuleSet<M, A, C, CellStates<F>>, T>
    where
        F: Fn([usize; N], usize) -> Option<usize>,
        S: NoStates,
    {
        self.carrying(CellStates(count, after))
    }

    /// The grid changes with each move, and repeats after `period` moves. The [state](Self::states)
    /// is the time modulo the period, and `is_clear` tells whether one may be on a cell at a time.
    /// Time counts moves, whatever they cost, and a source is taken to be clear.
    /// To wait, add an offset of zeros to the [moves](Self::moves).
    ///
    /// ```
    /// // The gate in the middle is open at every third moment.
    /// let hall = gridcore::Grid::full([1, 3]);
    /// let walk = hall.walk().moves(gridcore::moves::within(1));
    /// let walk = walk.timed(3, |cell, time| cell != [0, 1] || time == 0);
    /// assert_eq!(walk.distance([0, 0], [0, 2]), Some(4));
    /// ```
    pub fn timed<F>(self, period: usize, is_clear: F) -> Walk<'a, N, RuleSet<M, A, C, Clock<F>>, T>
    where
        F: Fn([usize; N], usize) -> bool,
        A: NoWait,
        C: NoStart,
        S: NoStates,
    {
        self.carrying(Clock(period, is_clear))
    }

    fn carrying<Z>(self, states: Z) -> Walk<'a, N, RuleSet<M, A, C, Z>, T> {
        self.with(|RuleSet { motion, allow, cost, .. }| RuleSet { motion, allow, cost, states })
    }
}
