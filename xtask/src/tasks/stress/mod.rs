//! `cargo xtask stress`: the real solver beside an oracle, on generated inputs.

mod finding;
mod hunt;
mod kit;
mod oracle;

use std::hash::{BuildHasher, RandomState};
use std::iter;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use stresskit::wire;

use crate::judge::Referee;
use crate::process::Program;
use crate::settings::Comparison;
use crate::workspace::{Problem, Workspace};
use crate::{cargo, progress};
use hunt::Hunt;
use kit::KitProcess;

/// A random seed is below this, so that it is easy to type again.
const SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct StressArgs {
    /// The crate under crates/ to stress
    problem: String,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// The same seed gives the same inputs [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Take the answers from this program instead of the problem's oracle
    #[arg(long, value_name = "COMMAND")]
    against: Option<Program>,
}

pub fn run(args: &StressArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = &workspace.problem(&args.problem)?;
    let name = &problem.name;
    let referee = Referee::of(problem)?;
    let kit = cargo::build_kit(problem)?.with_context(|| {
        format!("{name} has no generator: it needs an example `{name}-kit` (see docs/kits.md)")
    })?;
    check_parts(problem, &kit, args)?;
    let solver = Program::at(cargo::build_solver(problem)?);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % SEEDS);
    let bar = progress::bar(args.cases, &format!("seed {seed}"));
    let hunt = Hunt { solver, referee, kit, against: args.against.clone(), seed, bar };

    let started = Instant::now();
    let Some((case, first)) = hunt.first_failure(args.cases)? else {
        hunt.bar.finish_and_clear();
        let (cases, rate) = (args.cases, args.cases as f64 / started.elapsed().as_secs_f64());
        println!("{name}: no mismatch in {cases} cases of seed {seed} ({rate:.0} cases a second)");
        return Ok(ExitCode::SUCCESS);
    };
    let size = first.case.input.len();
    let smallest = hunt.shrink(case, first);
    hunt.bar.finish_and_clear();
    println!("{name} fails on {}.", hunt.place(case));
    println!("The input was shrunk from {size} to {} bytes.", smallest.case.input.len());
    smallest.print();
    smallest.save(problem)?;
    Ok(ExitCode::FAILURE)
}

/// Refuses a kit that lacks an oracle, or whose checker would go unused.
fn check_parts(problem: &Problem, kit: &Path, args: &StressArgs) -> Result<()> {
    let mut kit = KitProcess::start(kit, &["parts"])?;
    let parts: Result<Vec<_>> = iter::from_fn(|| kit.receive().transpose()).try_collect();
    let parts = parts.context("the kit failed")?;
    let has = |part: &str| parts.iter().any(|listed| listed == part);
    ensure!(
        has(wire::ORACLE) || args.against.is_some(),
        "the kit has no oracle: give it one, or name a program with --against"
    );
    ensure!(
        !has(wire::CHECKER) || !matches!(problem.judging.comparison, Comparison::Text(_)),
        "the kit has a checker that is not used: set `compare = \"kit\"` under \
         [package.metadata.judge] in {}",
        problem.package.manifest_path
    );
    Ok(())
}
