//! insta's record of each fixture's exit status, output and messages.
//!
//! `fixtures/<problem>/<case>.in` is recorded in `crates/<problem>/snapshots/<case>.snap`. insta
//! forgives line ends and outer white space, so the record spells them out.

use std::path::Path;
use std::{env, fs, panic};

use anyhow::{ensure, Result};
use itertools::Itertools;

use crate::judge::diff;
use crate::judge::fixture::{self, Fixture};
use crate::process::Run;
use crate::workspace::{Problem, Workspace};

/// insta, set up to check snapshots or to accept them.
pub struct Snapshots {
    accept: bool,
}

/// How a snapshot is out of date.
pub enum Drift {
    Missing,
    /// With the diff.
    Changed(String),
    Stale,
}

impl Snapshots {
    pub fn new(workspace: &Workspace, accept: bool) -> Self {
        // insta takes these from the environment alone. Setting them all means that neither
        // `CI=true` nor a forgotten `INSTA_UPDATE=always` changes a result.
        env::set_var("INSTA_UPDATE", if accept { "always" } else { "new" });
        env::set_var("INSTA_OUTPUT", "none");
        env::set_var("INSTA_WORKSPACE_ROOT", &workspace.root);
        for name in ["INSTA_FORCE_PASS", "INSTA_FORCE_UPDATE", "INSTA_REQUIRE_FULL_MATCH"] {
            env::set_var(name, "0");
        }
        Self { accept }
    }

    /// Holds the run against its snapshot. A drift leaves a `.snap.new` for `cargo insta review`.
    pub fn compare(&self, problem: &Problem, case: &Fixture, run: &Run) -> Result<Option<Drift>> {
        let path = problem.dir.join(format!("snapshots/{}.snap", case.name));
        let record = record(run);
        if insta_passes(&path, &record) {
            return Ok(None);
        }
        ensure!(!self.accept, "cannot write {}", path.display());
        let old = insta::Snapshot::from_file(&path).ok();
        Ok(Some(match old.as_ref().and_then(|old| old.as_text()) {
            Some(old) => Drift::Changed(changed_lines(&old.to_string(), &record)),
            None => Drift::Missing,
        }))
    }

    /// Deletes an earlier run's pending snapshots, and finds those that have lost their fixture,
    /// which accepting deletes too.
    pub fn sweep(&self, problem: &Problem, fixtures: &[Fixture]) -> Result<Vec<(String, Drift)>> {
        let dir = problem.dir.join("snapshots");
        let mut stale = Vec::new();
        for file in fixture::files_under(&dir)? {
            let orphan = (file.strip_suffix(".snap"))
                .filter(|name| fixtures.iter().all(|fixture| fixture.name != *name));
            if file.ends_with(".snap.new") || (orphan.is_some() && self.accept) {
                fs::remove_file(dir.join(&file))?;
            } else if let Some(name) = orphan {
                stale.push((name.to_owned(), Drift::Stale));
            }
        }
        Ok(stale)
    }
}

fn record(run: &Run) -> String {
    let mut lines = vec![format!("exit status: {}", run.status.code().unwrap_or(-1))];
    for (stream, text) in [("stdout", &run.stdout), ("stderr", &run.stderr)] {
        lines.push(format!("{stream}:"));
        lines.extend(diff::lines(text).map(|line| format!("  {}", diff::visible(line))));
    }
    lines.join("\n")
}

/// insta tells of a mismatch by panicking.
fn insta_passes(path: &Path, record: &str) -> bool {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(path.with_file_name(""));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();

    let _bound = settings.bind_to_scope();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let passed = panic::catch_unwind(|| insta::assert_snapshot!(&*name, record)).is_ok();
    panic::set_hook(hook);
    passed
}

fn changed_lines(old: &str, new: &str) -> String {
    let (old, new) = (format!("{}\n", old.trim_end()), format!("{new}\n"));
    let diff = similar::TextDiff::from_lines(&old, &new);
    let changes = diff.iter_all_changes().filter(|line| line.tag() != similar::ChangeTag::Equal);
    let text = changes.map(|line| format!("{}{line}", line.tag())).join("");
    diff::excerpt(text.as_bytes(), 8)
}
