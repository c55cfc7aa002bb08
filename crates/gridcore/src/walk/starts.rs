//! Sources that start at a cost of their own.

use super::mixing::{ByCell, NoClock, NoStart, WholeCost};
use super::search::RuleSet;
use super::settings::{Pricing, Sees, Step};
use super::Walk;
use crate::cost::{Cost, BAD_COST};
use crate::queue::Buckets;

/// The cost of steps, and the closure for sources.
#[derive(Clone)]
pub struct Starting<C, F>(pub C, pub F);

impl<C: WholeCost, F> WholeCost for Starting<C, F> {}
impl<C: ByCell, F> ByCell for Starting<C, F> {}

impl<const N: usize, C: Pricing<N>, T: Cost, F: Fn([usize; N]) -> T> Pricing<N> for Starting<C, F> {
    /// A source is queued first, and a step may still better it.
    const SEES: Sees = Sees::Step;
    const MAY_FALL: bool = C::MAY_FALL;
    type Queue<I> = Buckets<I>;

    #[inline]
    fn after(&self, key: u64, step: Step<N>) -> Result<u64, &'static str> {
        self.0.after(key, step)
    }

    #[track_caller]
    fn start(&self, cell: [usize; N]) -> u64 {
        self.0.start(cell).saturating_add(self.1(cell).to_usize().expect(BAD_COST) as u64)
    }
}

/// The settings with a cost of `F` for sources.
pub type Started<F, M, A, C, S> = RuleSet<M, A, Starting<C, F>, S>;

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// Each source starts at the cost, or the time, that this gives for its cell, in place of 0.
    /// Set any [cost](Self::cost) of steps first.
    ///
    /// ```
    /// // The first cell counts too.
    /// let toll = gridcore::Table::from_fn([2, 2], |[row, column]| 5 * row + column + 1);
    /// let walk = toll.walk().cost_by_cell(|cell| toll[cell]).start_cost(|cell| toll[cell]);
    /// assert_eq!(walk.distance([0, 0], [1, 1]), Some(10));
    /// ```
    pub fn start_cost<U: Cost, F: Fn([usize; N]) -> U>(
        self,
        cost: F,
    ) -> Walk<'a, N, Started<F, M, A, C, S>, T>
    where
        C: NoStart,
        S: NoClock,
        T: WholeCost,
    {
        self.pricing(|steps| Starting(steps, cost))
    }
}
