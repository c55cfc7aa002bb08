//! Asks a program whether an output is right.
//!
//! | Style | Command line | Message |
//! | --- | --- | --- |
//! | testlib | `checker INPUT OUTPUT ANSWER` | what it prints |
//! | Kattis | `checker INPUT ANSWER FEEDBACK/ < OUTPUT` | `FEEDBACK/judgemessage.txt` |

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::judge::diff;
use crate::judge::verdict::{self, Failure, Verdict};
use crate::process::{self, Job, Limits, Program, Run, ScratchDir, Start};
use crate::settings::CheckerStyle;

const LIMITS: Limits = Limits { time: Duration::from_secs(10), ..Limits::AMPLE };

/// The most lines of a checker's message that are shown.
const MESSAGE_LINES: usize = 8;

#[derive(Clone)]
pub struct Checker {
    pub program: Program,
    pub style: CheckerStyle,
    /// Where it runs.
    pub dir: PathBuf,
    pub start: Start,
}

/// A checker's run, and what it had to say.
struct Ruling {
    run: Run,
    message: String,
}

impl Checker {
    /// Whatever goes wrong with the checker itself gives [`Verdict::CheckerFailed`].
    pub fn check(&self, input: &File, output: &[u8], answer: &[u8]) -> Result<(), Failure> {
        let broken = |detail: String| Verdict::CheckerFailed.because(detail.trim_end());
        let ruling = self.ask(input, output, answer);
        let Ruling { run, message } = ruling.map_err(|error| broken(format!("{error:#}")))?;
        verdict::within_limits(&run, LIMITS).map_err(|failure| broken(failure.detail))?;
        match self.meaning(&run) {
            Ok(()) => Ok(()),
            Err(Verdict::CheckerFailed) => Err(broken(format!("{}\n{message}", run.status))),
            Err(verdict) if message.is_empty() => {
                Err(verdict.because("the checker gave no reason"))
            }
            Err(verdict) => Err(verdict.because(message)),
        }
    }

    /// The verdict that the exit status stands for. A signal leaves none.
    fn meaning(&self, run: &Run) -> Result<(), Verdict> {
        use CheckerStyle::{Kattis, Testlib};
        match (self.style, run.status.code()) {
            (Testlib, Some(0)) | (Kattis, Some(42)) => Ok(()),
            (Testlib, _) if self.is_script_crash(&run.stderr) => Err(Verdict::CheckerFailed),
            (Testlib, Some(1)) | (Kattis, Some(43)) => Err(Verdict::WrongAnswer),
            (Testlib, Some(2)) => Err(Verdict::PresentationError),
            // testlib's own failure, a Kattis validator that was called in the wrong style, a Rust
            // panic, and a shell's word for a command that is missing or was killed.
            (Testlib, Some(3 | 42 | 43 | 101 | 126..=192)) => Err(Verdict::CheckerFailed),
            // oj's checkers may reject with any status. On Windows, a crash gives a negative one.
            (Testlib, Some(4..)) => Err(Verdict::WrongAnswer),
            _ => Err(Verdict::CheckerFailed),
        }
    }

    /// An interpreter whose script is missing, malformed or crashes ends with status 1 or 2, as a
    /// rejection does. Its message tells them apart, by naming the script. A failed `assert` names
    /// it too, but that is how many Python checkers reject.
    fn is_script_crash(&self, stderr: &[u8]) -> bool {
        let said = String::from_utf8_lossy(stderr);
        let has_file_type = |word: &&Path| {
            let extension = word.extension().and_then(|extension| extension.to_str());
            extension.is_some_and(|it| it.chars().all(char::is_alphabetic))
        };
        let arguments = self.program.args.iter().map(Path::new).filter(has_file_type);
        let executable = Some(&*self.program.executable).filter(|path| path.starts_with(&self.dir));
        let mut scripts = arguments.chain(executable);
        !said.contains("AssertionError") && scripts.any(|it| said.contains(&*it.to_string_lossy()))
    }

    fn ask(&self, input: &File, output: &[u8], answer: &[u8]) -> Result<Ruling> {
        let folder = ScratchDir::new()?;
        let feedback = folder.path().join("feedback/");
        let answer = folder.write("answer", answer)?;
        let mut command = self.program.command();
        command.current_dir(&self.dir).arg(folder.copy("input", input)?);
        let job = |command| Job { start: self.start, ..Job::new(command, LIMITS) };
        let run = match self.style {
            CheckerStyle::Testlib => {
                command.args([folder.write("output", output)?, answer]);
                job(command).run()?
            }
            CheckerStyle::Kattis => {
                fs_err::create_dir(&feedback)?;
                command.args([&answer, &feedback]);
                Job { stdin: Some(&process::input(output)?), ..job(command) }.run()?
            }
        };
        let written = fs::read(feedback.join("judgemessage.txt")).unwrap_or_default();
        let parts = [&written, &run.stderr, &run.stdout].map(|text| text.trim_ascii());
        let parts: Vec<_> = parts.into_iter().filter(|text| !text.is_empty()).collect();
        let message = diff::excerpt(&parts.join(&b'\n'), MESSAGE_LINES);
        Ok(Ruling { run, message })
    }
}
