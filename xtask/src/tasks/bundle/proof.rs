//! Compiles a bundle with rustc alone, and runs it on the problem's fixtures.

use std::env::consts::EXE_SUFFIX;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{Edition, Message};
use itertools::Itertools;

use super::crates::{self, Crate};
use super::rustc;
use crate::judge;
use crate::workspace::Problem;

/// What a bundle that holds was shown to do.
pub struct Proof {
    /// How many fixtures it passed, which is all that there are.
    pub fixtures: usize,
    /// What the compiler had to say.
    pub warnings: String,
}

/// The compiler's flags for the `provided` crates, which cargo builds in the judge's stead.
pub fn externs(problem: &Problem, provided: &[&Crate]) -> Result<Vec<String>> {
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let log = crates::cargo(
        problem,
        &["build", "--release", "--message-format=json-render-diagnostics"],
    )?;
    let built = Message::parse_stream(log.as_bytes()).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    });
    let built = built.collect_vec();
    let flags = provided.iter().map(|it| {
        let artifact = built.iter().rfind(|built| {
            built.package_id == it.package.id && built.target.name == it.target.name
        });
        let file = artifact
            .and_then(|it| it.filenames.first())
            .with_context(|| format!("cargo did not build {}", it.name()))?;
        Ok([
            format!("--extern={}={file}", it.name()),
            format!("-Ldependency={}", file.with_file_name("")),
        ])
    });
    flags.flatten_ok().collect()
}

pub fn prove(
    source: &str,
    edition: Edition,
    externs: &[String],
    problem: &Problem,
) -> Result<Proof> {
    let folder = tempfile::tempdir()?;
    let flags = [externs, &["-O".into()]].concat();
    let output = rustc::compile(folder.path(), source, edition, &flags)?;
    let messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
    ensure!(
        output.status.success(),
        "the bundle does not compile in edition {edition}:\n{messages}"
    );

    let score = judge::problem(&folder.path().join(format!("main{EXE_SUFFIX}")), problem)?;
    if !score.failures.is_empty() {
        let (failed, all) = (score.failures.len(), score.failures.len() + score.passed);
        let mut reasons = score.failures.iter().map(|(name, failure)| format!("{name}: {failure}"));
        bail!("the bundle fails {failed} of {all} fixtures:\n{}", reasons.join("\n"));
    }
    Ok(Proof { fixtures: score.passed, warnings: messages })
}
