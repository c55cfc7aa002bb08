//! `cargo xtask check` and `check-all`: each real binary on each fixture, and each bundle too.

mod bundles;
mod report;
mod snapshot;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{anyhow, Result};

use crate::cargo::{self, Profile};
use crate::judge::fixture::{self, archive, Fixture, Listing, Origin};
use crate::judge::verdict::{self, Verdict};
use crate::judge::{Judgement, Referee};
use crate::process::{Program, ScratchDir};
use crate::tasks::bundle::Submission;
use crate::text;
use crate::workspace::{Problem, Wanted, Workspace, NO_PROBLEM_YET};
use report::{Drift, Fault, Report};
use snapshot::Recording;

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    wanted: Wanted,
    /// Check again after each save, and keep the submission ready, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// Look for saves five times a second, on a drive that does not report them
    #[arg(long, requires = "watch")]
    poll: bool,
    /// Take a judge's test data from this folder or .zip instead, with no snapshots
    #[arg(long, value_name = "PATH", conflicts_with = "accept")]
    fixtures: Option<PathBuf>,
    #[command(flatten)]
    snapshots: SnapshotArgs,
    #[command(flatten)]
    profile: Profile,
}

#[derive(clap::Args)]
pub struct SnapshotArgs {
    /// Record new and changed snapshots of right answers, and delete stale ones
    #[arg(long)]
    accept: bool,
}

/// One command's check of one problem after another.
struct Check<'a> {
    workspace: &'a Workspace,
    data: TestData<'a>,
    profile: Profile,
    /// Whether an input with no known answer fails.
    wants_every_answer: bool,
    report: Report,
}

/// Where the fixtures come from.
#[derive(Clone, Copy)]
enum TestData<'a> {
    /// The problem's own folder, which alone has snapshots.
    Own(Recording),
    /// A folder or an archive.
    At(&'a Path),
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.wanted.problem)?;
    if args.watch {
        watch::forever(workspace, problem, args)
    } else {
        Submission::of(&workspace, &problem).remove_if_old()?;
        run_once(&workspace, &problem, args)
    }
}

fn run_once(workspace: &Workspace, problem: &Problem, args: &CheckArgs) -> Result<ExitCode> {
    problem.require_interactor()?;
    let recording = if args.snapshots.accept { Recording::All } else { Recording::NewInputs };
    let mut check = Check {
        workspace,
        data: args.fixtures.as_deref().map_or(TestData::Own(recording), TestData::At),
        profile: args.profile,
        wants_every_answer: args.fixtures.is_some(),
        report: Report::new(Drift::Note),
    };
    check.problem(problem)?;
    Ok(check.report.close(&format!("check {}", problem.name)))
}

pub fn run_all(args: &SnapshotArgs) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    if workspace.solvers.is_empty() {
        // With the libraries built, the first check of a round is quick.
        let built = cargo::command().args(["build", "--release"]).status()?;
        println!("{NO_PROBLEM_YET}");
        return Ok(ExitCode::from(u8::from(!built.success())));
    }
    let recording = if args.accept { Recording::All } else { Recording::Nothing };
    let mut check = Check {
        workspace: &workspace,
        data: TestData::Own(recording),
        profile: Profile::default(),
        wants_every_answer: true,
        report: Report::new(Drift::Failure),
    };
    cargo::build_ahead(&workspace);
    let mut sound = Vec::new();
    for name in workspace.problem_names() {
        let faults = check.report.faults;
        match workspace.problem(name) {
            Err(error) => check.report.fault(name, Fault::BadSettings, error),
            Ok(problem) => match check.problem(&problem) {
                Err(error) => check.report.fault(name, Fault::Unchecked, error),
                Ok(()) if check.report.faults == faults => sound.push(problem),
                // The bundle of a faulty solver would only fail in the same way.
                Ok(()) => {}
            },
        }
    }
    bundles::check(&workspace, &sound, &mut check.report);
    Ok(check.report.close("check-all"))
}

impl Check<'_> {
    fn problem(&mut self, problem: &Problem) -> Result<()> {
        let name = &problem.name;
        let kit = problem.kit().filter(|_| problem.judging.needs_kit());
        let built = match cargo::build(self.workspace, problem, kit, self.profile) {
            Ok(built) => built,
            Err(error) => {
                self.report.fault(name, Fault::CompileError, error);
                return Ok(());
            }
        };
        if problem.judging.lacks_interactor() {
            self.report.skip(name, "it compiles, but is interactive and has no `interactor`");
            return Ok(());
        }
        match Referee::with_kit(problem, built.kit.as_deref()) {
            Ok(referee) => self.fixtures(problem, &referee, &Program::at(built.solver))?,
            Err(error) => self.report.fault(name, Fault::BadSettings, error),
        }
        Ok(())
    }

    fn fixtures(&mut self, problem: &Problem, referee: &Referee, solver: &Program) -> Result<()> {
        let name = &problem.name;
        let mut unpacked = None;
        let (place, listing) = match self.data {
            TestData::Own(_) => {
                (&*problem.fixtures, fixture::find(&problem.fixtures, Origin::Project))
            }
            TestData::At(path) => (path, find_at(path, &mut unpacked)),
        };
        // The error may name a file that came with a download.
        let listing = listing.map_err(|error| anyhow!(text::escaped(&format!("{error:#}"))))?;
        if listing.fixtures.is_empty() {
            let place = text::escaped(&place.to_string_lossy());
            let detail = format!("found no test, such as <case>.in, in {place}");
            self.report.fault(name, Fault::NoFixtures, detail);
        } else if let TestData::Own(recording) = self.data {
            for (case, status) in recording.sweep(problem, &listing.fixtures)? {
                self.report.stale(&format!("{name}/{case}"), status);
            }
        }
        for fixture in &listing.fixtures {
            self.report_fixture(problem, fixture, referee.judge_fixture(solver, fixture)?)?;
        }
        self.report.unused(name, &listing.unused);
        Ok(())
    }

    fn report_fixture(
        &mut self,
        problem: &Problem,
        fixture: &Fixture,
        Judgement { run, outcome }: Judgement,
    ) -> Result<()> {
        let name = format!("{}/{}", problem.name, fixture.name);
        let time = run.as_ref().map(|run| run.usage.time);
        let misses_answer = self.wants_every_answer && fixture.lacks_answer();
        match outcome {
            Err(failure) if failure.verdict == Verdict::NotJudged && misses_answer => {
                self.report.fail(&name, &verdict::no_answer(&fixture.name), time);
            }
            Err(failure) => self.report.fail(&name, &failure, time),
            Ok(()) => {
                let run = run.expect("only a run can be right");
                // Only right answers reach a snapshot, so accepting one cannot hide a wrong answer.
                match self.data {
                    TestData::Own(recording) => {
                        self.report.right(&name, recording.compare(problem, fixture, &run)?, time);
                    }
                    TestData::At(_) => self.report.pass(&name, time),
                }
                // A warning of unread text may be the only sign that a right answer was luck.
                if run.status.success() {
                    self.report.quote(&run.stderr);
                }
            }
        }
        Ok(())
    }
}

/// The fixtures in a folder, or in an archive, which is then `unpacked`.
fn find_at(path: &Path, unpacked: &mut Option<ScratchDir>) -> Result<Listing> {
    if !path.is_file() {
        return fixture::find(path, Origin::User);
    }
    fixture::find(&archive::unpack(path, unpacked.insert(ScratchDir::new()?))?, Origin::User)
}
