//! `check --watch`: a check after each save.
//!
//! Folders are watched and not files, since many editors save by renaming a new file over the old.

use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Context, Result};
use console::Term;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::workspace::{self, Problem, Workspace};

/// One save may be several events. It is over when none has come for so long.
const QUIET: Duration = Duration::from_millis(40);

/// The files of a crate that count. A check itself may write others, and so start the next one.
const SOURCES: [&str; 4] = ["rs", "toml", "py", "sh"];

/// Checks the problem `name` until a signal ends xtask. `data` stands in for its fixtures.
pub fn forever(
    name: &str,
    data: Option<&Path>,
    check: impl Fn(&Problem) -> Result<ExitCode>,
) -> Result<ExitCode> {
    let (sender, saves) = mpsc::channel();
    let mut watcher = None;
    loop {
        // A save may have changed the settings, or added a library.
        let checked = Workspace::find().and_then(|workspace| {
            let problem = workspace.problem(name)?;
            let started = Inputs::of(&workspace, &problem, data)?.watch(sender.clone());
            watcher = Some(started.context("cannot watch for saves")?);
            check(&problem)
        });
        match checked {
            Err(error) if watcher.is_none() => return Err(error),
            Err(error) => crate::print_error(&error),
            Ok(_) => {}
        }
        println!("Waiting for a save. Ctrl-C stops.");
        saves.recv()?;
        while saves.recv_timeout(QUIET).is_ok() {}
        match Term::stdout() {
            terminal if terminal.is_term() => terminal.clear_screen()?,
            _ => println!(),
        }
    }
}

/// What a check reads.
#[derive(Clone)]
struct Inputs {
    crates: Vec<PathBuf>,
    /// The test data and the workspace's manifest. They may be missing, or be replaced whole.
    others: [PathBuf; 2],
}

impl Inputs {
    fn of(workspace: &Workspace, problem: &Problem, data: Option<&Path>) -> Result<Self> {
        let mut crates = Vec::new();
        for package in workspace.libraries.iter().chain([&problem.package]) {
            let paths = package.dependencies.iter().filter_map(|it| it.path.clone());
            crates.extend(paths.map(PathBuf::from).chain([workspace::dir_of(package)]));
        }
        let data = path::absolute(data.unwrap_or(&problem.fixtures))?;
        Ok(Self { crates, others: [data, workspace.root.join("Cargo.toml")] })
    }

    /// Tells of each save, until the watcher is dropped.
    fn watch(self, saves: Sender<()>) -> notify::Result<RecommendedWatcher> {
        let inputs = self.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| inputs.are_changed_by(&event)) {
                // It fails only when nobody waits any more.
                let _ = saves.send(());
            }
        })?;
        for above in
            self.others.iter().filter_map(|it| it.ancestors().skip(1).find(|it| it.exists()))
        {
            watcher.watch(above, RecursiveMode::NonRecursive)?;
        }
        for folder in self.crates.iter().chain(&self.others).filter(|it| it.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(watcher)
    }

    fn are_changed_by(&self, event: &Event) -> bool {
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|it| self.has(it))
    }

    fn has(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_editors = name.starts_with(['.', '#']) || name.ends_with('~');
        let is_source = path.extension().is_some_and(|it| SOURCES.iter().any(|end| it == *end))
            && self.crates.iter().any(|folder| path.starts_with(folder));
        let is_other = self.others.iter().any(|it| path.starts_with(it) || it.starts_with(path));
        !is_editors && (is_source || is_other)
    }
}
