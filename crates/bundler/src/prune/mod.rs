//! Leaves out what the solver cannot reach.
//!
//! It goes by names, never by what still compiles: a program without a `Drop` impl or an overriding
//! method compiles, and does something else. So a trait impl stays, whole, as long as its trait and
//! type do, and a method stays if its type does and any live code may call it. A second pass asks
//! the compiler which of those calls really lead to it.

mod assertions;
mod expansion;
mod header;
mod mentions;
mod missing;
mod namesakes;
mod passes;
mod reach;
mod render;
mod resolve;
mod rules;
mod tree;

pub use missing::around_obstacles;
pub use passes::{by_name, by_type};
