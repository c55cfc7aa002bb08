//! insta's record of each fixture's exit status and output, and of the message that refuses an
//! invalid input.
//!
//! `fixtures/<problem>/<case>.in` is recorded in `crates/<problem>/snapshots/<case>.snap`. insta
//! forgives line ends and outer white space, so the record spells them out. The snapshot's
//! description holds a checksum of the input, which tells a replaced input from a changed record.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::judge::diff;
use crate::judge::fixture::{self, Fixture};
use crate::process::{cleanup, Run};
use crate::workspace::Problem;
use crate::{files, text};

/// The most lines of a changed record that are shown.
const DIFF_LINES: usize = 8;

/// The most characters that are recorded of a message.
const MESSAGE_CHARS: usize = 1000;

/// The sample that `new` writes.
const TEMPLATE_INPUT: &[u8] = include_bytes!("../../../template/maze/sample.in");

/// Which snapshots a check may write.
#[derive(Clone, Copy, PartialEq)]
pub enum Recording {
    Nothing,
    /// Those of inputs that have none yet.
    NewInputs,
    All,
}

/// How a right answer stands to its snapshot.
pub enum Status {
    Current,
    Missing,
    /// It was missing.
    Recorded,
    /// With what has changed.
    Changed(String),
    Replaced(String),
}

/// What became of a snapshot that has lost its fixture.
pub enum Stale {
    Kept,
    Deleted,
}

/// A snapshot file. One that cannot be parsed has an empty record.
#[derive(Default)]
struct Stored {
    record: String,
    /// The [`checksum`] of its input. One without counts as being of any input.
    input: Option<String>,
}

impl Recording {
    /// Holds the run against its snapshot. A drift leaves a `.snap.new` for `cargo insta review`.
    pub fn compare(self, problem: &Problem, case: &Fixture, run: &Run) -> Result<Status> {
        if !has_snapshot(problem, case) {
            return Ok(Status::Current);
        }
        let path = problem.dir.join(format!("snapshots/{}.snap", case.name));
        let input = checksum(&fs_err::read(case.input.as_ref().context("it has no input")?)?);
        let (record, stored) = (record(run), Stored::read(&path));
        let old_input = stored.as_ref().and_then(|stored| stored.input.as_ref());
        let has_new_input = old_input.is_some_and(|old| *old != input);
        let may_write = match self {
            Recording::Nothing => false,
            Recording::NewInputs => stored.is_none() || has_new_input,
            Recording::All => true,
        };

        let status = match stored {
            None if may_write => Status::Recorded,
            None => Status::Missing,
            Some(old) if old.record == record && !(may_write && has_new_input) => {
                return Ok(Status::Current)
            }
            Some(old) => {
                let what =
                    if has_new_input { "its input has changed" } else { "the record differs" };
                let change = format!("{what}\n{}", changed_lines(&old.record, &record));
                (if may_write { Status::Replaced } else { Status::Changed })(change)
            }
        };
        let path = if may_write { path } else { path.with_extension("snap.new") };
        write(&path, &record, &input)
            .with_context(|| format!("cannot record {}", text::escaped(&path.to_string_lossy())))?;
        Ok(status)
    }

    /// Deletes an earlier run's pending snapshots, and finds those that have lost their fixture.
    /// Accepting deletes these too, and the template's goes as soon as other fixtures replace it.
    pub fn sweep(self, problem: &Problem, fixtures: &[Fixture]) -> Result<Vec<(String, Stale)>> {
        let mut stale = Vec::new();
        for file in fixture::files_under(&problem.dir.join("snapshots"))? {
            if file.name.ends_with(".snap.new") {
                remove(&file.path)?;
            }
            let Some(name) = file.name.strip_suffix(".snap") else { continue };
            if fixtures.iter().any(|case| case.name == name && has_snapshot(problem, case)) {
                continue;
            }
            let input = Stored::read(&file.path).and_then(|stored| stored.input);
            let may_delete = match self {
                Recording::Nothing => false,
                Recording::NewInputs => input == Some(checksum(TEMPLATE_INPUT)),
                Recording::All => true,
            };
            if may_delete {
                remove(&file.path)?;
            }
            stale.push((name.to_owned(), if may_delete { Stale::Deleted } else { Stale::Kept }));
        }
        Ok(stale)
    }
}

