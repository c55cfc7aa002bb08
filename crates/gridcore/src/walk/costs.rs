//! The kinds of cost. A walk takes one.

use std::marker::PhantomData;

use super::frontier::{Frontier, Weighted};
use super::mixing::{ByCell, NoCost, NoJoin, NoStart, Timeless, WholeCost};
use super::search::{Link, RuleSet};
use super::settings::{Key, Sees, Setting, Step};
use super::Walk;
use crate::cost::{Cost, BAD_COST};

/// `W` is the type of whole number that the closure gives.
#[derive(Clone)]
pub struct StepCost<F, W>(F, PhantomData<W>);
#[derive(Clone)]
pub struct CellCost<F, W>(F, PhantomData<W>);
#[derive(Clone)]
pub struct RealCost<F>(F);
#[derive(Clone)]
pub struct WorstCost<F, W>(F, PhantomData<W>);

impl<F, W> WholeCost for StepCost<F, W> {}
impl<F, W> WholeCost for CellCost<F, W> {}
impl<F, W> ByCell for CellCost<F, W> {}
impl<F, W> NoStart for StepCost<F, W> {}
impl<F, W> NoStart for CellCost<F, W> {}
impl<F, W> NoStart for WorstCost<F, W> {}
impl<F> NoStart for RealCost<F> {}

impl<const N: usize, T: Into<W>, W: Cost, F: Fn(Step<N>) -> T> Setting<N> for StepCost<F, W> {
    const MAY_FALL: bool = W::IS_SIGNED;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        Ok(key.saturating_add(self.0(step).into().to_usize().ok_or(BAD_COST)? as u64))
    }
}

impl<const N: usize, T: Into<W>, W: Cost, F: Fn([usize; N]) -> T> Setting<N> for CellCost<F, W> {
    const SEES: Sees = Sees::Cell;
    const MAY_FALL: bool = W::IS_SIGNED;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        Ok(key.saturating_add(self.0(step.to).into().to_usize().ok_or(BAD_COST)? as u64))
    }
}

impl<const N: usize, F: Fn(Step<N>) -> f64> Setting<N> for RealCost<F> {
    const MAY_FALL: bool = true;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        let cost = Some(self.0(step)).filter(|&cost| cost >= 0.0).ok_or(BAD_COST)?;
        Ok((f64::from_bits(key) + cost).to_bits())
    }
}

impl<const N: usize, T: Into<W>, W: Cost, F: Fn(Step<N>) -> T> Setting<N> for WorstCost<F, W> {
    const MAY_FALL: bool = W::IS_SIGNED;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        Ok(key.max(self.0(step).into().to_usize().ok_or(BAD_COST)? as u64))
    }
}

type Costing<'a, const N: usize, C, M, A, S> = Walk<'a, N, RuleSet<M, A, C, S>>;

impl<'a, const N: usize, M, A, C, S, U> Walk<'a, N, RuleSet<M, A, C, S>, U> {
    /// What each step costs: a whole number of any type, 0 included, or a `bool` for 0 or 1. A walk
    /// takes one cost, so add up the parts in the closure.
    ///
    /// ```
    /// let height = gridcore::Table::from_fn([1, 3], |[_, column]| [0, 1_000_000_000, 7_u32][column]);
    /// let hike = height.walk().cost(|step| height[step.from].abs_diff(height[step.to]));
    /// assert_eq!(hike.distance([0, 0], [0, 2]), Some(1_999_999_993));
    /// ```
    pub fn cost<T: Cost, F: Fn(Step<N>) -> T>(
        self,
        cost: F,
    ) -> Costing<'a, N, StepCost<F, T::Checked>, M, A, S>
    where
        M: NoJoin,
        C: NoCost,
    {
        self.pricing(|_| StepCost(cost, PhantomData))
    }

    /// A [cost](Self::cost) that depends only on the cell entered, which is faster. A source is not
    /// entered, so its own cost counts only with [`start_cost`](Self::start_cost).
    ///
    /// ```
    /// let toll = gridcore::Table::from_fn([2, 2], |[row, column]| 5 * row + column + 1);
    /// assert_eq!(toll.walk().cost_by_cell(|cell| toll[cell]).distance([0, 0], [1, 1]), Some(9));
    /// ```
    pub fn cost_by_cell<T: Cost, F: Fn([usize; N]) -> T>(
        self,
        cost: F,
    ) -> Costing<'a, N, CellCost<F, T::Checked>, M, A, S>
    where
        C: NoCost,
    {
        self.pricing(|_| CellCost(cost, PhantomData))
    }

    /// A [cost](Self::cost) that is a real number. The distances are then real too.
    ///
    /// ```
    /// let field = gridcore::Grid::full([2, 3]);
    /// let walk = field.walk().moves(gridcore::moves::around());
    /// let walk = walk.real_cost(|step| if step.offset.contains(&0) { 1.0 } else { 1.5 });
    /// assert_eq!(walk.distance([0, 0], [1, 2]), Some(2.5));
    /// ```
    pub fn real_cost<F: Fn(Step<N>) -> f64>(
        self,
        cost: F,
    ) -> Walk<'a, N, RuleSet<M, A, RealCost<F>, S>, f64>
    where
        M: NoJoin,
        A: Timeless,
        C: NoCost,
    {
        self.pricing(|_| RealCost(cost))
    }

    /// A [cost](Self::cost) that does not add up: a route costs as much as its dearest step.
    ///
    /// ```
    /// let depth = gridcore::Table::from_fn([1, 4], |[_, column]| [0, 3, 8, 1][column]);
    /// assert_eq!(depth.walk().worst_cost(|step| depth[step.to]).distance([0, 0], [0, 3]), Some(8));
    /// ```
    pub fn worst_cost<T: Cost, F: Fn(Step<N>) -> T>(
        self,
        cost: F,
    ) -> Costing<'a, N, WorstCost<F, T::Checked>, M, A, S>
    where
        M: NoJoin,
        A: Timeless,
        C: NoCost,
    {
        self.pricing(|_| WorstCost(cost, PhantomData))
    }
}
