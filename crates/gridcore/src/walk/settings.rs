//! What a search asks of a walk's rules, cost and states, and the answers where one is left alone.

use crate::queue::{Layered, Queue};

/// A step from one open cell to another, as the closures of a [`Walk`](crate::Walk) see it.
///
/// ```
/// use gridcore::{moves, Grid};
///
/// // The current runs to the right, and carries you for free.
/// let river = Grid::full([3, 9]);
/// let swim = river.walk().cost(|step| step.offset != moves::RIGHT);
/// assert_eq!(swim.distance([0, 0], [2, 8]), Some(2));
/// ```
///
/// It does not tell the time. For that there are [`closes_at`](crate::Walk::closes_at),
/// [`wait_until`](crate::Walk::wait_until) and [`timed`](crate::Walk::timed).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<const N: usize> {
    /// The cell that it leaves.
    pub from: [usize; N],
    /// The cell that it enters.
    pub to: [usize; N],
    /// The move, as it stands in the list of moves.
    pub offset: [isize; N],
    /// Where the move stands in that list, from 0. Each setting of jumps or portals numbers its own
    /// on from the end of the list.
    pub way: usize,
    /// The [state](crate::Walk::states) before this step; 0 where there are no states.
    pub state: usize,
    /// How many steps of this [slide](crate::Walk::slide) came before; 0 where nothing slides.
    pub slid: usize,
}

/// How much of a step a setting looks at. The less that is, the more a search can leave out.
#[derive(PartialEq)]
pub enum Sees {
    Nothing,
    /// Only the cell entered, and the state before.
    Cell,
    Step,
}

/// Says which steps are allowed, and when.
pub trait Allow<const N: usize> {
    const SEES: Sees = Sees::Step;
    /// Whether a step may have to wait.
    const DELAYS: bool = false;
    /// The queue to use, where `Q` would do for the costs alone.
    type Queue<Q: Queue<T>, T>: Queue<T>;

    fn allows(&self, _: Step<N>) -> bool {
        true
    }

    /// The first key, from `now` on, at which a step may start.
    fn departure(&self, _: Step<N>, now: u64) -> Option<u64> {
        Some(now)
    }

    /// Whether one may be on a cell at a key. Once that is false, it stays so.
    fn is_open_at(&self, _: [usize; N], _: u64) -> bool {
        true
    }
}

/// Says what steps cost, in the [keys](crate::cost) by which a search orders them.
pub trait Pricing<const N: usize> {
    const SEES: Sees;
    /// Whether a key might fall. Every step is then priced, even one that leads nowhere new.
    const MAY_FALL: bool;
    type Queue<T>: Queue<T>;

    /// The key after `step`, or what is wrong with its cost.
    fn after(&self, key: u64, step: Step<N>) -> Result<u64, &'static str>;

    /// The key of a source.
    #[track_caller]
    fn start(&self, _: [usize; N]) -> u64 {
        0
    }

    /// Whether a key on this cell is a distance, with no estimate in it.
    fn may_end_on(&self, _: [usize; N]) -> bool {
        true
    }
}

/// Says what state a step leads to.
pub trait Carried<const N: usize> {
    const SEES: Sees;

    fn count(&self) -> usize;
    fn after(&self, step: Step<N>) -> Option<usize>;
}

/// Two settings of one kind.
#[derive(Clone)]
pub struct Both<A, B>(pub A, pub B);

/// A setting that was left alone.
#[derive(Clone)]
pub struct Unset;

impl<const N: usize> Allow<N> for Unset {
    const SEES: Sees = Sees::Nothing;
    type Queue<Q: Queue<T>, T> = Q;
}

impl<const N: usize> Pricing<N> for Unset {
    const SEES: Sees = Sees::Nothing;
    const MAY_FALL: bool = false;
    type Queue<T> = Layered<T>;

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
