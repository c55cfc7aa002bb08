//! An input on which the solver fails: shown to the user, and kept as a fixture.

use std::fs;

use anyhow::Result;
use console::style;

use crate::judge::diff;
use crate::judge::fixture::{self, Origin};
use crate::judge::verdict::Failure;
use crate::tasks::stress::oracle::Solved;
use crate::workspace::Problem;

/// The most lines that are shown of the input and of each answer.
const SHOWN_LINES: usize = 60;

pub struct Finding {
    pub case: Solved,
    pub actual: Vec<u8>,
    pub failure: Failure,
}

impl Finding {
    pub fn print(&self) {
        let texts = [self.case.input.as_bytes(), &self.case.expected, &self.actual];
        for (title, text) in ["Input", "Oracle's answer", "Solver's answer"].iter().zip(texts) {
            let text =
                if text.is_empty() { "(nothing)".into() } else { diff::excerpt(text, SHOWN_LINES) };
            println!("\n{}\n{text}", style(format!("{title}:")).bold());
        }
        println!("\n{} {}\n", style("Verdict:").bold(), self.failure);
    }

    /// Saves it as the first free `stress-<n>`, unless the problem has this very fixture already.
    pub fn save(&self, problem: &Problem) -> Result<()> {
        let name = &problem.name;
        let fixtures = fixture::find(&problem.fixtures, Origin::Project)?.fixtures;
        let holds = |path: &_, bytes: &[u8]| fs::read(path).is_ok_and(|held| held == bytes);
        let twin = fixtures.iter().find(|fixture| {
            fixture.input.iter().any(|file| holds(file, self.case.input.as_bytes()))
                && fixture.expected.iter().any(|file| holds(file, &self.case.expected))
        });
        if let Some(twin) = twin {
            println!("It is saved already, as fixtures/{name}/{}.in.", twin.name);
            return Ok(());
        }

        let is_free = |case: &String| fixtures.iter().all(|f| !f.name.eq_ignore_ascii_case(case));
        let case = (1..).map(|n| format!("stress-{n}")).find(is_free).expect("numbers never end");
        fs_err::create_dir_all(&problem.fixtures)?;
        fs_err::write(problem.fixtures.join(format!("{case}.in")), &self.case.input)?;
        fs_err::write(problem.fixtures.join(format!("{case}.out")), &self.case.expected)?;
        println!("Saved as fixtures/{name}/{case}.in, with the oracle's answer in {case}.out.");
        println!("Once the solver is fixed, run `cargo xtask check {name}`.");
        println!("If the input or the oracle is at fault instead, fix that and delete both files.");
        Ok(())
    }
}
