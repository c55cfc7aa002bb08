//! `target/submissions/<problem>.rs`, the file to paste or to send.
//!
//! A receipt says what it was made from. With that, the work is not done twice, and a file of older
//! sources is removed.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::destination::Destination;
use super::plan::{BundleFlags, Plan};
use super::{Made, Proof};
use crate::cargo::sources::{by_content, digest, State};
use crate::judges::Judge;
use crate::workspace::{Problem, Workspace};
use crate::{cargo, files};

pub struct Submission<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    /// Each problem has a file of its own, so that two commands at once cannot swap theirs.
    pub file: PathBuf,
}

/// What to do if another command has meanwhile made the file from the same sources.
pub enum IfMadeMeanwhile {
    Replace,
    Keep,
}

#[derive(PartialEq, Deserialize, Serialize)]
struct Receipt {
    /// A digest of the file, the sources and the fixtures.
    contents: u64,
    /// A digest of the judge, the compiler and xtask itself.
    tools: u64,
    /// How many fixtures it has passed, if it was tested.
    passed: Option<usize>,
}

impl<'a> Submission<'a> {
    pub fn of(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        let file = workspace.target.join("submissions").join(format!("{}.rs", problem.name));
        Self { workspace, problem, file }
    }

    /// Makes the file, unless it is there already. Returns how many fixtures it has passed.
    pub fn make(
        &self,
        judge: Option<&Judge>,
        proof: Proof,
        meanwhile: IfMadeMeanwhile,
    ) -> Result<Option<usize>> {
        let plan = Plan::new(self.workspace, self.problem, &BundleFlags::for_judge(judge))?;
        let xtask = by_content(&env::current_exe()?);
        let tools = digest((format!("{:?} {:?}", plan.judge, plan.options), xtask));
        let earlier = self.keep_if_current()?;
        let is_enough = |it: &&Receipt| it.passed.is_some() || proof == Proof::Skipped;
        if let Some(receipt) = earlier.as_ref().filter(|it| it.tools == tools).filter(is_enough) {
            eprintln!("{}: nothing has changed since the file was made", self.problem.name);
            return Ok(receipt.passed);
        }

        let destination = Destination::File(&self.file);
        fs_err::create_dir_all(self.file.with_file_name(""))?;
        destination.check()?;
        let made = Made::new(self.workspace, self.problem, &plan, proof)?;
        let _turn = files::lock(&self.note("lock"))?;
        let state = made.require_current(self.workspace, self.problem)?;
        let other = self.receipt_for(&state).filter(|it| Some(it) != earlier.as_ref());
        if let (IfMadeMeanwhile::Keep, Some(receipt)) = (meanwhile, other) {
            return Ok(receipt.passed);
        }
        destination.write(&made.source)?;
        let receipt = Receipt { contents: self.contents(&state), tools, passed: made.passed };
        files::replace(&self.note("receipt.json"), serde_json::to_vec(&receipt)?)?;
        Ok(made.passed)
    }

    /// Removes the file if it is of other sources than the present ones.
    pub fn remove_if_old(&self) -> Result<()> {
        self.keep_if_current().map(drop)
    }

    fn keep_if_current(&self) -> Result<Option<Receipt>> {
        let _turn = files::lock(&self.note("lock"))?;
        if !self.file.exists() {
            return Ok(None);
        }
        let receipt = self.receipt_for(&State::of_problem(self.workspace, self.problem));
        if receipt.is_none() {
            match Destination::File(&self.file).check() {
                Ok(()) => fs_err::remove_file(&self.file)?,
                Err(_) => eprintln!(
                    "warning: {} was edited by hand, so it is kept, and may be out of date",
                    self.file.display()
                ),
            }
        }
        Ok(receipt)
    }

    fn receipt_for(&self, state: &State) -> Option<Receipt> {
        let receipt = serde_json::from_slice(&fs::read(self.note("receipt.json")).ok()?).ok();
        receipt.filter(|it: &Receipt| it.contents == self.contents(state))
    }

    fn contents(&self, state: &State) -> u64 {
        digest((by_content(&self.file), &state.marks))
    }

    fn note(&self, kind: &str) -> PathBuf {
        cargo::notes_folder(self.workspace).join(format!("{}.submission.{kind}", self.problem.name))
    }
}
