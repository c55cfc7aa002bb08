//! Runs a solver and says whether it was right. Every task judges through a [`Referee`].
//!
//! | Module | Job |
//! | --- | --- |
//! | `fixture` | Finds the inputs and their expected files |
//! | `referee` | Runs a program with the problem's limits and files |
//! | `compare`, `checker` | Hold an output against the answer, as text or by a program |
//! | `verdict` | Lists the verdicts. A new one starts there |
//! | `diff` | Shows an output to a person |

mod checker;
mod compare;
pub mod diff;
pub mod fixture;
mod referee;
pub mod verdict;

pub use referee::{Judgement, Referee};
