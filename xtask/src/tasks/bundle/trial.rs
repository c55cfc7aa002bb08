//! Runs a compiled bundle on the problem's fixtures.

use std::path::Path;

use anyhow::{bail, Result};

use crate::judge::fixture::{self, Origin};
use crate::judge::verdict::Verdict;
use crate::judge::Referee;
use crate::process::Program;
use crate::workspace::Problem;

/// How many of the problem's fixtures `executable` passes, the invalid ones too. It is an error if
/// it fails any. An interactive problem has none that can be run.
pub fn run_fixtures(executable: &Path, problem: &Problem) -> Result<usize> {
    if problem.judging.is_interactive {
        return Ok(0);
    }
    let (referee, solver) = (Referee::of(problem)?, Program::at(executable));
    let fixtures = fixture::find(&problem.fixtures, Origin::Project)?.fixtures;
    let mut reasons = Vec::new();
    for fixture in &fixtures {
        let Err(failure) = referee.judge_fixture(&solver, fixture)?.outcome else { continue };
        let reason = format!("{}: {failure}", fixture.name);
        if failure.verdict == Verdict::CheckerFailed {
            bail!(reason);
        }
        reasons.push(reason);
    }
    if !reasons.is_empty() {
        let (failed, all) = (reasons.len(), fixtures.len());
        bail!("the bundle fails {failed} of {all} fixtures:\n{}", reasons.join("\n"));
    }
    Ok(fixtures.len())
}
