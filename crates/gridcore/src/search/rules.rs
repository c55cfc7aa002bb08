//! The solver's closures: which steps are allowed, what they cost, and what state they lead to.
//!
//! Each of the three is a type parameter, so the closures are compiled into the engine's loops. A
//! walk then also has no destructor that could see what they borrow, as a `Box<dyn Fn>` would.

use crate::search::cost::{expect_whole, Cost};
use crate::search::place;

/// A step from one open cell to another, as the closures of a [`Walk`](crate::Walk) see it.
///
/// ```
/// use gridcore::{moves, Grid};
///
/// // The current runs to the right, and carries you for free.
/// let river = Grid::full([3, 9]);
/// let swim = river.walk().cost(|step| step.offset != moves::RIGHT);
/// assert_eq!(swim.distance([[0, 0]], [[2, 8]]), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<const N: usize> {
    /// The cell that it leaves.
    pub from: [usize; N],
    /// The cell that it enters.
    pub to: [usize; N],
    /// The move, as it stands in the list of moves.
    pub offset: [isize; N],
    /// Where the move stands in that list, from 0.
    pub way: usize,
    /// The distance so far, without this step. In a slide that costs 1, it is that of the start.
    pub distance: usize,
    /// The [state](crate::Walk::states) before this step; 0 where there are no states.
    pub state: usize,
    /// How many steps of this [slide](crate::Walk::slide) came before; 0 where nothing slides.
    pub slid: usize,
}

/// The closures of a [`Walk`](crate::Walk), whichever they are. Name it to take any walk as an
/// argument, and ask it anything but its regions. The library has the only implementation.
///
/// ```
/// use gridcore::{Grid, Rules, Walk};
///
/// fn across(walk: &Walk<2, impl Rules<2>>) -> Option<usize> {
///     walk.distance([[0, 0]], [[0, 4]])
/// }
/// assert_eq!(across(&Grid::full([1, 5]).walk().cost(|_| 3)), Some(12));
/// ```
pub trait Rules<const N: usize> {
    #[doc(hidden)]
    fn permit(&self) -> &impl Permit<N>;
    #[doc(hidden)]
    fn price(&self) -> &impl Price<N>;
    #[doc(hidden)]
    fn change(&self) -> &impl Change<N>;
}

impl<const N: usize, A: Permit<N>, C: Price<N>, S: Change<N>> Rules<N> for RuleSet<A, C, S> {
    fn permit(&self) -> &impl Permit<N> {
        &self.allow
    }

    fn price(&self) -> &impl Price<N> {
        &self.cost
    }

    fn change(&self) -> &impl Change<N> {
        &self.states
    }
}

/// This follows from the type of the rules, so the code for the other case is not compiled.
#[inline(always)]
pub fn has_states<const N: usize>(rules: &impl Rules<N>) -> bool {
    rules.change().states().is_some()
}

/// The number of states: 1 where there are none.
pub fn state_count<const N: usize>(rules: &impl Rules<N>) -> usize {
    rules.change().states().unwrap_or(1)
}

/// Whether no closure is set at all.
pub fn are_unset<const N: usize>(rules: &impl Rules<N>) -> bool {
    rules.permit().allows_all() && rules.price().pricing() == Pricing::Unit && !has_states(rules)
}

/// The state after `step`, unless a rule or the states forbid it.
#[inline(always)]
pub fn take<const N: usize>(rules: &impl Rules<N>, step: Step<N>) -> Option<usize> {
    match rules.permit().allows(step) {
        true => rules.change().state_after(step),
        false => None,
    }
}

/// One of each kind of closure, or [`Unset`] in its place.
#[derive(Clone, Copy, Default)]
pub struct RuleSet<A = Unset, C = Unset, S = Unset> {
    pub allow: A,
    pub cost: C,
    pub states: S,
}

/// A setting that was left alone.
#[derive(Clone, Copy, Default)]
pub struct Unset;

/// Says which steps are allowed.
pub trait Permit<const N: usize> {
    fn allows_all(&self) -> bool;
    fn allows(&self, step: Step<N>) -> bool;
}

/// The earlier rules, and one more.
#[derive(Clone, Copy)]
pub struct AlsoRule<A, F>(pub A, pub F);

