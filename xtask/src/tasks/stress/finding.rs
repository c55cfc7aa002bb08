//! An input on which the solver fails: shown to the user, and kept as a fixture.

use std::fs;
use std::path::Path;

use anyhow::Result;
use console::style;

use crate::cargo::Profile;
use crate::files::{self, Creation};
use crate::judge::diff;
use crate::judge::fixture::{self, Origin};
use crate::judge::verdict::Failure;
use crate::process::cleanup;
use crate::tasks::stress::oracle::Solved;
use crate::text;
use crate::workspace::Problem;

/// The most lines that are shown of the input and of each answer.
const SHOWN_LINES: usize = 60;

pub struct Finding {
    pub case: Solved,
    pub actual: Vec<u8>,
    pub failure: Failure,
}

impl Finding {
    pub fn print(&self, problem: &Problem) {
        let texts = [
            ("Input", Some(self.case.input.as_bytes())),
            ("Oracle's answer", self.case.expected.as_deref()),
            // The verdict shows what was said in a dialogue.
            ("Solver's answer", (!problem.judging.is_interactive).then_some(&self.actual[..])),
        ];
        for (title, text) in texts {
            let Some(text) = text else { continue };
            let text = if text.is_empty() {
                "(nothing)".into()
            } else {
                diff::abridged(text, SHOWN_LINES, 0)
            };
            println!("\n{}\n{text}", style(format!("{title}:")).bold());
        }
        println!("\n{} {}\n", style("Verdict:").bold(), self.failure);
    }

    /// Saves it as the first free `stress-<n>`, unless the problem has this very fixture already.
    pub fn save(&self, problem: &Problem, profile: Profile) -> Result<()> {
        let (name, Solved { input, expected }) = (&problem.name, &self.case);
        let fixtures = fixture::find(&problem.fixtures, Origin::Project)?.fixtures;
        let holds = |path: &_, bytes: &[u8]| fs::read(path).is_ok_and(|held| held == bytes);
        let twin = fixtures.iter().find(|fixture| {
            let is_kept = |answer: &Vec<u8>| fixture.expected.iter().any(|it| holds(it, answer));
            fixture.input.iter().any(|file| holds(file, input.as_bytes()))
                && expected.iter().all(is_kept)
        });
        if let Some(twin) = twin {
            println!("It is saved already, as fixtures/{name}/{}.in.", text::escaped(&twin.name));
            return Ok(());
        }

        fs_err::create_dir_all(&problem.fixtures)?;
        let is_free = |case: &String| fixtures.iter().all(|f| !f.name.eq_ignore_ascii_case(case));
        let mut cases = (1..).map(|n| format!("stress-{n}")).filter(is_free);
        let case = loop {
            let case = cases.next().expect("numbers never end");
            let stem = problem.fixtures.join(&case);
            if cleanup::uninterrupted(|| self.create(&stem))? == Creation::Created {
                break case;
            }
        };
        let answer = match expected {
            Some(_) => format!(", with the oracle's answer in {case}.out"),
            None => String::new(),
        };
        let flag = if profile.debug { " --debug" } else { "" };
        println!("Saved as fixtures/{name}/{case}.in{answer}.");
        println!("Once the solver is fixed, run `cargo xtask check {name}{flag}`.");
        println!("If the kit is at fault instead, fix that and delete the fixture.");
        Ok(())
    }

    /// Writes both files, or neither. The input claims the name, which another command may want.
    fn create(&self, stem: &Path) -> Result<Creation> {
        let input = stem.with_extension("in");
        let claim = files::create(&input, &self.case.input)?;
        let (Creation::Created, Some(answer)) = (&claim, &self.case.expected) else {
            return Ok(claim);
        };
        let creation = files::create(&stem.with_extension("out"), answer);
        if !matches!(creation, Ok(Creation::Created)) {
            fs_err::remove_file(input)?;
        }
        creation
    }
}
