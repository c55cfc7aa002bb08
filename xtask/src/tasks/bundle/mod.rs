//! `cargo xtask bundle`: one source file for an online judge, tested before it is handed over.
//!
//! The crate `bundler` makes the file. This module knows the judges, and runs the fixtures.

mod cache;
mod overwrite;
mod plan;
mod toolchain;
mod trial;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, Context, Result};
use bundler::Bundle;

use self::cache::Slot;
use self::plan::{Plan, Wishes};
use crate::process::ScratchDir;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The crate under crates/ to bundle
    problem: String,
    /// Write the bundle here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    wishes: Wishes,
    /// Do not build the file or run it on the fixtures
    #[arg(long)]
    no_proof: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = &workspace.problem(&args.problem)?;
    let plan = Plan::new(&workspace, problem, &args.wishes)?;
    let scratch = ScratchDir::new()?;
    let bundle = plan.bundle(problem, scratch.path())?;
    if let Some(path) = &args.output {
        overwrite::refuse_loss(path, &bundle, &workspace)?;
    }

    let (name, size, edition) = (&problem.name, bundle.source.len(), plan.options.edition);
    let judge = plan.judge.as_ref().map_or(String::new(), |judge| format!(", for {}", judge.name));
    eprintln!("{name}: {size} bytes, edition {edition}{judge}\n{}", bundle.sizes);
    bundle.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if args.no_proof {
        eprintln!("warning: the bundle was neither compiled nor run");
    } else {
        test(&bundle, &plan, problem)?;
    }
    write(&bundle.source, args.output.as_deref())?;
    Ok(ExitCode::SUCCESS)
}

/// Tests the bundle that `problem` gets with no flags, and returns its size. It prints nothing.
/// The last build is reused while it is current, but every fixture is run.
pub fn check(workspace: &Workspace, problem: &Problem) -> Result<usize> {
    let plan = Plan::new(workspace, problem, &Wishes::default())?;
    let slot = Slot::new(workspace, problem, &plan)?;
    let size = match slot.current_size() {
        Some(size) => size,
        None => {
            let scratch = ScratchDir::new()?;
            let bundle = plan.bundle(problem, scratch.path())?;
            slot.fill(plan.compile(&bundle)?, bundle.source.len())?;
            bundle.source.len()
        }
    };
    trial::run_fixtures(&slot.executable(), problem)?;
    Ok(size)
}

fn test(bundle: &Bundle, plan: &Plan, problem: &Problem) -> Result<()> {
    eprintln!("{}", plan.describe_compiler());
    let executable = plan.compile(bundle)?;
    if !executable.warnings.is_empty() {
        eprintln!("{}", executable.warnings);
    }
    let name = &problem.name;
    match trial::run_fixtures(&executable.path, problem)? {
        0 => {
            let reason =
                if problem.judging.is_interactive { "is interactive" } else { "has no fixtures" };
            eprintln!("warning: the bundle compiles, but was not run: {name} {reason}");
        }
        count => eprintln!("tested: it compiles, and passes {count} of {count} fixtures"),
    }
    Ok(())
}

/// Writes to standard output if there is no `file`.
fn write(source: &str, file: Option<&Path>) -> Result<()> {
    if let Some(path) = file {
        return fs::write(path, source).with_context(|| format!("cannot write {}", path.display()));
    }
    match io::stdout().write_all(source.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            bail!("cannot write the bundle: {error}")
        }
        _ => Ok(()),
    }
}
