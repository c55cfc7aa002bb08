//! `cargo xtask stress`: the real solver beside an oracle, on generated inputs.
//!
//! The problem's kit offers inputs and is told of each whether the solver failed. After the first
//! failure it offers only simpler ones, so the last failure is the one to show.

mod finding;
mod kit;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use stresskit::wire;

use crate::judge::{diff, Referee};
use crate::process::{self, Program};
use crate::workspace::Workspace;
use crate::{cargo, progress};
use finding::Finding;
use kit::Kit;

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
    let kit = cargo::build_kit(problem)?.with_context(|| {
        let name = &problem.name;
        format!("{name} has no generator: it needs an example `{name}-kit` (see docs/tasks.md)")
    })?;
    let solver = Program::at(cargo::build_solver(problem)?);
    let referee = Referee::of(problem)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let (mut oracle, mode) = match &args.against {
        Some(program) => (Oracle::Other(program), "generate-within-statement"),
        None => (Oracle::Own(Kit::start(&kit, &["oracle"])?), "generate"),
    };
    let mut generator = Kit::start(&kit, &[mode, &seed.to_string()])?;
    let mut try_next = || {
        let Some(input) = generator.receive().context("the generator failed")? else {
            return Ok(Trial::NoMoreInputs);
        };
        let trial = try_input(&referee, &solver, &mut oracle, input)?;
        generator.send(if let Trial::Passed = trial { wire::PASSED } else { wire::FAILED })?;
        Ok(trial)
    };

    let started = Instant::now();
    let bar = progress::bar(args.cases, &format!("seed {seed}"));
    for case in 1..=args.cases {
        let place = || format!("case {case} of seed {seed}");
        match try_next().with_context(place)? {
            Trial::Passed => bar.inc(1),
            Trial::NoMoreInputs => anyhow::bail!("{}: the generator ended", place()),
            Trial::Failed(first) => {
                let size = first.input.len();
                let smallest = shrink(first, &mut try_next, &bar);
                bar.finish_and_clear();
                println!("{} fails on {}.", problem.name, place());
                println!("The input was shrunk from {size} to {} bytes.", smallest.input.len());
                smallest.print();
                smallest.save(problem)?;
                return Ok(ExitCode::FAILURE);
            }
        }
    }
    bar.finish_and_clear();
    let rate = args.cases as f64 / started.elapsed().as_secs_f64();
    let (name, cases) = (&problem.name, args.cases);
    println!("{name}: no mismatch in {cases} cases of seed {seed} ({rate:.0} cases a second)");
    Ok(ExitCode::SUCCESS)
}

/// It matters for time-outs, where every failing candidate costs the whole time limit.
const TIME_TO_SHRINK: Duration = Duration::from_secs(20);

enum Trial {
    Passed,
    Failed(Finding),
    NoMoreInputs,
}

enum Oracle<'a> {
    Own(Kit),
    Other(&'a Program),
}

impl Oracle<'_> {
    fn answer(&mut self, referee: &Referee, input: &str) -> Result<Vec<u8>> {
        match self {
            Self::Own(kit) => {
                kit.send(input)?;
                Ok(kit.receive()?.context("it ended without an answer")?.into_bytes())
            }
            Self::Other(program) => {
                referee.reference_answer(program, &process::input(input.as_bytes())?)
            }
        }
    }
}

fn try_input(
    referee: &Referee,
    solver: &Program,
    oracle: &mut Oracle,
    input: String,
) -> Result<Trial> {
    let expected = oracle.answer(referee, &input).with_context(|| {
        let input = diff::indent(&diff::excerpt(input.as_bytes(), 40));
        format!("on the input\n{input}\nthe oracle failed, not the solver")
    })?;
    let file = process::input(input.as_bytes())?;
    let run = referee.run_solver(solver, &file)?;
    Ok(match referee.judge(&file, &run, &expected) {
        Ok(()) => Trial::Passed,
        Err(failure) => Trial::Failed(Finding {
            input,
            expected,
            actual: referee.output(&run).to_vec(),
            failure,
        }),
    })
}

fn shrink(
    mut smallest: Finding,
    try_next: &mut impl FnMut() -> Result<Trial>,
    bar: &indicatif::ProgressBar,
) -> Finding {
    let started = Instant::now();
    while started.elapsed() < TIME_TO_SHRINK {
        bar.set_message(format!("shrinking a failure: {} bytes", smallest.input.len()));
        match try_next() {
            Ok(Trial::Passed) => {}
            Ok(Trial::Failed(smaller)) => smallest = smaller,
            Ok(Trial::NoMoreInputs) => break,
            Err(error) => {
                bar.suspend(|| eprintln!("warning: shrinking stopped early: {error:#}"));
                break;
            }
        }
    }
    smallest
}
