//! Cells that close, and steps that wait. Time is the distance so far.
//!
//! A search leaves each node once, at its least distance. That is exact here, since whoever is on a
//! cell sooner can wait there and do all that a later walker could.

use super::frontier::{Frontier, Weighted};
use super::mixing::{ByCell, NoClock, NoJoin, NoSlide, NoWait, WholeCost};
use super::rules::Ruled;
use super::search::{Link, RuleSet};
use super::settings::{Key, Setting, Step};
use super::Walk;

#[derive(Clone)]
pub struct Closing<F>(F);
#[derive(Clone)]
pub struct Waiting<F>(F);

impl<F> ByCell for Closing<F> {}
impl<F> NoWait for Closing<F> {}

impl<const N: usize, F: Fn([usize; N]) -> Option<usize>> Setting<N> for Closing<F> {
    type Frontier<Q: Frontier<L>, L: Link> = Q;

    #[inline]
    fn is_open_at(&self, cell: [usize; N], key: u64) -> bool {
        self.0(cell).map_or(true, |time| key < time as u64)
    }
}

impl<const N: usize, F: Fn(Step<N>, usize) -> usize> Setting<N> for Waiting<F> {
    const DELAYS: bool = true;
    type Frontier<Q: Frontier<L>, L: Link> = Weighted<L>;

    #[inline]
    fn departure(&self, step: Step<N>, now: u64) -> Option<Key> {
        match self.0(step, now as usize) {
            usize::MAX => None,
            time if time as u64 <= now => Some(Ok(now)),
            time if self.0(step, time) <= time => Some(Ok(time as u64)),
            _ => Some(Err("`wait_until` names a time at which the step would still have to wait")),
        }
    }
}

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// A cell burns, floods or shuts at a time: one may be on it only while the distance is below
    /// that. This holds for sources too. A cell with `None` never closes.
    ///
    /// ```
    /// // The fire, at the left end, is twice as slow as the walker.
    /// let hall = gridcore::Grid::full([1, 5]);
    /// let fire = hall.walk().cost(|_| 2).distances([0, 0]);
    /// let run = hall.walk().closes_at(|cell| fire.get(cell));
    /// assert_eq!((run.distance([0, 2], [0, 1]), run.distance([0, 3], [0, 1])), (Some(1), None));
    /// ```
    pub fn closes_at<F: Fn([usize; N]) -> Option<usize>>(
        self,
        time: F,
    ) -> Walk<'a, N, Ruled<Closing<F>, M, A, C, S>, T>
    where
        M: NoSlide,
        C: WholeCost,
    {
        self.ruled(Closing(time))
    }

    /// A door opens at a time, or a light is green now and then. Given a step and the time `now`,
    /// `start` gives the earliest time from then on at which the step may start. One waits on
    /// `step.from`, which must not [close](Self::closes_at) meanwhile. A time before `now` means
    /// `now`, and `usize::MAX` means never, not just "not now". A question panics if `start`,
    /// asked again at the time that it gave, gives a later one.
    ///
    /// ```
    /// // The light before the last cell is green at every fifth second.
    /// let road = gridcore::Grid::full([1, 4]);
    /// let drive = road.walk().wait_until(|step, now| match step.to {
    ///     [0, 3] => now.next_multiple_of(5),
    ///     _ => now,
    /// });
    /// assert_eq!(drive.distance([0, 0], [0, 3]), Some(6));
    /// ```
    pub fn wait_until<F: Fn(Step<N>, usize) -> usize>(
        self,
        start: F,
    ) -> Walk<'a, N, Ruled<Waiting<F>, M, A, C, S>, T>
    where
        M: NoSlide + NoJoin,
        A: NoWait,
        C: WholeCost,
        S: NoClock,
    {
        self.ruled(Waiting(start))
    }
}
