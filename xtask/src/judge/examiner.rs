//! The judge's own programs: a checker, which reads an output, and an interactor, which talks.
//!
//! | Style | Checker | Interactor |
//! | --- | --- | --- |
//! | testlib | `INPUT OUTPUT ANSWER` | the same, but it writes `OUTPUT` |
//! | Kattis | `INPUT ANSWER FEEDBACK/ [flags] < OUTPUT` | the same, with no `OUTPUT` |
//!
//! Its message is what it prints, and what it writes in `FEEDBACK/judgemessage.txt`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::judge::diff;
use crate::judge::verdict::{self, Failure, Outcome, Verdict};
use crate::process::{self, Job, Limits, Program, Run, ScratchDir};
use crate::settings::CheckerStyle;

pub const LIMITS: Limits = Limits { time: Duration::from_secs(10), ..Limits::AMPLE };

/// How many of a message's first lines are shown, and how many of its last.
const MESSAGE_LINES: usize = 4;

/// The exit status of testlib's `quitp`.
const POINTS: i32 = 7;
/// The statuses with which a Kattis validator gives its verdict.
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

#[derive(Clone)]
pub struct Examiner {
    pub program: Program,
    pub style: CheckerStyle,
    pub flags: Vec<String>,
    /// Where it runs.
    pub dir: PathBuf,
    pub limits: Limits,
    /// The verdict when it fails itself.
    pub failed: Verdict,
}

/// The files of one call.
pub struct Call<'a> {
    examiner: &'a Examiner,
    folder: ScratchDir,
}

impl Examiner {
    /// Runs it as a checker.
    pub fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Outcome> {
        let call = self.call(input, output, answer)?;
        let stdin = fs_err::File::open(call.path("output"))?;
        match (Job { stdin: Some(stdin.file()), ..call.job() }).run() {
            Ok(run) => Ok(call.ruling(&run)),
            Err(error) => self.blame_if_unstarted(error).map(Err),
        }
    }

    pub fn call(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Call<'_>> {
        let folder = ScratchDir::new()?;
        for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
            folder.write(name, text)?;
        }
        fs_err::create_dir(folder.path().join("feedback"))?;
        Ok(Call { examiner: self, folder })
    }

    /// That it cannot start is its own failure. Any other error stays one.
    pub fn blame_if_unstarted(&self, error: anyhow::Error) -> Result<Failure> {
        match error.downcast_ref::<process::CannotStart>() {
            Some(cause) if self.program.executable == Path::new(&cause.program) => {
                Ok(self.failed.because(cause.to_string()))
            }
            _ => Err(error),
        }
    }

    /// Whether this status rules out both acceptance and a score.
    pub fn objects(&self, status: ExitStatus) -> bool {
        match self.style {
            CheckerStyle::Testlib => !matches!(status.code(), Some(0 | POINTS)),
            CheckerStyle::Kattis => status.code() != Some(KATTIS_ACCEPTS),
        }
    }

    /// The verdict that a run stands for. A signal leaves no exit status.
    fn meaning(&self, run: &Run) -> Result<(), Verdict> {
        use CheckerStyle::{Kattis, Testlib};
        let said = String::from_utf8_lossy(&run.stderr);
        let said_after = |start| said.lines().find_map(|line| line.strip_prefix(start));
        let points = said_after("points ").and_then(|rest| rest.split(' ').next()?.parse().ok());
        match (self.style, run.status.code()) {
            // testlib's `_pc(n)` exits with `n`, so only its words tell it from any other verdict.
            (Testlib, Some(_)) if said_after("partially correct (").is_some() => {
                Err(Verdict::PartialScore)
            }
            (Testlib, Some(POINTS)) if points.is_some_and(|points: f64| points <= 0.0) => {
                Err(Verdict::PartialScore)
            }
            (Testlib, Some(POINTS)) if said_after("points ").is_some() => Err(Verdict::Score),
            (Testlib, Some(0)) | (Kattis, Some(KATTIS_ACCEPTS)) => Ok(()),
            (Testlib, _) if self.is_script_crash(&said) => Err(self.failed),
            (Testlib, Some(1)) | (Kattis, Some(KATTIS_REJECTS)) => Err(Verdict::WrongAnswer),
            (Testlib, Some(2)) => Err(Verdict::PresentationError),
            // testlib's own failure, a Kattis validator that was called in the wrong style, a Rust
            // panic, and a shell's word for a command that is missing or was killed.
            (Testlib, Some(3 | KATTIS_ACCEPTS | KATTIS_REJECTS | 101 | 126..=192)) => {
                Err(self.failed)
            }
            // oj's checkers may reject with any status. On Windows, a crash gives a negative one.
            (Testlib, Some(4..)) => Err(Verdict::WrongAnswer),
            _ => Err(self.failed),
        }
    }

    /// An interpreter whose script is missing, malformed or crashes ends with status 1 or 2, as a
    /// rejection does. Its message tells them apart, by naming the script. A failed `assert` names
    /// it too, but that is how many Python checkers reject.
    fn is_script_crash(&self, said: &str) -> bool {
        let has_file_type = |word: &&Path| {
            let extension = word.extension().and_then(|extension| extension.to_str());
            extension.is_some_and(|it| it.chars().all(char::is_alphabetic))
        };
        let arguments = self.program.args.iter().map(Path::new).filter(has_file_type);
        let executable = Some(&*self.program.executable).filter(|path| path.starts_with(&self.dir));
        let mut scripts = arguments.chain(executable);
        !said.contains("AssertionError") && scripts.any(|it| said.contains(&*it.to_string_lossy()))
    }
}

impl Call<'_> {
    pub fn job(&self) -> Job<'static> {
        let Examiner { program, style, flags, dir, limits, .. } = self.examiner;
        let files = match style {
            CheckerStyle::Testlib => ["input", "output", "answer"],
            CheckerStyle::Kattis => ["input", "answer", "feedback/"],
        };
        let mut command = program.command();
        command.current_dir(dir).args(files.map(|name| self.path(name))).args(flags);
        Job::new(command, *limits)
    }

    /// What the job's run says of the solver.
    pub fn ruling(&self, run: &Run) -> Outcome {
        let Examiner { limits, failed, .. } = *self.examiner;
        verdict::within_limits(run, limits).map_err(|failure| failed.because(failure.detail))?;
        let Err(verdict) = self.examiner.meaning(run) else { return Ok(()) };
        let written = fs::read(self.path("feedback/judgemessage.txt")).unwrap_or_default();
        let parts = [&written, &run.stderr, &run.stdout].map(|text| text.trim_ascii());
        let parts = parts.into_iter().filter(|text| !text.is_empty());
        let message = parts.map(|text| diff::abridged(text, MESSAGE_LINES, MESSAGE_LINES));
        let status = (verdict == failed).then(|| run.status.to_string());
        let detail = status.into_iter().chain(message).join("\n");
        Err(verdict.because(if detail.is_empty() { "no reason was given".into() } else { detail }))
    }

    /// What a testlib interactor wrote for the checker.
    pub fn output(&self) -> Result<Vec<u8>> {
        Ok(fs_err::read(self.path("output"))?)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
