//! The printed report: a line for each verdict, and the closing count.

use std::fmt::Display;
use std::process::ExitCode;
use std::time::Duration;

use console::{style, Color};

use crate::judge::diff;
use crate::judge::verdict::Failure;
use crate::tasks::check::snapshot::Drift;

/// The most lines that are shown of what a solver said, and of the files that are no tests.
const QUOTED_LINES: usize = 3;
const UNUSED_LINES: usize = 10;

/// Why a problem fails as a whole. What a single run can get is a `Verdict`.
pub enum Fault {
    BadSettings,
    CompileError,
    NoFixtures,
    BadBundle,
    /// xtask could not finish, as when a file cannot be read.
    Unchecked,
}

#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
    /// The failures that `--accept` would settle.
    drifted: usize,
}

impl Report {
    pub fn pass(&mut self, name: &str, time: Option<Duration>) {
        self.passed += 1;
        print_line(name, "accepted", Color::Green, time);
    }

    pub fn fail(&mut self, name: &str, failure: &Failure, time: Option<Duration>) {
        self.failed += 1;
        print_line(name, failure.verdict, Color::Red, time);
        println!("{}", diff::indent(&failure.detail));
    }

    pub fn fault(&mut self, name: &str, fault: Fault, why: impl Display) {
        self.failed += 1;
        let words = match fault {
            Fault::BadSettings => "bad settings",
            Fault::CompileError => "compile error",
            Fault::NoFixtures => "no fixtures",
            Fault::BadBundle => "bad bundle",
            Fault::Unchecked => "not checked",
        };
        print_line(name, words, Color::Red, None);
        println!("{}", diff::indent(&format!("{why:#}")));
    }

    /// Neither a pass nor a failure.
    pub fn skip(&self, name: &str, why: &str) {
        print_line(name, "skipped", Color::Yellow, None);
        println!("{}", diff::indent(why));
    }

    /// Names the files that were not run, so that no test is left out quietly.
    pub fn unused(&self, problem: &str, files: &[String]) {
        if !files.is_empty() {
            println!("note: skipped as no tests of {problem}, {} in all:", files.len());
            println!("{}", diff::indent(&diff::excerpt(files.join("\n").as_bytes(), UNUSED_LINES)));
        }
    }

    /// The start of what the last solver had to say.
    pub fn quote(&self, messages: &[u8]) {
        println!("{}", style(diff::indent(&diff::excerpt(messages, QUOTED_LINES))).dim());
    }

    /// A failure of the snapshot alone.
    pub fn drift(&mut self, name: &str, drift: &Drift, time: Option<Duration>) {
        self.failed += 1;
        self.drifted += 1;
        let (verdict, why) = match drift {
            Drift::Missing => {
                ("no snapshot", "the answer is right, but is not recorded yet".into())
            }
            Drift::Changed(diff) => {
                ("snapshot changed", format!("the answer is right, but the record differs\n{diff}"))
            }
            Drift::Stale => ("stale snapshot", "its fixture is gone".into()),
        };
        print_line(name, verdict, Color::Yellow, time);
        println!("{}", diff::indent(&why));
    }

    /// The failures so far that no `--accept` would settle.
    pub fn faults(&self) -> usize {
        self.failed - self.drifted
    }

    /// Prints the closing line. `task` is how to run the same check again.
    pub fn close(self, task: &str) -> ExitCode {
        if self.drifted > 0 {
            println!("\nTo bring the snapshots up to date, run `cargo xtask {task} --accept`.");
        }
        println!("\n{} passed, {} failed", self.passed, self.failed);
        ExitCode::from(u8::from(self.failed > 0))
    }
}

fn print_line(name: &str, verdict: impl Display, colour: Color, time: Option<Duration>) {
    let time = time.map_or(String::new(), |time| format!("{:.1} ms", time.as_secs_f64() * 1e3));
    println!("{} {time:>9}  {name}", style(format!("{verdict:18}")).fg(colour));
}
