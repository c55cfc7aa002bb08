//! Searches: what a solver asks, above the engines that answer it.
//!
//! ```text
//! boxed (Search)                                       states (StateSearch)
//!   |                                                    |
//! walk (the settings), questions, layers, distances, regions, route
//!   |                                                    |
//! engines/: bfs (the plain queue-based BFS), queue, tiles, sweep, runs, hashed
//!   |
//! motion (where a move leads), rules (the solver's closures), cost, place
//! ```
//!
//! `wordwise` stands apart: it holds `Grid::distance` and `Grid::flood`, which take no settings.

mod boxed;
mod cost;
mod distances;
mod engines;
mod layers;
mod motion;
mod place;
mod questions;
mod regions;
mod route;
mod rules;
mod states;
mod walk;
mod wordwise;

pub use self::boxed::Search;
pub use self::cost::Cost;
pub use self::distances::Distances;
pub use self::layers::{Layer, Layers};
pub use self::place::Place;
pub use self::regions::Regions;
pub use self::route::Route;
pub use self::rules::{Rules, Step};
pub use self::states::{Next, StateSearch};
pub use self::walk::Walk;
