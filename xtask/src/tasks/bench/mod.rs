//! `cargo xtask bench`: each solver's time and memory, beside another program's.
//!
//! A figure is whole-process CPU time, the best of several runs that take turns, so that a busy
//! moment hurts both sides alike. No figure is printed for a run whose answer is in doubt.

mod baseline;
mod table;
mod workload;

use std::fs::File;
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};

use crate::judge::verdict::{self, Verdict};
use crate::judge::{diff, Referee};
use crate::process::{Limits, Program, Usage};
use crate::workspace::{Problem, Workspace};
use crate::{cargo, progress};
use table::Row;
use workload::BenchInput;

#[derive(clap::Args)]
pub struct BenchArgs {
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

pub fn run(args: &BenchArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let names = match &args.problem {
        Some(name) => vec![name.as_str()],
        None => workspace.problem_names().collect(),
    };
    let mut rows = Vec::new();
    let mut errors = Vec::new();
    for name in names {
        if let Err(error) = bench(&workspace, name, args, &mut rows, &mut errors) {
            errors.push(error.context(name.to_owned()));
        }
    }
    print!("{}", table::render(&rows));
    errors.iter().for_each(crate::print_error);
    Ok(ExitCode::from(u8::from(!errors.is_empty())))
}

/// How often each program is timed on a workload.
const ROUNDS: usize = 5;

fn bench(
    workspace: &Workspace,
    name: &str,
    args: &BenchArgs,
    rows: &mut Vec<Row>,
    errors: &mut Vec<anyhow::Error>,
) -> Result<()> {
    let problem = &workspace.problem(name)?;
    if problem.judging.is_interactive && args.problem.is_none() {
        eprintln!("note: {name} is interactive, so it is not timed");
        return Ok(());
    }
    let referee = Referee::of(problem)?.with_limits(Limits::AMPLE);
    let solver = Program::at(cargo::build_solver(problem)?);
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
        match measure(problem, &referee, workload, &solver, baseline.as_ref()) {
            Ok(row) => rows.push(row),
            Err(error) => errors.push(error.context(name)),
        }
        bar.inc(1);
    }
    Ok(())
}

fn measure(
    problem: &Problem,
    referee: &Referee,
    workload: &BenchInput,
    solver: &Program,
    baseline: Option<&Program>,
) -> Result<Row> {
    let input = workload.open(referee, solver)?;
    if let Some(baseline) = baseline {
        check_answers(referee, &input, solver, baseline)?;
    }
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(referee.time(solver, &input).context("the solver failed")?);
        if let Some(baseline) = baseline {
            theirs.push(referee.time(baseline, &input).context("the baseline failed")?);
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

fn check_answers(
    referee: &Referee,
    input: &File,
    solver: &Program,
    baseline: &Program,
) -> Result<()> {
    let ours = referee.run_solver(solver, input)?;
    verdict::finished(&ours, Limits::AMPLE).context("the solver failed")?;
    let theirs = referee.reference_answer(baseline, input).context("the baseline failed")?;
    match referee.judge(input, &ours, &theirs) {
        Ok(()) => Ok(()),
        Err(failure) if failure.verdict == Verdict::CheckerFailed => Err(failure.into()),
        Err(failure) => {
            let diff = diff::indent(&failure.detail);
            bail!("the answers differ, taking the baseline's as expected\n{diff}")
        }
    }
}
