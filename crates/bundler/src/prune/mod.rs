//! Leaves out what the solver cannot reach.
//!
//! The first pass goes by names, and never by what still compiles: without a `Drop` impl or an
//! overriding method, a program compiles and does something else. So a trait impl stays as long as
//! its trait and its type do, and a method stays if its type does and any live code may call it.
//! ("Live" code is what the solver reaches.) A trait that is defined in the file loses the methods
//! that nothing calls, and so do its impls. An impl of any other trait stays whole.
//!
//! The second pass asks the compiler which methods and impls never run. It also merges the modules
//! of each library, and compares the MIR of the result with the MIR of what it was given.

mod expansion;
mod flatten;
mod header;
mod markers;
mod mentions;
mod missing;
mod passes;
mod reach;
mod render;
mod resolve;
mod rules;
mod survey;
mod tree;
mod uses;

pub use missing::around_obstacles;
pub use passes::{by_name, by_type};
