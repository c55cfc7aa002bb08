//! Grids for contest problems: searches, sums, unions and shifts, with strict input.
//!
//! Data flows one way: [`Input`] turns bytes into a [`Grid`], a search or a tool turns that into
//! an answer, and [`Output`] prints it. [`run`] is the `main` around all three.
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
//! | anything with other [`moves`], rules, costs, states or several ends | a [`Walk`], and its [`Questions`] |
//! | a way through states that are a few cells and small numbers | [`BoundedSearch`] |
//! | a way through any other states | [`StateSearch`] |
//! | what happens to all cells at once | [`Grid::neighbour_counts`], [`Grid::shifted`], [`Grid::sight_counts`] |
//! | sums over boxes, or the result of additions to boxes | [`BoxSums`], [`BoxAdditions`] |
//! | groups of cells as they merge | [`UnionFind`], [`Table::pairs_by`] |
//! | the state after very many rounds | [`repeat()`] |
//!
//! Bad input is an [`Error`]; misuse of the API panics.
//!
//! Bundles switch off the default features, and then gridcore needs only std. `bitvec` stores grids
//! in a `bitvec::BitVec`. `local` adds what helps on your own computer: arguments, other encodings,
//! colour, and strict checks of the input. `memory-message` says why a program ends when memory runs
//! out. `flush-at-exit` keeps the output at `process::exit`, and a bundle has it where that is called.

#![warn(missing_docs)]
// Before edition 2021, a panic message with no argument is printed as it stands, braces and all.
#![allow(clippy::uninlined_format_args)]

mod bfs;
mod boxes;
mod cost;
mod grid;
mod hash;
mod io;
#[cfg(not(feature = "local"))]
mod judged;
#[cfg(feature = "local")]
mod local;
mod memory;
mod places;
mod queue;
mod regions;
mod repeat;
mod route;
mod scratch;
mod states;
mod union_find;
mod walk;
mod wordwise;

pub use crate::boxes::{BoxAdditions, BoxSums};
pub use crate::cost::{Cost, Total};
pub use crate::grid::counts::NeighbourCounts;
pub use crate::grid::picture::Picture;
pub use crate::grid::size::manhattan;
pub use crate::grid::table::{Neighbours, Table};
pub use crate::grid::{moves, Grid, GridIter};
pub use crate::io::drawing::{Colour, Drawing};
pub use crate::io::error::{Error, Result};
pub use crate::io::input::Input;
pub use crate::io::legend::Legend;
pub use crate::io::output::{OrMinusOne, Output};
pub use crate::io::picture::Until;
pub use crate::io::run::answer;
pub use crate::io::tokens::Token;
#[cfg(not(feature = "local"))]
pub use crate::judged::{run, run_with_files};
#[cfg(feature = "local")]
pub use crate::local::{run, run_with_files};
pub use crate::places::{Place, Places};
pub use crate::regions::Regions;
pub use crate::repeat::repeat;
pub use crate::route::Route;
pub use crate::states::bounded::{BoundedSearch, Onward};
pub use crate::states::bounds::Bounded;
pub use crate::states::{Next, StateSearch};
pub use crate::union_find::UnionFind;
pub use crate::walk::arrows::Arrows;
pub use crate::walk::best::BestRoutes;
pub use crate::walk::distances::Distances;
pub use crate::walk::estimate::Guided;
pub use crate::walk::hexagons::Shifted;
pub use crate::walk::layers::{Layer, Layers};
pub use crate::walk::nearest::Territories;
pub use crate::walk::search::Rules;
pub use crate::walk::settings::Step;
pub use crate::walk::{Questions, Walk};
