//! `cargo xtask bundle`: one source file for an online judge, tested before it is handed over.
//!
//! The crate `bundler` makes the file. This module knows the judges, and runs the fixtures.

mod destination;
mod plan;
mod stamp;
mod toolchain;
mod trial;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{panic, thread};

use anyhow::Result;
use bundler::Bundle;

use self::destination::Destination;
use self::plan::{Fitted, Plan, Wishes};
use self::trial::Trial;
use crate::cargo;
use crate::judges::Judge;
use crate::process::ScratchDir;
use crate::workspace::{Problem, Wanted, Workspace};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    wanted: Wanted,
    /// Write the bundle here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace FILE even if it is not an unedited bundle
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    wishes: Wishes,
    /// Do not build the file or run it on the fixtures
    #[arg(long)]
    no_proof: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let destination = Destination::new(args.output.as_deref(), args.force);
    let workspace = Workspace::find()?;
    let problem = &workspace.problem(&args.wanted.problem)?;
    let proof = if args.no_proof { Proof::Skipped } else { Proof::Fixtures };
    write(&Plan::new(&workspace, problem, &args.wishes)?, problem, proof, destination)?;
    Ok(ExitCode::SUCCESS)
}

/// How a bundle is tested before it is written.
#[derive(Clone, Copy)]
pub enum Proof {
    Fixtures,
    Skipped,
}

/// Does what `bundle PROBLEM --judge JUDGE -o FILE` does. Returns how many answers were compared.
pub fn write_for_judge(
    workspace: &Workspace,
    problem: &Problem,
    judge: &Judge,
    proof: Proof,
    file: &Path,
) -> Result<usize> {
    let plan = Plan::new(workspace, problem, &Wishes::for_judge(judge))?;
    write(&plan, problem, proof, Destination::File(file))
}

fn write(plan: &Plan, problem: &Problem, proof: Proof, destination: Destination) -> Result<usize> {
    destination.check()?;
    let scratch = ScratchDir::new()?;
    let bundle = make(plan, problem, &scratch)?;
    let answered = match proof {
        Proof::Fixtures => test(&bundle, plan, problem)?,
        Proof::Skipped => {
            eprintln!("warning: the bundle was neither compiled nor run");
            0
        }
    };
    destination.write(&bundle.source)?;
    Ok(answered)
}

/// Tests the bundle that `problem` gets with no flags, and returns its size. It prints nothing.
pub fn check(workspace: &Workspace, problem: &Problem) -> Result<usize> {
    let plan = Plan::new(workspace, problem, &Wishes::default())?;
    let scratch = ScratchDir::new()?;
    let bundle = plan.bundle(problem, scratch.path())?.bundle;
    trial::run_fixtures(&plan.compile(&bundle)?.path, problem)?;
    Ok(bundle.source.len())
}

/// Makes the bundle, and says what it holds.
fn make(plan: &Plan, problem: &Problem, scratch: &ScratchDir) -> Result<Bundle> {
    let Fitted { bundle, why_compact } = thread::scope(|scope| {
        let printing = scope.spawn(|| cargo::refuse_mixed_printing(problem));
        let fitted = plan.bundle(problem, scratch.path());
        let printing = printing.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
        fitted.and_then(|fitted| printing.map(|()| fitted))
    })?;
    let (name, size, edition) = (&problem.name, bundle.source.len(), plan.options.edition);
    let judge = plan.judge.as_ref().map_or(String::new(), |judge| format!(", for {}", judge.name));
    eprintln!("{name}: {size} bytes, edition {edition}{judge}\n{}", bundle.sizes);
    if let Some(excess) = why_compact {
        eprintln!("note: the libraries are compact, since the readable bundle has {excess}");
    }
    if let Some(warning) = &bundle.warning {
        eprintln!("warning: {warning}");
    }
    Ok(bundle)
}

/// Compiles and runs the bundle, and says how that went. Returns how many answers were compared.
fn test(bundle: &Bundle, plan: &Plan, problem: &Problem) -> Result<usize> {
    eprintln!("{}", plan.describe_compiler());
    let executable = plan.compile(bundle)?;
    if !executable.warnings.is_empty() {
        eprintln!("{}", executable.warnings);
    }
    let name = &problem.name;
    let Trial { passed, undecided } = trial::run_fixtures(&executable.path, problem)?;
    if problem.judging.lacks_interactor() {
        eprintln!("warning: the bundle compiles, but was not run: {name} is interactive");
    } else if passed + undecided == 0 {
        eprintln!("warning: the bundle compiles, but was not run: {name} has no valid fixture");
    } else {
        let rest = if undecided > 0 { format!("; {undecided} not judged") } else { String::new() };
        let all = passed + undecided;
        eprintln!("tested: it compiles, and passes {passed} of {all} fixtures{rest}");
    }
    Ok(passed)
}
