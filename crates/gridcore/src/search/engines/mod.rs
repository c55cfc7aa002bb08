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

pub mod bfs;
pub mod hashed;
pub mod parts;
pub mod queue;
pub mod runs;
pub mod sweep;
pub mod tiles;
