//! The printed report: a line for each verdict, and the closing count.

use std::fmt::Display;
use std::process::ExitCode;
use std::time::Duration;

use console::{style, Color};

use super::snapshot::Drift;
use crate::judge::diff;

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

    pub fn fail(&mut self, name: &str, verdict: impl Display, time: Option<Duration>, why: &str) {
        self.failed += 1;
        print_line(name, verdict, Color::Red, time);
        println!("{}", diff::indent(why));
    }

    /// The start of what the last solver had to say.
    pub fn quote(&self, messages: &[u8]) {
        println!("{}", style(diff::indent(&diff::excerpt(messages, 3))).dim());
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