impl Stored {
    /// `None` if there is no such file.
    fn read(path: &Path) -> Option<Self> {
        // insta would take a file with no header for an old format, and print advice on that.
        let has_header = fs::read(path).ok()?.starts_with(b"---");
        let snapshot = has_header.then(|| insta::Snapshot::from_file(path));
        let Some(Ok(snapshot)) = snapshot else { return Some(Self::default()) };
        let record = snapshot.as_text().map(ToString::to_string).unwrap_or_default();
        let input = snapshot.metadata().description().map(String::from);
        Some(Self { record: without_debug_text(&record), input })
    }
}

/// A dialogue has none, since an interactor may choose its replies at random.
fn has_snapshot(problem: &Problem, case: &Fixture) -> bool {
    !problem.judging.is_interactive || case.is_invalid()
}

fn checksum(input: &[u8]) -> String {
    format!("input of {} bytes with CRC-32 {:08x}", input.len(), crc32fast::hash(input))
}

fn record(run: &Run) -> String {
    let mut lines = vec![format!("exit status: {}", run.status.code().unwrap_or(-1))];
    // Spelling out megabytes of debug text, only to drop them, would take seconds.
    let last_words = &run.stderr[run.stderr.len().saturating_sub(8 * MESSAGE_CHARS)..];
    let streams = [("stdout", &run.stdout[..]), ("stderr", last_words)];
    let file = run.output_file.as_deref().map(|text| ("output file", text));
    for (title, text) in streams.into_iter().chain(file) {
        lines.push(format!("{title}:"));
        lines.extend(text::lines(text).map(|line| format!("  {}", diff::visible(line))));
    }
    without_debug_text(&lines.join("\n"))
}

/// Of standard error, this keeps only the message of a refusal, which is the last line.
fn without_debug_text(record: &str) -> String {
    let Some((before, rest)) = record.rsplit_once("\nstderr:") else { return record.into() };
    let (said, after) = rest.split_at(rest.find("\noutput file:").unwrap_or(rest.len()));
    let is_refusal = !record.starts_with("exit status: 0\n");
    let last_line = said.lines().map(str::trim).rfind(|line| !matches!(*line, "" | "↵"));
    let message = last_line.filter(|_| is_refusal).map_or(String::new(), |line| {
        format!("\n  {}", String::from_iter(line.chars().tail(MESSAGE_CHARS)))
    });
    format!("{before}\nstderr:{message}{after}")
}

/// insta itself writes only from a failed assertion, and as the environment tells it to.
fn write(path: &Path, record: &str, description: &str) -> Result<()> {
    let header = format!("source: xtask/src/tasks/check/snapshot.rs\ndescription: {description}");
    fs_err::create_dir_all(path.with_file_name(""))?;
    cleanup::uninterrupted(|| files::replace(path, format!("---\n{header}\n---\n{record}\n")))
}

/// Another check may have been quicker.
fn remove(path: &Path) -> Result<()> {
    match fs_err::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

fn changed_lines(old: &str, new: &str) -> String {
    let (old, new) = (format!("{}\n", old.trim_end()), format!("{new}\n"));
    let diff = similar::TextDiff::from_lines(&old, &new);
    let changes = diff.iter_all_changes().filter(|line| line.tag() != similar::ChangeTag::Equal);
    let text = changes.map(|line| format!("{}{line}", line.tag())).join("");
    diff::abridged(text.as_bytes(), DIFF_LINES, 0)
}
