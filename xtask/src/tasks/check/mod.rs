//! `cargo xtask check` and `check-all`: each real binary on each fixture, and each bundle too.

mod report;
mod snapshot;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{ensure, Result};

use crate::judge::fixture::{self, Origin};
use crate::tasks::bundle;
use crate::workspace::{Problem, Workspace};
use crate::{cargo, judge};
use report::Report;
use snapshot::Snapshots;

#[derive(clap::Args)]
pub struct Args {
    /// The crate under crates/ to check
    problem: String,
    /// Take pairs of .in and .out or .ans files from this folder instead, with no snapshots
    #[arg(long, value_name = "DIR", conflicts_with = "accept")]
    fixtures: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Record new and changed snapshots of right answers, and delete stale ones
    #[arg(long)]
    accept: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.problem)?;
    let mut report = Report::default();
    match &args.fixtures {
        Some(dir) => check(problem, dir, None, &mut report)?,
        None => {
            let snapshots = Snapshots::new(&workspace, args.options.accept);
            check(problem, &problem.fixtures, Some(&snapshots), &mut report)?;
        }
    }
    Ok(report.close(&format!("check {}", problem.name)))
}

pub fn run_all(options: &Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    ensure!(!workspace.problems.is_empty(), "there is no binary crate under crates/");
    let snapshots = Snapshots::new(&workspace, options.accept);
    let mut report = Report::default();
    for problem in &workspace.problems {
        let faults = report.faults();
        check(problem, &problem.fixtures, Some(&snapshots), &mut report)?;
        // The bundle of a faulty solver would only fail in the same way.
        if report.faults() == faults {
            check_bundle(&workspace, problem, &mut report);
        }
    }
    Ok(report.close("check-all"))
}

fn check_bundle(workspace: &Workspace, problem: &Problem, report: &mut Report) {
    let (name, began) = (format!("{} as a bundle", problem.name), Instant::now());
    match bundle::check(workspace, problem) {
        Ok(size) => report.pass(&format!("{name} of {size} bytes"), Some(began.elapsed())),
        Err(error) => report.fail(&name, "bad bundle", None, &format!("{error:#}")),
    }
}

/// Only the problem's own folder comes with `snapshots`.
fn check(
    problem: &Problem,
    dir: &Path,
    snapshots: Option<&Snapshots>,
    report: &mut Report,
) -> Result<()> {
    let solver = match cargo::build_solver(problem) {
        Ok(solver) => solver,
        Err(error) => {
            report.fail(&problem.name, "compile error", None, &format!("{error:#}"));
            return Ok(());
        }
    };
    let origin = if snapshots.is_some() { Origin::Project } else { Origin::User };
    let fixtures = fixture::find(dir, origin)?;
    if fixtures.is_empty() {
        let detail = format!("found no <case>.in in {}", dir.display());
        report.fail(&problem.name, "no fixtures", None, &detail);
        return Ok(());
    }

    if let Some(snapshots) = snapshots {
        for (name, drift) in snapshots.sweep(problem, &fixtures)? {
            report.drift(&format!("{}/{name}", problem.name), &drift, None);
        }
    }
    for fixture in &fixtures {
        let name = format!("{}/{}", problem.name, fixture.name);
        let judged = judge::fixture(&solver, fixture, problem.limits)?;
        let time = judged.run.as_ref().map(|run| run.usage.time);
        // Only right answers reach a snapshot, so accepting one cannot hide a wrong answer.
        let drift = match (&judged.outcome, &judged.run, snapshots) {
            (Ok(()), Some(run), Some(snapshots)) => snapshots.compare(problem, fixture, run)?,
            _ => None,
        };
        match (judged.outcome, drift) {
            (Err(failure), _) => report.fail(&name, failure.verdict, time, &failure.detail),
            (Ok(()), Some(drift)) => report.drift(&name, &drift, time),
            (Ok(()), None) => report.pass(&name, time),
        }
        // A warning of unread text may be the only sign that a right answer was luck.
        if let Some(run) = judged.run.filter(|run| run.status.success() && !run.stderr.is_empty()) {
            report.quote(&run.stderr);
        }
    }
    Ok(())
}
