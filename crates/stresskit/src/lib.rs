//! What a problem needs for `cargo xtask stress` and `cargo xtask bench`.
//!
//! A problem's *kit* is a cargo example named `<problem>-kit`. It holds a generator, a naive
//! oracle and any workloads, and hands them to [`main`]:
//!
//! ```no_run
//! use stresskit::Dice;
//!
//! fn generate(dice: &mut Dice) -> String {
//!     let [rows, cols] = [dice.side(1..=50), dice.side(1..=50)];
//!     format!("{rows} {cols}\n{}", dice.maze([rows, cols], b""))
//! }
//!
//! fn oracle(input: &str) -> String {
//!     format!("{}\n", input.matches('#').count())
//! }
//!
//! fn main() {
//!     stresskit::main(generate, oracle, &[]);
//! }
//! ```
//!
//! A [`Kit`] may also leave the oracle out, add a checker where several answers are right, or
//! play the judge's part in a [`Dialogue`]. [`Cells::walk`] checks a route.
//!
//! Nobody writes a shrinker. The [`Dice`] record their draws, and a failing input is shrunk by
//! running the generator again on simpler draws, so whatever comes out is a valid input.

#![warn(missing_docs)]

mod cells;
mod dialogue;
mod dice;
mod kit;
mod maze;
mod shrink;
mod walk;
#[doc(hidden)]
pub mod wire;

pub use cells::Cells;
pub use dialogue::Dialogue;
pub use dice::Dice;
pub use kit::Kit;
pub use walk::UDLR;

/// A name, and the maker of a large input for `cargo xtask bench`. Its second argument is the
/// scale: 1 unless the input is to be that many times as large.
pub type Workload = (&'static str, fn(&mut Dice, usize) -> String);

/// The whole `main` of a [`Kit`] that has an oracle and no checker.
///
/// `generate` makes one valid input, and must take all its randomness from the dice. `oracle`
/// returns the exact output for it, line ends included.
pub fn main(generate: fn(&mut Dice) -> String, oracle: fn(&str) -> String, workloads: &[Workload]) {
    Kit::new(generate).oracle(oracle).workloads(workloads).run();
}
