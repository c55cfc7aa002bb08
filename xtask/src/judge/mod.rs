//! Runs an executable on fixtures.

pub mod diff;
pub mod fixture;
pub mod verdict;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use self::fixture::{Fixture, Origin};
use self::verdict::{Failure, Verdict};
use crate::process::{self, Limits, Run};
use crate::workspace::Problem;

/// How an executable did on all of a problem's fixtures.
#[derive(Default)]
pub struct Score {
    pub passed: usize,
    /// By the fixture's name.
    pub failures: Vec<(String, Failure)>,
}

/// How it did on one.
pub struct Judgement {
    /// `None` for a bad fixture.
    pub run: Option<Run>,
    pub outcome: Result<(), Failure>,
}

/// Judges any executable on the problem's own fixtures, the invalid ones too. Prints nothing.
pub fn problem(executable: &Path, problem: &Problem) -> Result<Score> {
    let mut score = Score::default();
    for case in fixture::find(&problem.fixtures, Origin::Project)? {
        match fixture(executable, &case, problem.limits)?.outcome {
            Ok(()) => score.passed += 1,
            Err(failure) => score.failures.push((case.name, failure)),
        }
    }
    Ok(score)
}

pub fn fixture(executable: &Path, fixture: &Fixture, mut limits: Limits) -> Result<Judgement> {
    let input = match open(fixture) {
        Ok(input) => input,
        Err(fault) => {
            return Ok(Judgement { run: None, outcome: Err(Verdict::BadFixture.because(fault)) })
        }
    };
    for file in &fixture.expected {
        limits.output = limits.output.max(2 * fs::metadata(file)?.len());
    }
    let run = process::run(Command::new(executable), &input, limits)?;

    let mut outcome = if fixture.is_invalid() {
        verdict::refused(&run, limits)
    } else {
        verdict::finished(&run, limits)
    };
    for file in &fixture.expected {
        let mut expected = fs::read(file)?;
        if fixture.origin == Origin::User && expected != run.stdout {
            expected = without_crlf(&expected);
        }
        outcome = outcome.and_then(|()| verdict::same_output(&expected, &run.stdout));
    }
    Ok(Judgement { run: Some(run), outcome })
}

/// The text with each CRLF as LF.
pub fn without_crlf(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for line in diff::lines(text) {
        match line.strip_suffix(b"\r\n") {
            Some(content) => plain.extend(content.iter().chain(b"\n")),
            None => plain.extend(line),
        }
    }
    plain
}

fn open(fixture: &Fixture) -> Result<File, String> {
    let Fixture { name, input, expected, .. } = fixture;
    if expected.is_empty() && !fixture.is_invalid() {
        return Err(format!("{name}.in has no expected file: add {name}.out"));
    }
    File::open(input).map_err(|error| format!("cannot read {name}.in: {error}"))
}
