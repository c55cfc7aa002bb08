//! Turns a problem's page into a crate. The page's text goes only into values and samples.

use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use cargo_metadata::Package;

use crate::judges::{self, Judge};
use crate::settings::{self, JudgeTable, LimitsTable, ProblemTable};
use crate::tasks::new::companion::{Channel, Page};
use crate::tasks::new::staging::Staging;
use crate::tasks::new::template::{Draft, Manifest};
use crate::tasks::new::{name, revisit};
use crate::text;
use crate::workspace::Workspace;

/// A Rust program may take this much before it reads anything.
const BARE_PROGRAM_MB: u32 = 4;

/// Imports each page, or prints why it cannot. Returns whether all are stored.
pub fn import_all(root: &Path, pages: &[Page], name: Option<&str>) -> bool {
    let mut is_stored = true;
    for page in pages {
        let title = text::escaped(&page.title);
        let imported = import(root, page, name);
        if let Err(error) = imported.with_context(|| format!("cannot import \"{title}\"")) {
            crate::print_error(&error);
            is_stored = false;
        }
    }
    is_stored
}

/// Creates the problem under `name`, or under a name of its own, unless it is there already.
fn import(root: &Path, page: &Page, name: Option<&str>) -> Result<()> {
    let title = text::escaped(&page.title);
    let staging = Staging::open(root)?;
    // Only now, as another command may have added a problem while this one waited.
    let workspace = Workspace::find()?;
    let origin = ProblemTable { imported_at: Some(import_time(&workspace)?), ..origin(page) };
    let suggested = suggest_name(&origin);
    let is_twin = |package: &&Package| {
        let known: ProblemTable = settings::table(package, "problem").unwrap_or_default();
        // One page may hold a whole contest, and one problem may have several addresses.
        let is_alike = known.title == origin.title && known.contest == origin.contest;
        let is_wanted = name.is_none_or(|name| package.name.as_str() == name);
        is_alike && is_wanted && suggest_name(&known) == suggested
    };
    if let Some(twin) = workspace.solvers.iter().find(is_twin) {
        let changes = revisit::changes(root, twin, page)?;
        let upshot = if changes.is_empty() { "Nothing was changed." } else { "The page differs:" };
        println!("\"{title}\" is imported already, as {}. {upshot}", twin.name);
        changes.iter().for_each(|change| println!("    {change}"));
        return Ok(());
    }

    let name = match name {
        Some(name) => name::check(name, root).map(|()| name.to_owned())?,
        None => name::first_free(&suggested, root)?,
    };
    let judge = judges::at(root, origin.url.as_deref().unwrap_or_default())?;
    staging.add(&Draft::imported(root, &name, &manifest(page, origin, judge), page.samples())?)?;
    let samples = page.samples().len();
    let plural = if samples == 1 { "" } else { "s" };
    println!("Imported \"{title}\" as {name}, with {samples} sample{plural}.");
    println!("    Write crates/{name}/src/main.rs, then: cargo xtask check {name}");
    for note in notes(page, &name) {
        println!("    note: {note}");
    }
    Ok(())
}

/// The time now, but later than every other import, even within a second or on a wrong clock.
fn import_time(workspace: &Workspace) -> Result<u64> {
    let earlier = workspace.solvers.iter().filter_map(settings::imported_at);
    Ok(earlier.map(|time| time + 1).fold(UNIX_EPOCH.elapsed()?.as_secs(), u64::max))
}

fn suggest_name(ProblemTable { url, title, .. }: &ProblemTable) -> String {
    name::suggest(url.as_deref().unwrap_or_default(), title.as_deref().unwrap_or_default())
}

fn origin(page: &Page) -> ProblemTable {
    let filled = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
    let group = page.group.as_deref().unwrap_or_default();
    let (judge, contest) = group.split_once(" - ").unwrap_or((group, ""));
    ProblemTable {
        title: Some(page.title.clone()),
        url: page.url.as_deref().and_then(filled),
        judge: filled(judge),
        contest: filled(contest),
        imported_at: None,
    }
}

fn manifest(page: &Page, origin: ProblemTable, judge: Option<Judge>) -> Manifest {
    let default = Manifest::default();
    Manifest {
        edition: judge.as_ref().map(Judge::first_edition),
        problem: Some(origin),
        limits: LimitsTable {
            time_ms: page.time_ms().unwrap_or(default.limits.time_ms),
            memory_mb: page.memory_mb().unwrap_or(default.limits.memory_mb),
        },
        judge: JudgeTable {
            input_file: page.input_file(),
            output_file: page.output_file(),
            interactive: page.is_interactive().then_some(true),
            ..judge.and_then(|judge| judge.judging).unwrap_or(default.judge)
        },
    }
}

/// What the user must know before trusting the import.
fn notes(page: &Page, name: &str) -> Vec<String> {
    let mut notes = Vec::new();
    if page.is_interactive() {
        notes.push(format!(
            "the problem is interactive: add `interactor = \"./interactor\"` to \
             [package.metadata.judge], and put its inputs in fixtures/{name} (see \
             docs/interactive.md in gridcore's repository)"
        ));
    }
    if page.input_file().is_some() || page.output_file().is_some() {
        notes.push("the problem reads or writes a file, which Cargo.toml names".into());
    }
    if page.time_ms().is_none() || page.memory_mb().is_none() {
        notes.push("the page lacks a limit, so Cargo.toml has the default".into());
    }
    if let Some(limit) = page.memory_mb().filter(|&limit| limit <= BARE_PROGRAM_MB) {
        notes.push(format!(
            "a Rust program may pass the memory limit of {limit} MB just by starting: if the page \
             was misread, correct `memory-mb` in Cargo.toml"
        ));
    }
    if [&page.input, &page.output].iter().any(|it| matches!(it, Some(Channel::Unsupported))) {
        notes.push(
            "the page gives no plain name for a file, so a stream is used in its place".into(),
        );
    }
    notes
}
