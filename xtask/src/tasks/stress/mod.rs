//! `cargo xtask stress`: the real solver beside an oracle, on generated inputs.

mod finding;
mod hunt;
mod kit;
mod oracle;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{bail, ensure, Context, Result};
use stresskit::wire;

use crate::cargo::{self, Built, Profile};
use crate::judge::Referee;
use crate::process::Program;
use crate::progress;
use crate::settings::Comparison;
use crate::workspace::{Problem, Wanted, Workspace};
use hunt::Hunt;
use kit::KitProcess;
use oracle::Answers;

/// A random seed is below this, so that it is easy to type again.
const SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct StressArgs {
    #[command(flatten)]
    wanted: Wanted,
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
    #[command(flatten)]
    profile: Profile,
}

pub fn run(args: &StressArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = &workspace.problem(&args.wanted.problem)?;
    let name = &problem.name;
    problem.require_interactor()?;
    let no_kit = format!(
        "{name} has no generator: it needs an example `{name}-kit` (see docs/kits.md in \
         gridcore's repository)"
    );
    let Built { solver, kit } = cargo::build(&workspace, problem, problem.kit(), args.profile)?;
    let (solver, kit) = (Program::at(solver), kit.context(no_kit)?);
    let referee = Referee::with_kit(problem, Some(&kit))?;
    let parts = parts_of(&kit).context("the kit failed")?;
    refuse_unused(&parts, problem)?;
    let answers = match &args.against {
        Some(_) if problem.judging.is_interactive => bail!("--against has no part in a dialogue"),
        Some(program) => Answers::From(program.clone()),
        None if parts.contains(wire::ORACLE) => Answers::FromKit,
        None if !referee.needs_answers() => Answers::NotNeeded,
        None => bail!("the kit has no oracle: give it one, or name a program with --against"),
    };
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % SEEDS);
    let bar = progress::bar(args.cases, &format!("seed {seed}"));
    let hunt = Hunt { solver, referee, kit, answers, seed, bar, scored: 0.into() };

    let started = Instant::now();
    let Some((case, first)) = hunt.first_failure(args.cases)? else {
        hunt.bar.finish_and_clear();
        let (cases, rate) = (args.cases, args.cases as f64 / started.elapsed().as_secs_f64());
        println!("{name}: no mismatch in {cases} cases of seed {seed} ({rate:.0} cases a second)");
        if let scored @ 1.. = hunt.scored.into_inner() {
            println!("{scored} of them got a score, and so are not known to be right.");
        }
        return Ok(ExitCode::SUCCESS);
    };
    let size = first.case.input.len();
    let smallest = hunt.shrink(case, first);
    hunt.bar.finish_and_clear();
    println!("{name} fails on {}.", hunt.place(case));
    println!("The input was shrunk from {size} to {} bytes.", smallest.case.input.len());
    smallest.print(problem);
    smallest.save(problem, args.profile)?;
    Ok(ExitCode::FAILURE)
}

/// Which of its optional parts a kit has.
fn parts_of(kit: &Path) -> Result<HashSet<String>> {
    let mut kit = KitProcess::start(kit, &["parts"])?;
    iter::from_fn(|| kit.receive().transpose()).collect()
}

/// Refuses a kit whose checker or interactor would go unused.
fn refuse_unused(
    parts: &HashSet<String>,
    Problem { judging, package, .. }: &Problem,
) -> Result<()> {
    let uses = [
        (wire::CHECKER, "compare", matches!(judging.comparison, Comparison::Checker(_))),
        (wire::INTERACTOR, "interactor", judging.interactor.is_some()),
    ];
    for (part, key, has_one) in uses {
        ensure!(
            has_one || !parts.contains(part),
            "the kit's {part} is not used: set `{key} = \"kit\"` under \
             [package.metadata.judge] in {}",
            package.manifest_path
        );
    }
    Ok(())
}
