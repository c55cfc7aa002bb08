//! Runs a compiled bundle on the problem's fixtures.

use std::path::Path;

use anyhow::{bail, Result};

use crate::judge::fixture::{self, Origin};
use crate::judge::Referee;
use crate::process::Program;
use crate::text;
use crate::workspace::{Problem, Workspace};

/// How a bundle did on fixtures of which it failed none.
#[derive(Default)]
pub struct Trial {
    pub passed: usize,
    /// Those with no known answer, or with only a score.
    pub undecided: usize,
}

/// Runs `executable` on the problem's valid fixtures, each as a judge would hold it. It is an error
/// if it fails any. A dialogue with no interactor cannot be run.
pub fn run_fixtures(workspace: &Workspace, problem: &Problem, executable: &Path) -> Result<Trial> {
    let mut trial = Trial::default();
    if problem.judging.lacks_interactor() {
        return Ok(trial);
    }
    let referee = Referee::of(workspace, problem)?.with_plain_inputs();
    let solver = Program::at(executable);
    let mut fixtures = fixture::find(&problem.fixtures, Origin::Project)?.fixtures;
    // A judge sends no invalid input, so a bundle leaves out most of the checks that refuse one.
    fixtures.retain(|fixture| !fixture.is_invalid());
    let mut reasons = Vec::new();
    for fixture in &fixtures {
        let name = text::escaped(&fixture.name);
        match referee.judge_fixture(&solver, fixture)?.outcome {
            Ok(()) => trial.passed += 1,
            Err(failure) if failure.verdict.is_undecided() => trial.undecided += 1,
            Err(failure) if failure.verdict.blames_the_judge() => bail!("{name}: {failure}"),
            Err(failure) => reasons.push(format!("{name}: {failure}")),
        }
    }
    if !reasons.is_empty() {
        let (failed, all) = (reasons.len(), fixtures.len());
        bail!("the bundle fails {failed} of {all} fixtures:\n{}", reasons.join("\n"));
    }
    Ok(trial)
}
