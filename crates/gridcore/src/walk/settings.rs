//! What a search asks of a walk's rules, cost and states, and the answers where one is left alone.

use super::frontier::Frontier;
use super::search::Link;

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
    /// Where the move stands in that list, from 0. Jumps take the numbers after the list, in the
    /// order of their settings: [`portals`](crate::Walk::portals) takes one for each pair, and
    /// [`add_jumps`](crate::Walk::add_jumps) takes 1,000,000,000.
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

/// A [key](crate::cost), or what is wrong with the answer of a solver's closure.
pub type Key = Result<u64, &'static str>;

/// A rule, a cost or a kind of state. Each changes only the answers that concern it.
pub trait Setting<const N: usize> {
    const SEES: Sees = Sees::Step;
    /// Whether a step may have to wait.
    const DELAYS: bool = false;
    /// Whether a key might fall. Every step is then priced, even one that leads nowhere new.
    const MAY_FALL: bool = false;
    /// The frontier to use, where `Q` would do without this setting.
    type Frontier<Q: Frontier<L>, L: Link>: Frontier<L>;

    fn allows(&self, _: Step<N>) -> bool {
        true
    }

    /// The first key, from `now` on, at which a step may start, if it ever may.
    fn departure(&self, _: Step<N>, now: u64) -> Option<Key> {
        Some(Ok(now))
    }

    /// Whether one may be on a cell at a key. Once that is false, it stays so.
    fn is_open_at(&self, _: [usize; N], _: u64) -> bool {
        true
    }

    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        Ok(key + u64::from(step.slid == 0))
    }

    /// The key of a source.
    #[track_caller]
    fn start(&self, _: [usize; N]) -> u64 {
        0
    }

    /// Whether a key on this cell is a distance, with no estimate in it.
    fn may_end_on(&self, _: [usize; N]) -> bool {
        true
    }

    /// The number of states.
    fn count(&self) -> usize {
        1
    }

    /// The state after a step, or `None` to forbid the step.
    fn state_after(&self, _: Step<N>) -> Option<usize> {
        Some(0)
    }
}

/// Two rules.
#[derive(Clone)]
pub struct Both<A, B>(pub A, pub B);

/// A setting that was left alone.
#[derive(Clone, Default)]
pub struct Unset;

impl<const N: usize> Setting<N> for Unset {
    const SEES: Sees = Sees::Nothing;
    type Frontier<Q: Frontier<L>, L: Link> = Q;
}
