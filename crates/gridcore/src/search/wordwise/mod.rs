//! The plain searches, with face moves and no rules, on a grid's raw words.
//!
//! `flood` stands alone. `distance` tries the short cuts in `tiny`, `straight`, `corridor` and
//! `turn`, and then the full search in `detours`, which leaves mazes to `thin`. `words` and `course`
//! hold what they share.

mod corridor;
mod course;
mod detours;
mod distance;
mod flood;
mod straight;
mod thin;
mod tiny;
mod turn;
mod words;
