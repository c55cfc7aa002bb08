//! The verdicts, and those that follow from how a run ended.
//!
//! To add one, give [`Verdict`] a variant and its words in `Display`. Return it from this module
//! if it concerns the run, from `compare` if it concerns the text, or from `checker` if a checker
//! gives it. Every task then reports it.

use std::fmt;

use crate::judge::diff;
use crate::process::{Limits, Resource, Run, MB};

/// The most lines of a crashed program's message that are shown.
const CRASH_LINES: usize = 8;

/// Why a run was not accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    WrongAnswer,
    /// Only white space differs.
    PresentationError,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    /// The fixture's own files are at fault, so nothing was run.
    BadFixture,
    /// The checker crashed, hung or could not start, so nothing is known of the answer.
    CheckerFailed,
}

/// A verdict, and a few lines that explain it.
#[derive(Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub detail: String,
}

/// The run must keep to its limits and exit with status 0.
pub fn finished(run: &Run, limits: Limits) -> Result<(), Failure> {
    within_limits(run, limits)?;
    if run.status.success() {
        Ok(())
    } else {
        Err(crash(run))
    }
}

/// The run must refuse its input: exit status 1, and a message. A panic is no refusal.
pub fn refused(run: &Run, limits: Limits) -> Result<(), Failure> {
    within_limits(run, limits)?;
    let fault = match run.status.code() {
        Some(1) if !run.stderr.trim_ascii().is_empty() => return Ok(()),
        Some(1) => "the input was refused, but with no message on standard error",
        Some(0) => {
            "the input must be refused with exit status 1 and a message, but the status was 0"
        }
        _ => return Err(crash(run)),
    };
    Err(Verdict::WrongAnswer.because(fault))
}

impl Verdict {
    pub fn because(self, detail: impl Into<String>) -> Failure {
        Failure { verdict: self, detail: detail.into() }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "presentation error",
            Self::RuntimeError => "runtime error",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::BadFixture => "bad fixture",
            Self::CheckerFailed => "checker failed",
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.verdict, diff::indent(&self.detail))
    }
}

impl std::error::Error for Failure {}

/// The run must keep to its limits.
pub fn within_limits(run: &Run, limits: Limits) -> Result<(), Failure> {
    let Some(resource) = run.exceeded else { return Ok(()) };
    Err(match resource {
        Resource::Time => {
            Verdict::TimeLimit.because(format!("ran for more than {} ms", limits.time.as_millis()))
        }
        Resource::Memory => {
            Verdict::MemoryLimit.because(format!("used more than {} MB", limits.memory / MB))
        }
        Resource::Output => Verdict::WrongAnswer
            .because(format!("passed the output limit of {} MB", limits.output / MB)),
    })
}

fn crash(run: &Run) -> Failure {
    let message = diff::excerpt(run.stderr.trim_ascii(), CRASH_LINES);
    Verdict::RuntimeError.because(format!("{}\n{message}", run.status).trim_end())
}
