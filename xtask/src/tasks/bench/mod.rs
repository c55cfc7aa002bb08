//! `cargo xtask bench`: the time and memory of each solver and example, beside another program's.
//!
//! A figure is whole-process CPU time, the best of several runs that take turns, so that a busy
//! moment hurts both sides alike. No figure is printed for a run whose answer is in doubt.

mod baseline;
mod table;
mod workload;

use std::fs::File;
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;

use crate::judge::verdict::Verdict;
use crate::judge::{diff, Referee};
use crate::process::{Limits, Program, Usage};
use crate::workspace::{Problem, Workspace, NO_PROBLEM_YET};
use crate::{cargo, progress};
use baseline::{Baseline, Baselines};
use table::{Rival, Row};
use workload::BenchInput;

#[derive(clap::Args)]
pub struct BenchArgs {
    /// A problem or a library [default: the problem whose folder this is, or else all]
    problem: Option<String>,
    /// Compare with this program instead of the problem's baseline
    #[arg(long, value_name = "COMMAND")]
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
    let here = workspace.solver_at(".".as_ref()).map(|package| package.name.as_str());
    let wanted = args.problem.as_deref().or(here);
    ensure!(wanted.is_some() || args.against.is_none(), "--against needs a problem");
    let libraries: Vec<_> = (workspace.libraries.iter())
        .filter(|package| package.metadata.get("bench").is_some())
        .filter(|package| wanted.is_none_or(|name| name == package.name.as_str()))
        .collect();
    let solvers = match wanted {
        None => workspace.solvers.iter().collect(),
        Some(name) if libraries.is_empty() => vec![workspace.solver(name)?],
        Some(_) => Vec::new(),
    };
    ensure!(!solvers.is_empty() || !libraries.is_empty(), NO_PROBLEM_YET);

    let mut errors = Vec::new();
    let tables = [solvers, libraries].map(|packages| {
        let mut rows = Vec::new();
        for package in packages {
            let timed = workspace.settings_of(package).and_then(|problem| {
                if problem.judging.is_interactive && wanted.is_none() {
                    eprintln!("note: {} is interactive, so it is not timed", problem.name);
                    return Ok(Vec::new());
                }
                time_workloads(&workspace, &problem, args)
            });
            // An error costs only the crate or the workload that has it.
            for row in timed.unwrap_or_else(|error| vec![Err(error.context(package.name.clone()))])
            {
                match row {
                    Ok(row) => rows.push(row),
                    Err(error) => errors.push(error),
                }
            }
        }
        table::render(&rows)
    });
    print!("{}", tables.iter().filter(|table| !table.is_empty()).format("\n"));
    errors.iter().for_each(crate::print_error);
    Ok(ExitCode::from(u8::from(!errors.is_empty())))
}

/// How often each program is timed on a workload.
const ROUNDS: usize = 5;

fn time_workloads(
    workspace: &Workspace,
    problem: &Problem,
    args: &BenchArgs,
) -> Result<Vec<Result<Row>>> {
    ensure!(!problem.judging.is_interactive, "it is interactive, so it cannot be timed");
    let referee = Referee::of(workspace, problem)?.with_limits(Limits::AMPLE);
    let workloads = workload::find(workspace, problem, args.seed, args.scale)?;
    ensure!(!workloads.is_empty(), "it has neither workloads nor fixtures");
    let baselines =
        args.against.is_none().then(|| Baselines::build(workspace, problem)).transpose()?;
    let against = args.against.clone().map(|program| Baseline { program, kind: "--against" });
    let solver = match workspace.libraries.contains(&problem.package) {
        true => None,
        false => Some(Program::at(cargo::build_solver(workspace, problem)?)),
    };

    let bar = progress::bar(workloads.len() as u64, "");
    let time = |workload: &BenchInput| {
        let (name, program) = match &solver {
            Some(solver) => (problem.name.as_str(), solver.clone()),
            None => example_for(workspace, problem, workload.name())?,
        };
        let baseline = baselines.as_ref().and_then(|it| it.of(name)).or(against.clone());
        measure(problem, &referee, workload, &program, baseline.as_ref())
    };
    Ok(Vec::from_iter(bar.wrap_iter(workloads.iter()).map(|workload| {
        let title = format!("{}/{}", problem.name, workload.name());
        bar.set_message(title.clone());
        time(workload).context(title)
    })))
}

/// A library's workload goes to the example that its name starts with, as `rooms-open` to `rooms`.
fn example_for<'a>(
    workspace: &Workspace,
    library: &'a Problem,
    workload: &str,
) -> Result<(&'a str, Program)> {
    let examples = library.package.targets.iter().filter(|target| target.is_example());
    let name = examples.map(|it| it.name.as_str()).filter(|name| workload.starts_with(name)).max();
    let name = name.with_context(|| format!("`{workload}` starts with the name of no example"))?;
    Ok((name, Program::at(cargo::build_example(workspace, library, name)?)))
}

fn measure(
    problem: &Problem,
    referee: &Referee,
    workload: &BenchInput,
    solver: &Program,
    baseline: Option<&Baseline>,
) -> Result<Row> {
    let input = workload.open(referee, solver)?;
    if let Some(baseline) = baseline {
        check_answers(referee, &input, solver, &baseline.program)?;
    }
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(referee.time(solver, &input).context("the solver failed")?);
        if let Some(baseline) = baseline {
            theirs.push(referee.time(&baseline.program, &input).context("the baseline failed")?);
        }
    }
    let best = |runs: Vec<Usage>| runs.into_iter().min_by_key(|usage| usage.cpu);
    Ok(Row {
        problem: problem.name.clone(),
        workload: workload.name().to_owned(),
        bytes: input.metadata()?.len(),
        solver: best(ours).context("no round was run")?,
        baseline: baseline.zip(best(theirs)).map(|(it, usage)| Rival { kind: it.kind, usage }),
    })
}

fn check_answers(
    referee: &Referee,
    input: &File,
    solver: &Program,
    baseline: &Program,
) -> Result<()> {
    let theirs = referee.reference_answer(baseline, input).context("the baseline failed")?;
    let Err(failure) = referee.judge_input(solver, input, &[theirs])?.outcome else {
        return Ok(());
    };
    match failure.verdict {
        Verdict::WrongAnswer | Verdict::PresentationError => {
            let diff = diff::indent(&failure.detail);
            bail!("the answers differ, taking the baseline's as expected\n{diff}")
        }
        Verdict::CheckerFailed => Err(failure.into()),
        Verdict::Score => Ok(()),
        _ => Err(failure).context("the solver failed"),
    }
}
