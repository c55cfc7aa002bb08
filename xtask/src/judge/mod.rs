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

use std::path::Path;

use anyhow::{bail, Result};

use crate::judge::fixture::Origin;
use crate::judge::verdict::{Failure, Verdict};
use crate::process::Program;
use crate::workspace::Problem;
pub use referee::{Judgement, Referee};

/// How an executable did on all of a problem's fixtures.
#[derive(Default)]
pub struct Score {
    pub passed: usize,
    /// By the fixture's name.
    pub failures: Vec<(String, Failure)>,
}

/// Judges any executable on the problem's own fixtures, the invalid ones too. Prints nothing.
/// An interactive problem has none that can be run.
pub fn problem(executable: &Path, problem: &Problem) -> Result<Score> {
    let mut score = Score::default();
    if problem.judging.is_interactive {
        return Ok(score);
    }
    let (referee, solver) = (Referee::of(problem)?, Program::at(executable));
    for fixture in fixture::find(&problem.fixtures, Origin::Project)?.fixtures {
        match referee.judge_fixture(&solver, &fixture)?.outcome {
            Ok(()) => score.passed += 1,
            Err(failure) if failure.verdict == Verdict::CheckerFailed => {
                bail!("{}: {failure}", fixture.name)
            }
            Err(failure) => score.failures.push((fixture.name, failure)),
        }
    }
    Ok(score)
}
