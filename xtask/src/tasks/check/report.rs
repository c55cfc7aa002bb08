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

/// What a snapshot that is out of date counts as.
#[derive(Clone, Copy, PartialEq)]
pub enum Drift {
    Note,
    Failure,
}

pub struct Report {
    drift: Drift,
    passed: usize,
    /// The failures that no `--accept` would settle.
    pub faults: usize,
    /// The snapshots that are out of date.
    drifted: usize,
    /// The runs that are not known to be right or wrong.
    undecided: usize,
}

impl Report {
    pub fn new(drift: Drift) -> Self {
        Self { drift, passed: 0, faults: 0, drifted: 0, undecided: 0 }
    }

    pub fn pass(&mut self, name: &str, time: Option<Duration>) {
        self.passed += 1;
        print_line(name, "accepted", Color::Green, time);
    }

    /// A run that was not accepted.
    pub fn fail(&mut self, name: &str, failure: &Failure, time: Option<Duration>) {
        let (count, colour) = match failure.verdict.is_undecided() {
            true => (&mut self.undecided, Color::Yellow),
            false => (&mut self.faults, Color::Red),
        };
        *count += 1;
        print_line(name, failure.verdict, colour, time);
        println!("{}", diff::indent(&failure.detail));
    }

    pub fn fault(&mut self, name: &str, fault: Fault, why: impl Display) {
        self.faults += 1;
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
            println!("{}", diff::indent(&diff::abridged(names.as_bytes(), UNUSED_LINES, 0)));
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
        let (verdict, note) = match snapshot {
            Status::Current => return self.pass(name, time),
            Status::Recorded => (None, "its snapshot was recorded".into()),
            Status::Replaced(change) => (None, format!("its snapshot was replaced: {change}")),
            Status::Missing => (Some("no snapshot"), "it is right, but not recorded yet".into()),
            Status::Changed(change) => (
                Some("snapshot changed"),
                format!("it is right, but its snapshot changed: {change}"),
            ),
        };
        self.drifted += usize::from(verdict.is_some());
        match verdict.filter(|_| self.drift == Drift::Failure) {
            Some(verdict) => print_line(name, verdict, Color::Yellow, time),
            None => self.pass(name, time),
        }
        println!("{}", diff::indent(&note));
    }

    /// A snapshot that has lost its fixture.
    pub fn stale(&mut self, name: &str, snapshot: Stale) {
        if let Stale::Deleted = snapshot {
            return println!("note: deleted the stale snapshot of {}", text::escaped(name));
        }
        self.drifted += 1;
        print_line(name, "stale snapshot", Color::Yellow, None);
        println!("    its fixture is gone, or is now a dialogue");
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
        let failed = self.faults + if self.drift == Drift::Failure { self.drifted } else { 0 };
        println!("\n{} passed, {failed} failed{undecided}", self.passed);
        ExitCode::from(u8::from(failed > 0))
    }
}

fn print_line(name: &str, verdict: impl Display, colour: Color, time: Option<Duration>) {
    let time = time.map_or(String::new(), |time| format!("{:.1} ms", time.as_secs_f64() * 1e3));
    let name = text::escaped(name);
    println!("{} {time:>9}  {name}", style(format!("{verdict:18}")).fg(colour));
}
