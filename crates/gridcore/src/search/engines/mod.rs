//! The loops that answer a search. Start with `bfs`, which the others elaborate.
//!
//! | Engine | Goes | Serves |
//! | --- | --- | --- |
//! | `bfs` | a cell at a time: the plain queue-based BFS | a route, for a walk that has only moves |
//! | `queue` | a batch of cells at a time, or by Dijkstra's search | any settings, and any question |
//! | `tiles` | up to 64 cells at a time | distances, for a walk that has only moves |
//! | `sweep` | a whole small board at a time, with no allocation | the same, for one distance |
//! | `runs` | by union-find, with no distances | regions |
//! | `hashed` | a state at a time, through a hash table | states with no bound |
//!
//! The other files are their parts.

pub mod bfs;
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
