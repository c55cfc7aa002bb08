//! Breadth-first search a cell or a state at a time, with any moves, rules and 0/1 costs.

mod cells;
mod numbering;
mod queue;
mod regions;
mod route;
mod states;
mod wordwise;

pub use self::cells::Search;
pub use self::regions::Regions;
pub use self::route::Route;
pub use self::states::{Next, StateSearch};
