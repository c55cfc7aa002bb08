//! Runs a compiled bundle on the problem's fixtures.

use std::path::Path;

use anyhow::{bail, Result};
use itertools::Itertools;

use crate::judge;
use crate::workspace::Problem;

/// How many fixtures `executable` passes. It is an error if it fails any.
pub fn run_fixtures(executable: &Path, problem: &Problem) -> Result<usize> {
    let score = judge::problem(executable, problem)?;
    if !score.failures.is_empty() {
        let (failed, all) = (score.failures.len(), score.failures.len() + score.passed);
        let mut reasons = score.failures.iter().map(|(name, failure)| format!("{name}: {failure}"));
        bail!("the bundle fails {failed} of {all} fixtures:\n{}", reasons.join("\n"));
    }
    Ok(score.passed)
}
