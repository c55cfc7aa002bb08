//! insta's record of each fixture's exit status, output and messages.
//!
//! `fixtures/<problem>/<case>.in` is recorded in `crates/<problem>/snapshots/<case>.snap`. insta
//! forgives line ends and outer white space, so the record spells them out. The snapshot's
//! description holds a checksum of the input, which tells a replaced input from a changed record.

use std::path::Path;
use std::{env, panic};

use anyhow::{ensure, Context, Result};
use itertools::Itertools;

use crate::judge::diff;
use crate::judge::fixture::{self, Fixture};
use crate::process::Run;
use crate::text;
use crate::workspace::{Problem, Workspace};

/// The most lines of a changed record that are shown.
const DIFF_LINES: usize = 8;

/// The sample that `new` writes, and what its solver answers.
const TEMPLATE_INPUT: &[u8] = include_bytes!("../../../template/maze/sample.in");
const TEMPLATE_RECORD: &str = "exit status: 0\nstdout:\n  7↵\nstderr:";

/// insta, set up to check snapshots and to record some of them.
pub struct Snapshots {
    recording: Recording,
}

/// Which snapshots a check may write.
#[derive(Clone, Copy, PartialEq)]
pub enum Recording {
    Nothing,
    /// Those of inputs that have none yet.
    NewInputs,
    All,
}

/// How a snapshot is out of date.
pub enum Drift {
    Missing,
    /// With the diff.
    Changed(String),
    Stale,
}

/// A snapshot file. One that cannot be parsed has an empty record.
#[derive(Default)]
struct Stored {
    record: String,
    /// The [`checksum`] of its input. Snapshots of version 0.1.0 have none.
    input: Option<String>,
}

impl Snapshots {
    pub fn new(workspace: &Workspace, recording: Recording) -> Self {
        // insta takes its orders from the environment, and else from a file of its own. Neither
        // may change a result, so the user's variables go, and ours overrule the file.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("INSTA_") {
                env::remove_var(name);
            }
        }
        env::set_var("INSTA_UPDATE", "new");
        env::set_var("INSTA_OUTPUT", "none");
        env::set_var("INSTA_WORKSPACE_ROOT", &workspace.root);
        for name in ["INSTA_FORCE_PASS", "INSTA_FORCE_UPDATE", "INSTA_REQUIRE_FULL_MATCH"] {
            env::set_var(name, "0");
        }
        Self { recording }
    }

    /// Holds the run against its snapshot. A drift leaves a `.snap.new` for `cargo insta review`.
    pub fn compare(&self, problem: &Problem, case: &Fixture, run: &Run) -> Result<Option<Drift>> {
        let path = problem.dir.join(format!("snapshots/{}.snap", case.name));
        let input = checksum(&fs_err::read(case.input.as_ref().context("it has no input")?)?);
        let mut stored = Stored::read(&path);
        let is_of_another_input =
            |it: &mut Stored| it.input.as_ref().is_some_and(|it| *it != input);
        if self.recording != Recording::Nothing && stored.take_if(is_of_another_input).is_some() {
            fs_err::remove_file(&path)?;
        }

        let record = record(run);
        if insta_passes(&path, &record, &input) {
            return Ok(None);
        }
        match (stored, self.recording) {
            (None, Recording::NewInputs) | (_, Recording::All) => accept(&path).map(|()| None),
            (None, Recording::Nothing) => Ok(Some(Drift::Missing)),
            (Some(old), _) => Ok(Some(Drift::Changed(changed_lines(&old.record, &record)))),
        }
    }

    /// Deletes an earlier run's pending snapshots, and finds those that have lost their fixture.
    /// Accepting deletes these too, and the template's goes as soon as other fixtures replace it.
    pub fn sweep(&self, problem: &Problem, fixtures: &[Fixture]) -> Result<Vec<(String, Drift)>> {
        let mut stale = Vec::new();
        for file in fixture::files_under(&problem.dir.join("snapshots"))? {
            if file.name.ends_with(".snap.new") {
                fs_err::remove_file(&file.path)?;
            }
            let Some(name) = file.name.strip_suffix(".snap") else { continue };
            if fixtures.iter().any(|fixture| fixture.name == name) {
                continue;
            }
            let input = Stored::read(&file.path).and_then(|stored| stored.input);
            let is_templates = input == Some(checksum(TEMPLATE_INPUT));
            match self.recording {
                Recording::All => fs_err::remove_file(&file.path)?,
                Recording::NewInputs if is_templates => fs_err::remove_file(&file.path)?,
                _ => stale.push((name.to_owned(), Drift::Stale)),
            }
        }
        Ok(stale)
    }
}

impl Stored {
    /// `None` if there is no such file.
    fn read(path: &Path) -> Option<Self> {
        if !path.exists() {
            return None;
        }
        let Ok(snapshot) = insta::Snapshot::from_file(path) else { return Some(Self::default()) };
        let record = snapshot.as_text().map(ToString::to_string).unwrap_or_default();
        let is_templates = path.ends_with("snapshots/sample.snap") && record == TEMPLATE_RECORD;
        let described = snapshot.metadata().description().map(String::from);
        let input = described.or_else(|| is_templates.then(|| checksum(TEMPLATE_INPUT)));
        Some(Self { record, input })
    }
}

fn checksum(input: &[u8]) -> String {
    format!("input of {} bytes with CRC-32 {:08x}", input.len(), crc32fast::hash(input))
}

fn record(run: &Run) -> String {
    let mut lines = vec![format!("exit status: {}", run.status.code().unwrap_or(-1))];
    let streams = [("stdout", &run.stdout), ("stderr", &run.stderr)];
    let file = run.output_file.iter().map(|text| ("output file", text));
    for (title, text) in streams.into_iter().chain(file) {
        lines.push(format!("{title}:"));
        lines.extend(text::lines(text).map(|line| format!("  {}", diff::visible(line))));
    }
    lines.join("\n")
}

/// insta tells of a mismatch by panicking, and leaves the new record in a `.snap.new`.
fn insta_passes(path: &Path, record: &str, description: &str) -> bool {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(path.with_file_name(""));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.set_description(description);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();

    let _bound = settings.bind_to_scope();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let passed = panic::catch_unwind(|| insta::assert_snapshot!(&*name, record)).is_ok();
    panic::set_hook(hook);
    passed
}

/// Makes the pending snapshot the stored one, as `cargo insta accept` does.
fn accept(path: &Path) -> Result<()> {
    let pending = path.with_extension("snap.new");
    ensure!(pending.exists(), "cannot write {}", path.display());
    let text = fs_err::read_to_string(&pending)?;
    let kept = text.split_inclusive('\n').filter(|line| !line.starts_with("assertion_line:"));
    fs_err::write(path, kept.collect::<String>())?;
    Ok(fs_err::remove_file(pending)?)
}

fn changed_lines(old: &str, new: &str) -> String {
    let (old, new) = (format!("{}\n", old.trim_end()), format!("{new}\n"));
    let diff = similar::TextDiff::from_lines(&old, &new);
    let changes = diff.iter_all_changes().filter(|line| line.tag() != similar::ChangeTag::Equal);
    let text = changes.map(|line| format!("{}{line}", line.tag())).join("");
    diff::excerpt(text.as_bytes(), DIFF_LINES)
}
