//! Leaves out what the solver cannot reach.
//!
//! It goes by names, never by what still compiles: a program without a `Drop` impl or an overriding
//! method compiles, and does something else. So a trait impl stays as long as its trait and type do,
//! and a method stays if its type does and any live code may call it. A trait of the file loses the
//! methods that nothing calls, and so do its impls; an impl of any other trait stays whole. A second
//! pass asks the compiler which calls really lead to each method, and which impls never run. It
//! also merges the modules of each library, and holds the result against the MIR of what it was given.

mod expansion;
mod flatten;
mod header;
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
