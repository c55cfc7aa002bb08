//! The inputs to time: those that the problem's kit makes, or else its fixtures.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo;
use crate::judge::fixture::{self, Fixture, Origin};
use crate::judge::{verdict, Referee};
use crate::process::{self, Job, Limits, Program};
use crate::workspace::{Problem, Workspace};

pub enum BenchInput {
    /// The kit's workload number `index`.
    Generated {
        name: String,
        kit: PathBuf,
        index: u64,
        seed: u64,
        scale: u64,
    },
    Fixture(Fixture),
}

pub fn find(
    workspace: &Workspace,
    problem: &Problem,
    seed: u64,
    scale: u64,
) -> Result<Vec<BenchInput>> {
    let mut inputs = Vec::new();
    if let Some(kit) = cargo::build_kit(workspace, problem)? {
        let mut command = Command::new(&kit);
        command.arg("workloads");
        let names = String::from_utf8(output_of(command).context("its kit failed")?)?;
        for (index, name) in (0..).zip(names.lines().map(String::from)) {
            inputs.push(BenchInput::Generated { name, kit: kit.clone(), index, seed, scale });
        }
    }
    if inputs.is_empty() {
        eprintln!("note: {} has no workloads, so it is timed on its fixtures", problem.name);
        let fixtures = fixture::find(&problem.fixtures, Origin::Project)?.fixtures.into_iter();
        inputs.extend(fixtures.filter(|fixture| !fixture.is_invalid()).map(BenchInput::Fixture));
    }
    Ok(inputs)
}

impl BenchInput {
    pub fn name(&self) -> &str {
        match self {
            Self::Generated { name, .. } => name,
            Self::Fixture(fixture) => &fixture.name,
        }
    }

    /// Where a fixture's answer is known, `solver` must give it before it is timed.
    pub fn open(&self, referee: &Referee, solver: &Program) -> Result<File> {
        match self {
            Self::Generated { kit, index, seed, scale, .. } => {
                let mut command = Command::new(kit);
                command.arg("workload").args([index, seed, scale].map(u64::to_string));
                process::input(&output_of(command).context("the workload's generator failed")?)
            }
            Self::Fixture(fixture) => match referee.judge_fixture(solver, fixture)?.outcome {
                Err(failure) if !failure.verdict.is_undecided() => Err(failure.into()),
                _ => Ok(fixture.open()?),
            },
        }
    }
}

fn output_of(command: Command) -> Result<Vec<u8>> {
    let run = Job::new(command, Limits::AMPLE).run()?;
    verdict::finished(&run, Limits::AMPLE)?;
    Ok(run.stdout)
}
