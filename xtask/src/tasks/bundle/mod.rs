//! `cargo xtask bundle`: one source file for an online judge, tested before it is handed over.
//!
//! The crate `bundler` makes the file. This module knows the judges, and runs the fixtures.

mod destination;
mod plan;
mod stamp;
mod submission;
mod toolchain;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{anyhow, ensure, Result};
use bundler::Bundle;

use self::destination::Destination;
use self::plan::{BundleFlags, Fitted, Plan};
pub use self::submission::{IfMadeMeanwhile, Submission};
use self::trial::Trial;
use crate::cargo;
use crate::cargo::sources::{self, State};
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
    flags: BundleFlags,
    /// Do not build the file or run it on the fixtures
    #[arg(long)]
    no_proof: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let destination = Destination::new(args.output.as_deref(), args.force);
    let workspace = Workspace::find()?;
    let problem = &workspace.problem(&args.wanted.problem)?;
    let proof = if args.no_proof { Proof::Skipped } else { Proof::Fixtures };
    let plan = Plan::new(&workspace, problem, &args.flags)?;
    destination.check()?;
    let made = Made::new(&workspace, problem, &plan, proof)?;
    made.require_current(&workspace, problem)?;
    destination.write(&made.source)?;
    Ok(ExitCode::SUCCESS)
}

/// How a bundle is tested before it is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    Fixtures,
    Skipped,
}

/// A bundle that is yet to be written.
struct Made {
    source: String,
    /// How many fixtures it has passed, if it was tested.
    passed: Option<usize>,
    /// The sources and the fixtures when the work began.
    from: State,
}

impl Made {
    fn new(workspace: &Workspace, problem: &Problem, plan: &Plan, proof: Proof) -> Result<Self> {
        let from = State::of_problem(workspace, problem);
        let scratch = ScratchDir::new()?;
        let bundle = make(workspace, problem, plan, &scratch)?;
        let passed = match proof {
            Proof::Fixtures => Some(test(workspace, problem, plan, &bundle)?),
            Proof::Skipped => {
                eprintln!("warning: the bundle was neither compiled nor run");
                None
            }
        };
        Ok(Self { source: bundle.source, passed, from })
    }

    /// Fails unless the sources are still those that it was made from. Returns their state.
    fn require_current(&self, workspace: &Workspace, problem: &Problem) -> Result<State> {
        let now = State::of_problem(workspace, problem);
        ensure!(
            self.from.still_holds_with(&now),
            "a source or a fixture changed while the bundle was made, so it was not written"
        );
        Ok(now)
    }
}

/// Tests the bundle that `problem` gets with no flags, and returns its size. It prints nothing.
pub fn check(workspace: &Workspace, problem: &Problem) -> Result<usize> {
    let plan = Plan::new(workspace, problem, &BundleFlags::default())?;
    let scratch = ScratchDir::new()?;
    let bundle = plan.bundle(problem, scratch.path())?.bundle;
    trial::run_fixtures(workspace, problem, &plan.compile(&bundle)?.path)?;
    Ok(bundle.source.len())
}

/// Makes the bundle, and says what it holds.
fn make(
    workspace: &Workspace,
    problem: &Problem,
    plan: &Plan,
    scratch: &ScratchDir,
) -> Result<Bundle> {
    let (fitted, printing) = bundler::both(
        || plan.bundle(problem, scratch.path()),
        || cargo::refuse_mixed_printing(workspace, problem),
    );
    let Fitted { bundle, why_compact } = fitted?;
    printing?;
    // It may hold files that cargo does not build, such as those under `cfg(ONLINE_JUDGE)`.
    sources::remember(workspace, &problem.package, &bundle.files.iter().cloned().collect())?;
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

/// Compiles and runs the bundle, and says how that went. Returns how many fixtures it passed.
fn test(workspace: &Workspace, problem: &Problem, plan: &Plan, bundle: &Bundle) -> Result<usize> {
    eprintln!("{}", plan.describe_compiler());
    let executable = plan.compile(bundle)?;
    if !executable.warnings.is_empty() {
        eprintln!("{}", executable.warnings);
    }
    let name = &problem.name;
    let hint = "If the answer is right all the same, `--no-proof` skips this test.";
    let Trial { passed, undecided } = trial::run_fixtures(workspace, problem, &executable.path)
        .map_err(|error| anyhow!("{error:#}\n{hint}"))?;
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
