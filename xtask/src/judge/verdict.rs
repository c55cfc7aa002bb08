//! The verdicts, and those that follow from how a run ended.
//!
//! To add one, give [`Verdict`] a variant and its words in `Display`. Return it from this module
//! if it concerns the run, from `compare` if it concerns the text, or from `examiner` if a checker
//! or an interactor gives it. Every task then reports it.

use std::fmt;

use crate::judge::diff;
use crate::process::{Limits, Resource, Run, MB};
use crate::text;

/// How many of the last lines of a program's debug text are shown, and of a panic's first lines.
const QUOTED_LINES: usize = 8;

/// Why a run was not accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    WrongAnswer,
    /// Only white space differs.
    PresentationError,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    /// A score that is known to be less than full.
    PartialScore,
    /// A score, out of a maximum that is not known.
    Score,
    /// It ran well on an input with no known answer.
    NotJudged,
    /// The fixture's own files are at fault, so nothing was run.
    BadFixture,
    /// The checker crashed, hung or could not start, so nothing is known of the answer.
    CheckerFailed,
    /// So did the interactor.
    InteractorFailed,
}

/// A verdict, and a few lines that explain it.
#[derive(Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub detail: String,
}

/// `Ok` for a run that is known to be right.
pub type Outcome = Result<(), Failure>;

/// How a solver did on one input.
pub struct Judgement {
    /// `None` if it could not be run.
    pub run: Option<Run>,
    pub outcome: Outcome,
}

/// The run must keep to its limits and exit with status 0. A failure quotes its messages.
pub fn finished(run: &Run, limits: Limits) -> Outcome {
    succeeded(run, limits).map_err(|failure| failure.quoting(run))
}

/// The run must keep to its limits and exit with status 0.
pub(super) fn succeeded(run: &Run, limits: Limits) -> Outcome {
    within_limits(run, limits)?;
    if run.status.success() {
        Ok(())
    } else {
        Err(crash(run))
    }
}

/// The run must refuse its input: exit status 1, and a message. A panic is no refusal.
pub(super) fn refused(run: &Run, limits: Limits) -> Outcome {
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

/// The run must keep to its limits.
pub(super) fn within_limits(run: &Run, limits: Limits) -> Outcome {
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

/// The failure of a fixture that must have an answer, and has none.
pub fn no_answer(fixture: &str) -> Failure {
    let name = text::escaped(fixture);
    Verdict::BadFixture.because(format!("{name} has no expected file, such as {name}.out"))
}

fn crash(run: &Run) -> Failure {
    Verdict::RuntimeError.because(run.status.to_string())
}

impl Verdict {
    pub fn because(self, detail: impl Into<String>) -> Failure {
        Failure { verdict: self, detail: detail.into() }
    }

    /// Nothing is wrong with the run, but neither is it known to be right.
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::Score | Self::NotJudged)
    }

    /// The fault lies with the checker or the interactor, and not with the solver.
    pub fn blames_the_judge(self) -> bool {
        matches!(self, Self::CheckerFailed | Self::InteractorFailed)
    }
}

impl Failure {
    /// Adds lines to the explanation.
    pub(super) fn and(self, more: &str) -> Self {
        self.verdict.because(format!("{}\n{more}", self.detail))
    }

    /// Adds the end of the run's debug text, and its first panic, wherever that stands.
    fn quoting(self, run: &Run) -> Self {
        let said = String::from_utf8_lossy(&run.stderr);
        let panic = said.find(" panicked at ").and_then(|at| said[..at].rfind("thread '"));
        let (before, panic) = said.split_at(panic.unwrap_or(said.len()));
        let before = diff::abridged(before.trim().as_bytes(), 0, QUOTED_LINES);
        let panic = diff::abridged(panic.trim().as_bytes(), QUOTED_LINES, QUOTED_LINES / 2);
        match format!("{before}\n{panic}").trim() {
            "" => self,
            quoted => self.and(&format!("standard error:\n{}", diff::indent(quoted))),
        }
    }
}

impl Judgement {
    /// A failure quotes the run's messages.
    pub(super) fn of(run: Run, outcome: Outcome) -> Self {
        Self { outcome: outcome.map_err(|failure| failure.quoting(&run)), run: Some(run) }
    }

    pub(super) fn unrun(failure: Failure) -> Self {
        Self { run: None, outcome: Err(failure) }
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
            Self::PartialScore => "partial score",
            Self::Score => "score",
            Self::NotJudged => "not judged",
            Self::BadFixture => "bad fixture",
            Self::CheckerFailed => "checker failed",
            Self::InteractorFailed => "interactor failed",
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.verdict, diff::indent(&self.detail))
    }
}

impl std::error::Error for Failure {}
