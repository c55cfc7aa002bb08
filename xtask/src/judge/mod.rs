//! Runs a solver and says whether it was right. Every task judges through a [`Referee`].
//!
//! | Module | Job |
//! | --- | --- |
//! | `referee` | Puts the others together, as a problem's settings say |
//! | `stage` | Runs a program with the problem's limits and files |
//! | `fixture` | Finds the inputs and their expected files |
//! | `interaction` | Gives the verdict on a dialogue |
//! | `examiner` | Calls a checker or an interactor, and reads its verdict |
//! | `compare`, `numbers` | Hold an output against the answer, as text |
//! | `verdict` | Lists the verdicts. A new one starts there |
//! | `diff` | Shows an output to a person |

mod compare;
pub mod diff;
mod examiner;
pub mod fixture;
mod interaction;
mod numbers;
mod referee;
mod stage;
pub mod verdict;

pub use referee::Referee;
pub use verdict::Judgement;
