//! The inputs to time: those that the problem's kit makes, or else its fixtures.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Result};

use crate::judge::fixture::{self, Fixture, Origin};
use crate::process::{Limits, Program};
use crate::workspace::Problem;
use crate::{cargo, judge};

pub enum Workload {
    Generated { name: String, kit: PathBuf, args: [String; 3] },
    Fixture(Fixture),
}

pub fn find(problem: &Problem, seed: u64, scale: u64) -> Result<Vec<Workload>> {
    let mut workloads = Vec::new();
    if let Some(kit) = cargo::build_kit(problem)? {
        let list = Command::new(&kit).arg("workloads").stderr(Stdio::inherit()).output()?;
        ensure!(list.status.success(), "its kit failed: {}", list.status);
        for (index, name) in (0..).zip(String::from_utf8(list.stdout)?.lines()) {
            let args = [index, seed, scale].map(|number| number.to_string());
            workloads.push(Workload::Generated { name: name.to_owned(), kit: kit.clone(), args });
        }
    }
    if workloads.is_empty() {
        eprintln!("note: {} has no workloads, so it is timed on its fixtures", problem.name);
        let fixtures = fixture::find(&problem.fixtures, Origin::Project)?.into_iter();
        workloads.extend(fixtures.filter(|fixture| !fixture.is_invalid()).map(Workload::Fixture));
    }
    Ok(workloads)
}

impl Workload {
    pub fn name(&self) -> &str {
        match self {
            Self::Generated { name, .. } => name,
            Self::Fixture(fixture) => &fixture.name,
        }
    }

    /// A fixture's answer is known, so `solver` must give it before it is timed.
    pub fn input(&self, solver: &Program) -> Result<File> {
        match self {
            Self::Generated { kit, args, .. } => {
                let file = tempfile::tempfile()?;
                let mut kit = Command::new(kit);
                let status = kit.arg("workload").args(args).stdout(file.try_clone()?).status()?;
                ensure!(status.success(), "the workload's generator failed: {status}");
                Ok(file)
            }
            Self::Fixture(fixture) => {
                judge::fixture(&solver.executable, fixture, Limits::AMPLE)?.outcome?;
                Ok(File::open(&fixture.input)?)
            }
        }
    }
}
