//! `check --watch`: a check after each save, and then the submission.
//!
//! A save is found by comparing the sources' sizes and times with the last ones. The system's events
//! only say when to look, so a lost event can delay a check, but never prevents it.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use console::Term;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::CheckArgs;
use crate::cargo::sources::{by_times, Sources, State};
use crate::process::{self, Limits, ScratchDir, Supervised, MB};
use crate::tasks::bundle::Submission;
use crate::workspace::{Problem, Workspace};

/// One save may be several steps. It is over when nothing has changed for so long.
const QUIET: Duration = Duration::from_millis(40);

/// How often the sources are looked at when no event comes, and how often under `--poll`.
const LOOK_ANYWAY: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(200);

/// The stack that Linux gives any program. The second xtask needs no more.
const USUAL_STACK: u64 = 8 * MB;

/// Checks the problem until a signal ends xtask.
pub fn forever(
    mut workspace: Workspace,
    mut problem: Problem,
    args: &CheckArgs,
) -> Result<ExitCode> {
    let (xtask, folder) = (env::current_exe()?, env::current_dir()?);
    let data = args.fixtures.as_deref().map(path::absolute).transpose()?;
    let sources = |workspace: &Workspace, problem: &Problem| {
        let mut sources = Sources::of_problem(workspace, problem);
        sources.data.extend(data.clone());
        sources
    };
    loop {
        // Git may have replaced the folder that this runs in.
        env::set_current_dir(&folder).or_else(|_| env::set_current_dir(&workspace.root))?;
        let before = State::of(sources(&workspace, &problem), by_times);
        Submission::of(&workspace, &problem)
            .remove_if_old()
            .unwrap_or_else(|it| crate::print_error(&it));
        // A save may have changed the settings, or added a library.
        let reloaded = reload(&problem.name).map(|new| (workspace, problem) = new);
        // If the workspace does not load, the fault may lie in any crate's manifest.
        let suspects = reloaded.is_err().then(|| workspace.root.join("crates"));
        let status = reloaded.and_then(|()| super::run_once(&workspace, &problem, args));
        let has_passed =
            status.inspect_err(crate::print_error).is_ok_and(|it| it == ExitCode::SUCCESS);

        let mut watched = sources(&workspace, &problem);
        watched.code.extend(suspects);
        let after = State::of(watched, by_times);
        if before.still_holds_with(&after) {
            println!("Waiting for a save. Ctrl-C stops.");
            let started = has_passed.then(|| Preparation::start(&xtask, &problem.name));
            let preparation = started.and_then(|it| it.inspect_err(crate::print_error).ok());
            wait_for_a_save(after, args.poll, preparation);
        }
        match Term::stdout() {
            terminal if terminal.is_term() => terminal.clear_screen()?,
            _ => println!(),
        }
    }
}

fn reload(name: &str) -> Result<(Workspace, Problem)> {
    let workspace = Workspace::find()?;
    let package = workspace.solvers.iter().find(|package| *package.name == name);
    let problem = workspace.settings_of(package.with_context(|| format!("{name} is gone"))?)?;
    Ok((workspace, problem))
}

/// The `preparation` ends with the save, if it has not ended before.
fn wait_for_a_save(mut seen: State, only_polls: bool, mut preparation: Option<Preparation>) {
    let (sender, events) = mpsc::sync_channel(1);
    let watcher = (!only_polls).then(|| watch_folders(&seen, sender.clone())).flatten();
    let mut now = seen.again();
    while now.marks == seen.marks {
        if events.recv_timeout(if watcher.is_some() { LOOK_ANYWAY } else { POLL }).is_ok() {
            // Other files in those folders may change all the time.
            thread::sleep(QUIET);
        }
        preparation.take_if(Preparation::has_ended);
        now = seen.again();
    }
    drop(preparation);
    while now.marks != seen.marks {
        thread::sleep(QUIET);
        (now, seen) = (now.again(), now);
    }
}

/// Tells of each change in the folders of these files, and of the files that they link to, until it
/// is dropped. Folders are watched, since many editors save by renaming a new file over the old.
fn watch_folders(state: &State, events: SyncSender<()>) -> Option<RecommendedWatcher> {
    let tell = move |event: notify::Result<Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            // It fails only if an event is waiting already, or nobody listens any more.
            let _ = events.try_send(());
        }
    };
    let mut watcher = notify::recommended_watcher(tell).ok()?;
    let files = state.marks.keys().flat_map(|file| [Ok(file.clone()), file.canonicalize()]);
    let folders = BTreeSet::from_iter(files.flatten().map(|file| file.with_file_name("")));
    for folder in folders.iter().filter(|folder| folder.is_dir()) {
        watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
    }
    Some(watcher)
}

/// A second xtask that makes the submission. Unlike a thread, it can be stopped at any point, and
/// dropping this does so.
struct Preparation {
    child: Supervised,
    /// Its temporary folder, which it cannot clean up if it is stopped.
    _scratch: ScratchDir,
}

impl Preparation {
    fn start(xtask: &Path, name: &str) -> Result<Self> {
        let scratch = ScratchDir::new()?;
        let mut command = Command::new(xtask);
        command.args(["submit", "--prepare", name]).stdin(Stdio::null());
        command.envs(["TMPDIR", "TMP"].map(|variable| (variable, scratch.path())));
        let child = process::spawn(command, Limits { stack: USUAL_STACK, ..Limits::AMPLE })?;
        Ok(Self { child, _scratch: scratch })
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.wait(Duration::ZERO), Ok(None))
    }
}
