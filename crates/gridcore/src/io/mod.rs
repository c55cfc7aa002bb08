//! Contest input and output: the part that goes to a judge.
//!
//! `input` holds the text that has arrived. On top of it each form of input has a file: `tokens`,
//! `legend` for grids, `table`, `lines` and `picture`. Grids and tables share the rules in `rows`. `run`
//! joins an input, a solver and an `output`, behind which is a `buffer`.

pub mod buffer;
pub mod drawing;
pub mod error;
#[cfg(feature = "local")]
mod explain;
pub mod input;
pub mod legend;
mod lines;
pub mod output;
pub mod picture;
mod print;
mod rows;
pub mod run;
#[cfg(feature = "local")]
mod saved;
mod table;
pub mod tokens;
