//! Rules on steps. A walk takes any number.

use super::frontier::Frontier;
use super::mixing::{NoJoin, NoWait, Timeless};
use super::search::{Link, RuleSet};
use super::settings::{Both, Key, Setting, Step};
use super::Walk;

#[derive(Clone)]
pub struct Rule<F>(F);

impl<F> Timeless for Rule<F> {}
impl<F> NoWait for Rule<F> {}

impl<const N: usize, F: Fn(Step<N>) -> bool> Setting<N> for Rule<F> {
    type Frontier<Q: Frontier<L>, L: Link> = Q;

    #[inline]
    fn allows(&self, step: Step<N>) -> bool {
        self.0(step)
    }
}

impl<const N: usize, A: Setting<N>, B: Setting<N>> Setting<N> for Both<A, B> {
    const DELAYS: bool = A::DELAYS || B::DELAYS;
    type Frontier<Q: Frontier<L>, L: Link> = A::Frontier<B::Frontier<Q, L>, L>;

    #[inline]
    fn allows(&self, step: Step<N>) -> bool {
        self.0.allows(step) && self.1.allows(step)
    }

    #[inline]
    fn departure(&self, step: Step<N>, now: u64) -> Option<Key> {
        // A walk takes one `wait_until`.
        if A::DELAYS {
            self.0.departure(step, now)
        } else {
            self.1.departure(step, now)
        }
    }

    #[inline]
    fn is_open_at(&self, cell: [usize; N], key: u64) -> bool {
        self.0.is_open_at(cell, key) && self.1.is_open_at(cell, key)
    }
}

/// The settings with the rule `B` added.
pub type Ruled<B, M, A, C, S> = RuleSet<M, Both<A, B>, C, S>;

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// Takes only the steps that pass `rule`. Given several rules, all must.
    ///
    /// ```
    /// let height = gridcore::Table::from_fn([1, 3], |[_, column]| [0, 1, 5][column]);
    /// let climb = height.walk().allow(|step| height[step.to] <= height[step.from] + 1);
    /// assert_eq!((climb.distance([0, 0], [0, 2]), climb.distance([0, 2], [0, 0])), (None, Some(2)));
    /// ```
    pub fn allow<F: Fn(Step<N>) -> bool>(
        self,
        rule: F,
    ) -> Walk<'a, N, Ruled<Rule<F>, M, A, C, S>, T>
    where
        M: NoJoin,
    {
        self.ruled(Rule(rule))
    }

    pub(super) fn ruled<B>(self, rule: B) -> Walk<'a, N, Ruled<B, M, A, C, S>, T> {
        self.with(|RuleSet { motion, allow, cost, states }| RuleSet {
            motion,
            allow: Both(allow, rule),
            cost,
            states,
        })
    }
}
