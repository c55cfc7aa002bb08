//! Bitset-backed grids, word-at-a-time BFS and strict contest input.
//!
//! Data flows one way: [`Input`] turns bytes into a [`Grid`], a search turns that into an answer,
//! and [`Output`] prints it. [`run`] is the `main` around all three.
//!
//! ```
//! use gridcore::{Input, Legend, Output, Result};
//!
//! const MAZE: Legend<2> = Legend { open: ".", wall: "#", marks: ["S", "E"] };
//!
//! fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
//!     let size: [usize; 2] = input.read()?;
//!     let (open, [start, exit]) = input.grid(size, &MAZE)?;
//!     match open.distance(start, exit) {
//!         Some(steps) => writeln!(out, "{steps}")?,
//!         None => writeln!(out, "no way")?,
//!     }
//!     Ok(())
//! }
//!
//! assert_eq!(gridcore::answer("2 3\nS#E\n...\n", solve)?, "4\n");
//! # Ok::<(), gridcore::Error>(())
//! ```
//!
//! Coordinates run level, row, column everywhere, counted from 0.
//!
//! | To find | Use |
//! | --- | --- |
//! | the steps or the route between two cells | [`Grid::distance`], [`Grid::route`] |
//! | all that some cells reach | [`Grid::flood`] |
//! | the same with other [`moves`], rules, costs, slides or several ends | [`Walk`] |
//! | the distance to every cell, the farthest cells, or [`Regions`] | [`Walk`] |
//! | a way that depends on keys, facing or time | [`Walk::states`] |
//! | a way through states that are no cell and small number | [`StateSearch`] |
//!
//! Bad input is an [`Error`]; misuse of the API panics. When a grid or a search runs out of memory
//! it unwinds without a message, and [`run`] reports that as an error.
//!
//! The default feature `bitvec` stores grids in a `bitvec::BitVec`. Without it gridcore needs only
//! std, and behaves the same.

#![warn(missing_docs)]

mod cli;
mod error;
mod grid;
mod input;
mod memory;
mod output;
mod search;
mod simd;

pub use crate::cli::{answer, run, run_with_files};
pub use crate::error::{Error, Result};
pub use crate::grid::picture::Picture;
pub use crate::grid::table::Table;
pub use crate::grid::{moves, Grid, GridIter};
pub use crate::input::{Input, Legend, Token, Until};
pub use crate::output::{Colour, Drawing, OrMinusOne, Output};
pub use crate::search::{
    Cost, Distances, Layer, Layers, Next, Place, Regions, Route, Rules, Search, StateSearch, Step,
    Walk,
};
