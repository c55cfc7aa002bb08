//! The loops that answer a search. Each exists because the one above it is slow at something.
//!
//! | Engine | Goes | Serves |
//! | --- | --- | --- |
//! | `queue` | a cell at a time: the queue-based BFS, or Dijkstra's search | any settings, and routes |
//! | `tiles` | up to 64 cells at a time | a walk that has only moves |
//! | `sweep` | a whole small board at a time, with no allocation | the same, for one distance |
//! | `runs` | by union-find, with no distances | regions |
//! | `hashed` | a state at a time, through a hash table | states with no bound |
//!
//! The other files are their parts.

mod board;
mod buckets;
mod frame;
mod goals;
pub mod hashed;
mod link;
pub mod marks;
mod numbering;
mod offers;
mod pile;
mod plain;
mod queue;
mod ruled;
pub mod runs;
mod shortcut;
pub mod sweep;
pub mod tiles;
mod tolls;
mod trail;
mod unclaimed;

pub use self::board::Node;
pub use self::link::Link;
pub use self::queue::Queue;
pub use self::trail::Trail;
