//! The judge's own programs: a checker, which reads an output, and an interactor, which talks.
//!
//! | Style | Checker | Interactor |
//! | --- | --- | --- |
//! | testlib | `INPUT OUTPUT ANSWER` | the same, but it writes `OUTPUT` |
//! | Kattis | `INPUT ANSWER FEEDBACK/ [flags] < OUTPUT` | the same, with no `OUTPUT` |
//!
//! Its message is what it prints, and the text files that it leaves in `FEEDBACK/`.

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

/// The exit statuses of testlib's `_fail` and `quitp`.
const TESTLIB_FAILS: i32 = 3;
const POINTS: i32 = 7;
/// The statuses with which a Kattis validator gives its verdict.
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// The feedback file in which a Kattis validator asks for another run of the solver.
const NEXT_PASS: &str = "nextpass.in";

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

    /// The verdict that a testlib program's run stands for. A signal leaves no exit status.
    fn testlib_verdict(&self, run: &Run) -> Result<(), Verdict> {
        let said = String::from_utf8_lossy(&run.stderr);
        let said_after = |start| said.lines().find_map(|line| line.strip_prefix(start));
        Err(match (run.status.code(), said_after("points ")) {
            // `_pc(n)` exits with `n`, so only its words tell it from any other verdict.
            (Some(_), _) if said_after("partially correct (").is_some() => Verdict::PartialScore,
            (Some(POINTS), Some(points)) => self.score(points),
            (Some(0), _) => return Ok(()),
            _ if self.is_script_crash(&said) => self.failed,
            (Some(2), _) => Verdict::PresentationError,
            // Its own failure, a Kattis validator that was called in the wrong style, a Rust panic,
            // and a shell's word for a command that is missing or was killed.
            (Some(TESTLIB_FAILS | KATTIS_ACCEPTS | KATTIS_REJECTS | 101 | 126..=192), _) => {
                self.failed
            }
            // oj's checkers may reject with any status.
            (Some(1..=255), _) => Verdict::WrongAnswer,
            // The rest are Windows' own: 9009 for a missing command, and negative for a crash.
            _ => self.failed,
        })
    }

    /// The verdict for a text that starts with a number of points.
    fn score(&self, text: &str) -> Verdict {
        match text.split_whitespace().next().and_then(|points| points.parse::<f64>().ok()) {
            Some(points) if points > 0.0 => Verdict::Score,
            Some(points) if points <= 0.0 => Verdict::PartialScore,
            _ => self.failed,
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

/// Whether a checker or an interactor that failed did so by accident, within its limits.
pub fn crashed(run: &Run) -> bool {
    let is_verdict = |code| [0, TESTLIB_FAILS, KATTIS_ACCEPTS, KATTIS_REJECTS].contains(&code);
    run.exceeded.is_none() && !run.status.code().is_some_and(is_verdict)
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
        let Examiner { style, limits, failed, .. } = *self.examiner;
        verdict::within_limits(run, limits).map_err(|failure| failed.because(failure.detail))?;
        let meaning = match style {
            CheckerStyle::Testlib => self.examiner.testlib_verdict(run),
            CheckerStyle::Kattis => match run.status.code() {
                Some(KATTIS_ACCEPTS) if self.feedback(NEXT_PASS).is_some() => {
                    return Err(failed.because("it asks for a second pass, which is not supported"))
                }
                Some(KATTIS_ACCEPTS) => self.kattis_score(),
                Some(KATTIS_REJECTS) => Err(Verdict::WrongAnswer),
                _ => Err(failed),
            },
        };
        let Err(verdict) = meaning else { return Ok(()) };
        let printed = [&run.stderr, &run.stdout].map(|text| String::from_utf8_lossy(text).into());
        let parts = self.messages().chain(printed).filter(|text| !text.trim().is_empty());
        let message =
            parts.map(|text| diff::abridged(text.trim().as_bytes(), MESSAGE_LINES, MESSAGE_LINES));
        let status = (verdict == failed).then(|| run.status.to_string());
        let detail = status.into_iter().chain(message).join("\n");
        Err(verdict.because(if detail.is_empty() { "no reason was given".into() } else { detail }))
    }

    /// An answer that a Kattis validator takes may still have points, or a share of the most.
    fn kattis_score(&self) -> Result<(), Verdict> {
        if let Some(points) = self.feedback("score.txt") {
            return Err(self.examiner.score(&points));
        }
        match self.feedback("score_multiplier.txt").map(|share| share.trim().parse::<f64>()) {
            None | Some(Ok(1.0)) => Ok(()),
            Some(Ok(0.0..1.0)) => Err(Verdict::PartialScore),
            Some(_) => Err(self.examiner.failed),
        }
    }

    /// Each text in the feedback folder, after its name.
    fn messages(&self) -> impl Iterator<Item = String> + '_ {
        let files = fs::read_dir(self.path("feedback")).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().into_string().ok()).sorted().filter_map(|name| {
            let text = self.feedback(&name)?;
            let is_message = name != NEXT_PASS && !text.contains('\0') && !text.trim().is_empty();
            is_message.then(|| format!("{name}: {text}"))
        })
    }

    fn feedback(&self, name: &str) -> Option<String> {
        let bytes = fs::read(self.path("feedback").join(name)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// What a testlib interactor wrote for the checker.
    pub fn output(&self) -> Result<Vec<u8>> {
        Ok(fs_err::read(self.path("output"))?)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
