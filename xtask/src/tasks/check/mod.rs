//! `cargo xtask check` and `check-all`: each real binary on each fixture, and each bundle too.

mod report;
mod snapshot;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{ensure, Result};

use crate::cargo;
use crate::judge::fixture::{self, archive, Fixture, Origin};
use crate::judge::verdict::Verdict;
use crate::judge::{Judgement, Referee};
use crate::process::{Program, ScratchDir};
use crate::tasks::bundle;
use crate::workspace::{Problem, Workspace};
use report::{Fault, Report};
use snapshot::{Recording, Snapshots};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The crate under crates/ to check
    problem: String,
    /// Take a judge's test data from this folder or .zip instead, with no snapshots
    #[arg(long, value_name = "PATH", conflicts_with = "accept")]
    fixtures: Option<PathBuf>,
    #[command(flatten)]
    snapshots: SnapshotArgs,
}

#[derive(clap::Args)]
pub struct SnapshotArgs {
    /// Record new and changed snapshots of right answers, and delete stale ones
    #[arg(long)]
    accept: bool,
}

/// Where the fixtures come from.
#[derive(Clone, Copy)]
enum TestData<'a> {
    /// The problem's own folder, which alone has snapshots.
    Own(&'a Snapshots),
    /// A folder or an archive.
    At(&'a Path),
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.problem)?;
    let name = &problem.name;
    ensure!(!problem.judging.is_interactive, "{name} is interactive, so `check` cannot run it");
    let recording = if args.snapshots.accept { Recording::All } else { Recording::NewInputs };
    let snapshots = Snapshots::new(&workspace, recording);
    let data = args.fixtures.as_deref().map_or(TestData::Own(&snapshots), TestData::At);
    let mut report = Report::default();
    check(&problem, data, &mut report)?;
    Ok(report.close(&format!("check {name}")))
}

pub fn run_all(args: &SnapshotArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    ensure!(!workspace.solvers.is_empty(), "there is no binary crate under crates/");
    let recording = if args.accept { Recording::All } else { Recording::Nothing };
    let snapshots = Snapshots::new(&workspace, recording);
    let mut report = Report::default();
    for name in workspace.problem_names() {
        let faults = report.faults();
        let problem = match workspace.problem(name) {
            Ok(problem) => problem,
            Err(error) => {
                report.fault(name, Fault::BadSettings, error);
                continue;
            }
        };
        if let Err(error) = check(&problem, TestData::Own(&snapshots), &mut report) {
            report.fault(name, Fault::Unchecked, error);
        }
        // The bundle of a faulty solver would only fail in the same way.
        if report.faults() == faults {
            check_bundle(&workspace, &problem, &mut report);
        }
    }
    Ok(report.close("check-all"))
}

fn check_bundle(workspace: &Workspace, problem: &Problem, report: &mut Report) {
    let (name, began) = (format!("{} as a bundle", problem.name), Instant::now());
    match bundle::check(workspace, problem) {
        Ok(size) => report.pass(&format!("{name} of {size} bytes"), Some(began.elapsed())),
        Err(error) => report.fault(&name, Fault::BadBundle, error),
    }
}

fn check(problem: &Problem, data: TestData, report: &mut Report) -> Result<()> {
    let name = &problem.name;
    let solver = match cargo::build_solver(problem) {
        Ok(solver) => Program::at(solver),
        Err(error) => {
            report.fault(name, Fault::CompileError, error);
            return Ok(());
        }
    };
    if problem.judging.is_interactive {
        report.skip(name, "it compiles, but is interactive, so it was not run");
        return Ok(());
    }
    let referee = match Referee::of(problem) {
        Ok(referee) => referee,
        Err(error) => {
            report.fail(name, &Verdict::CheckerFailed.because(format!("{error:#}")), None);
            return Ok(());
        }
    };

    let unpacked;
    let (place, listing) = match data {
        TestData::Own(_) => {
            (&*problem.fixtures, fixture::find(&problem.fixtures, Origin::Project)?)
        }
        TestData::At(zip) if zip.is_file() => {
            unpacked = ScratchDir::new()?;
            (zip, fixture::find(&archive::unpack(zip, &unpacked)?, Origin::User)?)
        }
        TestData::At(dir) => (dir, fixture::find(dir, Origin::User)?),
    };
    if listing.fixtures.is_empty() {
        let detail = format!("found no test, such as <case>.in, in {}", place.display());
        report.fault(name, Fault::NoFixtures, detail);
    } else if let TestData::Own(snapshots) = data {
        for (case, drift) in snapshots.sweep(problem, &listing.fixtures)? {
            report.drift(&format!("{name}/{case}"), &drift, None);
        }
    }
    for fixture in &listing.fixtures {
        let judgement = referee.judge_fixture(&solver, fixture)?;
        report_fixture(problem, fixture, judgement, data, report)?;
    }
    report.unused(name, &listing.unused);
    Ok(())
}

fn report_fixture(
    problem: &Problem,
    fixture: &Fixture,
    Judgement { run, outcome }: Judgement,
    data: TestData,
    report: &mut Report,
) -> Result<()> {
    let name = format!("{}/{}", problem.name, fixture.name);
    let time = run.as_ref().map(|run| run.usage.time);
    // Only right answers reach a snapshot, so accepting one cannot hide a wrong answer.
    let drift = match (&outcome, &run, data) {
        (Ok(()), Some(run), TestData::Own(snapshots)) => {
            snapshots.compare(problem, fixture, run)?
        }
        _ => None,
    };
    match (outcome, drift) {
        (Err(failure), _) => report.fail(&name, &failure, time),
        (Ok(()), Some(drift)) => report.drift(&name, &drift, time),
        (Ok(()), None) => report.pass(&name, time),
    }
    // A warning of unread text may be the only sign that a right answer was luck.
    if let Some(run) = run.filter(|run| run.status.success() && !run.stderr.is_empty()) {
        report.quote(&run.stderr);
    }
    Ok(())
}
