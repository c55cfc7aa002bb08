//! [`Grid::distance`](crate::Grid::distance) and [`Grid::flood`](crate::Grid::flood), on a grid's
//! raw words.
//!
//! `flood` stands alone. `distance` tries the short cuts in `straight`, `corridor` and `turn`, and
//! then the full search in `detours`. `words` and `course` hold what they share.

mod corridor;
mod course;
mod detours;
mod distance;
mod flood;
mod straight;
mod turn;
mod words;