impl<const N: usize> Permit<N> for Unset {
    fn allows_all(&self) -> bool {
        true
    }

    fn allows(&self, _: Step<N>) -> bool {
        true
    }
}

impl<const N: usize, A: Permit<N>, F: Fn(Step<N>) -> bool> Permit<N> for AlsoRule<A, F> {
    fn allows_all(&self) -> bool {
        false
    }

    #[inline(always)]
    fn allows(&self, step: Step<N>) -> bool {
        self.0.allows(step) && (self.1)(step)
    }
}

/// What the cost of a step depends on.
#[derive(Clone, Copy, PartialEq)]
pub enum Pricing {
    /// Nothing: each move costs 1.
    Unit,
    /// Only the cell that it enters.
    ByCell,
    /// Anything.
    ByStep,
}

/// Says what steps cost.
pub trait Price<const N: usize> {
    fn pricing(&self) -> Pricing;

    /// The cost of any step onto `cell`, unless the pricing is by step. `None` if it is negative.
    fn cost_by_cell(&self, _cell: [usize; N]) -> Option<usize> {
        Some(1)
    }

    fn cost(&self, step: Step<N>) -> usize;
}

#[derive(Clone, Copy)]
pub struct CellCost<F>(pub F);

#[derive(Clone, Copy)]
pub struct StepCost<F>(pub F);

impl<const N: usize> Price<N> for Unset {
    fn pricing(&self) -> Pricing {
        Pricing::Unit
    }

    #[inline(always)]
    fn cost(&self, step: Step<N>) -> usize {
        // A move costs 1 however far it slides, so only its first step pays.
        usize::from(step.slid == 0)
    }
}

impl<const N: usize, T: Cost, F: Fn([usize; N]) -> T> Price<N> for CellCost<F> {
    fn pricing(&self) -> Pricing {
        Pricing::ByCell
    }

    #[inline(always)]
    fn cost_by_cell(&self, cell: [usize; N]) -> Option<usize> {
        (self.0)(cell).to_usize()
    }

    #[inline(always)]
    fn cost(&self, step: Step<N>) -> usize {
        expect_whole(self.cost_by_cell(step.to))
    }
}

impl<const N: usize, T: Cost, F: Fn(Step<N>) -> T> Price<N> for StepCost<F> {
    fn pricing(&self) -> Pricing {
        Pricing::ByStep
    }

    #[inline(always)]
    fn cost(&self, step: Step<N>) -> usize {
        expect_whole((self.0)(step).to_usize())
    }
}

/// Says how steps change the state.
pub trait Change<const N: usize> {
    /// The number of states, or `None` where there are none.
    fn states(&self) -> Option<usize>;

    /// Whether the next state depends only on the cell entered and the state before.
    fn is_by_cell(&self) -> bool {
        true
    }

    /// The state after any step onto `cell` from `state`, if the change is by cell.
    fn state_on(&self, _cell: [usize; N], _state: usize) -> Option<usize> {
        Some(0)
    }

    #[inline(always)]
    fn state_after(&self, step: Step<N>) -> Option<usize> {
        self.state_on(step.to, step.state)
    }
}

/// The number of states, and the solver's closure.
#[derive(Clone, Copy)]
pub struct CellStates<F>(pub usize, pub F);

#[derive(Clone, Copy)]
pub struct StepStates<F>(pub usize, pub F);

impl<const N: usize> Change<N> for Unset {
    fn states(&self) -> Option<usize> {
        None
    }
}

impl<const N: usize, F: Fn([usize; N], usize) -> Option<usize>> Change<N> for CellStates<F> {
    fn states(&self) -> Option<usize> {
        Some(self.0)
    }

    #[inline(always)]
    fn state_on(&self, cell: [usize; N], state: usize) -> Option<usize> {
        Some(place::checked_state((self.1)(cell, state)?, self.0))
    }
}

impl<const N: usize, F: Fn(Step<N>) -> Option<usize>> Change<N> for StepStates<F> {
    fn states(&self) -> Option<usize> {
        Some(self.0)
    }

    fn is_by_cell(&self) -> bool {
        false
    }

    #[inline(always)]
    fn state_after(&self, step: Step<N>) -> Option<usize> {
        Some(place::checked_state((self.1)(step)?, self.0))
    }
}
