//! The printed report: a line for each verdict, and the closing count.

use std::fmt::Display;
use std::process::ExitCode;
use std::time::Duration;

use console::{style, Color};
use itertools::Itertools;

use crate::judge::diff;
use crate::judge::verdict::Failure;
use crate::tasks::check::snapshot::{Stale, Status};
use crate::text;

/// How many of the first lines, and of the last, are shown of what an accepted solver said.
const QUOTED_LINES: usize = 2;

/// The most files that are named as no tests.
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
    /// The runs that are not known to be right or wrong.
    undecided: usize,
}

impl Report {
    pub fn pass(&mut self, name: &str, time: Option<Duration>) {
        self.passed += 1;
        print_line(name, "accepted", Color::Green, time);
    }

    /// A run that was not accepted.
    pub fn fail(&mut self, name: &str, failure: &Failure, time: Option<Duration>) {
        let (count, colour) = match failure.verdict.is_undecided() {
            true => (&mut self.undecided, Color::Yellow),
            false => (&mut self.failed, Color::Red),
        };
        *count += 1;
        print_line(name, failure.verdict, colour, time);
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
            let names = files.iter().map(|name| text::escaped(name)).join("\n");
            println!("{}", diff::indent(&diff::excerpt(names.as_bytes(), UNUSED_LINES)));
        }
    }

    /// What the last solver had to say, if anything.
    pub fn quote(&self, messages: &[u8]) {
        if !messages.is_empty() {
            let quoted = diff::abridged(messages, QUOTED_LINES, QUOTED_LINES);
            println!("{}", style(diff::indent(&quoted)).dim());
        }
    }

    /// A right answer, which can still fail by its snapshot.
    pub fn right(&mut self, name: &str, snapshot: Status, time: Option<Duration>) {
        match snapshot {
            Status::Current => self.pass(name, time),
            Status::Recorded => {
                self.pass(name, time);
                println!("    its snapshot was recorded");
            }
            Status::Replaced(change) => {
                self.pass(name, time);
                println!("{}", diff::indent(&format!("its snapshot was replaced: {change}")));
            }
            Status::Missing => {
                self.drift(
                    name,
                    "no snapshot",
                    "the answer is right, but is not recorded yet",
                    time,
                );
            }
            Status::Changed(change) => {
                let why = format!("the answer is right, but {change}");
                self.drift(name, "snapshot changed", &why, time);
            }
        }
    }

    /// A snapshot that has lost its fixture.
    pub fn stale(&mut self, name: &str, snapshot: Stale) {
        match snapshot {
            Stale::Kept => self.drift(
                name,
                "stale snapshot",
                "its fixture is gone, or is now a dialogue",
                None,
            ),
            Stale::Deleted => {
                println!("note: deleted the snapshot of {}, which was stale", text::escaped(name));
            }
        }
    }

    /// A failure of the snapshot alone.
    fn drift(&mut self, name: &str, verdict: &str, why: &str, time: Option<Duration>) {
        self.failed += 1;
        self.drifted += 1;
        print_line(name, verdict, Color::Yellow, time);
        println!("{}", diff::indent(why));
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
        let undecided = match self.undecided {
            0 => String::new(),
            count => format!(", {count} not judged"),
        };
        println!("\n{} passed, {} failed{undecided}", self.passed, self.failed);
        ExitCode::from(u8::from(self.failed > 0))
    }
}

fn print_line(name: &str, verdict: impl Display, colour: Color, time: Option<Duration>) {
    let time = time.map_or(String::new(), |time| format!("{:.1} ms", time.as_secs_f64() * 1e3));
    let name = text::escaped(name);
    println!("{} {time:>9}  {name}", style(format!("{verdict:18}")).fg(colour));
}
