//! What mixes. A call that would have no exact answer beside some setting asks for one of these
//! traits, which that setting lacks. In a cargo build, the compiler then says what to write.

use super::settings::{Both, Unset};

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "this walk has a cost already, or a `start_cost`",
        label = "add up the parts in one closure, before any `start_cost` or `join_costing`",
        note = "for `escape` with costs, give the chasers' `distances` to `closes_at`"
    )
)]
pub trait NoCost {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "this walk has states, which do not mix with more states, `regions` or `escape`",
        label = "pack all that is carried into one state, or ask this of a walk with no states"
    )
)]
pub trait NoStates {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "this needs costs that are whole numbers and add up",
        label = "write `cost` or `cost_by_cell` in place of `real_cost` or `worst_cost`"
    )
)]
pub trait WholeCost {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "a jump by `join` has no one start, so it cannot be shown to a closure on steps",
        label = "write the `_by_cell` form, or a cost and then `join_costing`, or `portals` or `add_jumps`"
    )
)]
pub trait NoJoin {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "a jump by `join` has no one start, so it cannot be shown to a closure on steps",
        label = "write `_by_cell` forms, or `join_costing` after a `cost`, or `portals` or `add_jumps`"
    )
)]
pub trait ByCell {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "this does not mix with `closes_at` or `wait_until`",
        label = "leave it out, or make the time the state, with `timed` or `states`"
    )
)]
pub trait Timeless {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "this does not mix with `wait_until`",
        label = "put all the waiting into one `wait_until` and ask a `distance`, or use `timed` alone"
    )
)]
pub trait NoWait {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "this does not mix with `timed`, whose time counts moves",
        label = "use `wait_until` alone; or with `timed`, start a source late as `(cell, time % period)`"
    )
)]
pub trait NoClock {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "this cannot follow `start_cost` or `join_costing`",
        label = "set it before `join_costing`; with `timed`, start a source late as `(cell, time % period)`"
    )
)]
pub trait NoStart {}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "`closes_at` and `wait_until` do not mix with slides",
        label = "list the cells that a slide may end on with `add_jumps`"
    )
)]
pub trait NoSlide {}

/// A motion that offers every best move, beside the cost `C` and the states `S`.
pub trait TellsTies<C, S> {}

impl<M: NoJoin, C, S> TellsTies<C, S> for M {}

impl NoCost for Unset {}
impl NoStates for Unset {}
impl WholeCost for Unset {}
/// `start_cost` asks this of the type of the distances, since it takes a worst cost too.
impl WholeCost for usize {}
impl ByCell for Unset {}
impl Timeless for Unset {}
impl NoWait for Unset {}
impl NoClock for Unset {}
impl NoStart for Unset {}

impl<A: ByCell, B: ByCell> ByCell for Both<A, B> {}
impl<A: Timeless, B: Timeless> Timeless for Both<A, B> {}
impl<A: NoWait, B: NoWait> NoWait for Both<A, B> {}
