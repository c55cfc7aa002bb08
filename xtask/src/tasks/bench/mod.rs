//! `cargo xtask bench`: each solver's time and memory, beside another program's.
//!
//! A figure is whole-process CPU time, the best of several runs that take turns, so that a busy
//! moment hurts both sides alike. No figure is printed for a run whose answer is in doubt.

mod baseline;
mod table;
mod workload;

use std::fs::File;
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};

use crate::judge::verdict;
use crate::process::{self, Limits, Program, Usage};
use crate::workspace::{Problem, Workspace};
use crate::{cargo, progress};
use table::Row;
use workload::Workload;

#[derive(clap::Args)]
pub struct Args {
    /// The crate under crates/ to time [default: all of them]
    problem: Option<String>,
    /// Compare with this program instead of the problem's baseline
    #[arg(long, value_name = "COMMAND", requires = "problem")]
    against: Option<Program>,
    /// The same seed gives the same workloads
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Make the workloads this many times as large
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=30))]
    scale: u64,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problems = match &args.problem {
        Some(name) => vec![workspace.problem(name)?],
        None => workspace.problems.iter().collect(),
    };
    let mut rows = Vec::new();
    let mut errors = Vec::new();
    for problem in problems {
        if let Err(error) = bench(&workspace, problem, args, &mut rows, &mut errors) {
            errors.push(error.context(problem.name.clone()));
        }
    }
    print!("{}", table::render(&rows));
    errors.iter().for_each(crate::print_error);
    Ok(ExitCode::from(u8::from(!errors.is_empty())))
}

const ROUNDS: usize = 5;

fn bench(
    workspace: &Workspace,
    problem: &Problem,
    args: &Args,
    rows: &mut Vec<Row>,
    errors: &mut Vec<anyhow::Error>,
) -> Result<()> {
    let solver = Program { executable: cargo::build_solver(problem)?, args: Vec::new() };
    let workloads = workload::find(problem, args.seed, args.scale)?;
    ensure!(!workloads.is_empty(), "it has neither workloads nor fixtures");
    let baseline = match &args.against {
        Some(program) => Some(program.clone()),
        None => baseline::build(workspace, problem)?,
    };

    let bar = progress::bar(workloads.len() as u64, "");
    for workload in &workloads {
        let name = format!("{}/{}", problem.name, workload.name());
        bar.set_message(name.clone());
        match measure(problem, workload, &solver, baseline.as_ref()) {
            Ok(row) => rows.push(row),
            Err(error) => errors.push(error.context(name)),
        }
        bar.inc(1);
    }
    Ok(())
}

fn measure(
    problem: &Problem,
    workload: &Workload,
    solver: &Program,
    baseline: Option<&Program>,
) -> Result<Row> {
    let input = workload.input(solver)?;
    check_answers(&input, solver, baseline)?;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(time(solver, &input).context("the solver failed")?);
        if let Some(baseline) = baseline {
            theirs.push(time(baseline, &input).context("the baseline failed")?);
        }
    }
    let best = |runs: Vec<Usage>| runs.into_iter().min_by_key(|usage| usage.cpu);
    Ok(Row {
        problem: problem.name.clone(),
        workload: workload.name().to_owned(),
        bytes: input.metadata()?.len(),
        solver: best(ours).context("no round was run")?,
        baseline: best(theirs),
    })
}

fn check_answers(input: &File, solver: &Program, baseline: Option<&Program>) -> Result<()> {
    let Some(baseline) = baseline else { return Ok(()) };
    let ours = process::run(solver.command(), input, Limits::AMPLE)?;
    verdict::finished(&ours, Limits::AMPLE).context("the solver failed")?;
    let theirs = process::run(baseline.command(), input, Limits::AMPLE)?;
    verdict::finished(&theirs, Limits::AMPLE).context("the baseline failed")?;
    verdict::same_output(&theirs.stdout, &ours.stdout).map_err(|failure| {
        let diff = crate::judge::diff::indent(&failure.detail);
        anyhow::anyhow!("the answers differ, taking the baseline's as expected\n{diff}")
    })
}

fn time(program: &Program, input: &File) -> Result<Usage> {
    let run = process::run_muted(program.command(), input, Limits::AMPLE)?;
    verdict::finished(&run, Limits::AMPLE)?;
    Ok(run.usage)
}
