//! Sources that start at a cost of their own.

use super::frontier::{Frontier, Weighted};
use super::mixing::{ByCell, NoClock, NoStart, WholeCost};
use super::search::{Link, RuleSet};
use super::settings::{Key, Setting, Step};
use super::Walk;
use crate::cost::{Cost, BAD_COST};

/// The cost of steps, and the closure for sources. A source is queued first and a step may still
/// better it, so this counts as a cost that sees the whole step.
#[derive(Clone)]
pub struct Starting<C, F>(C, F);

impl<C: WholeCost, F> WholeCost for Starting<C, F> {}
impl<C: ByCell, F> ByCell for Starting<C, F> {}

impl<const N: usize, C: Setting<N>, T: Cost, F: Fn([usize; N]) -> T> Setting<N> for Starting<C, F> {
    const MAY_FALL: bool = C::MAY_FALL;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        self.0.key_after(key, step)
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
