//! Contest input and output.
//!
//! `input` holds the text that has arrived. On top of it each form of input has a file: `tokens`,
//! `legend` for grids, `table`, `lines` and `picture`. Grids and tables share `rows`. `run` joins an
//! input, a solver and an `output`.
//!
//! That reader trusts its input to be well laid out, as a judge's is, but never invents a value. The
//! cargo build adds the layer `strict`, which counts lines, refuses likely slips and explains each
//! refusal. It never supplies a value, so both builds read the same. A bundle has `lenient` there.

#[cfg(feature = "flush-at-exit")]
pub mod buffer;
pub mod drawing;
pub mod error;
pub mod input;
pub mod legend;
#[cfg(not(feature = "local"))]
mod lenient;
mod lines;
pub mod output;
pub mod picture;
mod print;
mod rows;
pub mod run;
#[cfg(feature = "local")]
mod strict;
mod table;
pub mod tokens;
