//! Turns a problem's page into a crate. The page's text goes only into values and samples.

use anyhow::{Context, Result};
use cargo_metadata::Package;

use crate::judge::diff;
use crate::settings::{self, FileName, JudgeTable, LimitsTable, ProblemTable};
use crate::tasks::new::companion::{Channel, Page};
use crate::tasks::new::name;
use crate::tasks::new::template::{Draft, Tables};
use crate::workspace::Workspace;

/// Creates the problem under `name`, or under a name of its own, unless it is there already.
pub fn import(page: &Page, name: Option<&str>) -> Result<()> {
    let title = diff::excerpt(page.title.as_bytes(), 1);
    let workspace = Workspace::find()?;
    let origin = origin(page);
    let suggested = suggest_name(&origin);
    let is_twin = |package: &&Package| {
        let known: ProblemTable = settings::table(package, "problem").unwrap_or_default();
        // One page may hold a whole contest, and one problem may have several addresses.
        let is_alike = known.title == origin.title && known.contest == origin.contest;
        let is_wanted = name.is_none_or(|name| package.name.as_str() == name);
        is_alike && is_wanted && suggest_name(&known) == suggested
    };
    if let Some(twin) = workspace.solvers.iter().find(is_twin) {
        println!("\"{title}\" is imported already, as {}. Nothing was changed.", twin.name);
        return Ok(());
    }

    let name = match name {
        Some(name) => name::check(name, &workspace.root).map(|()| name.to_owned())?,
        None => name::first_free(&suggested, &workspace.root)?,
    };
    let tables = Tables { problem: Some(origin), limits: limits(page), judge: judge(page) };
    Draft::empty(&name, &tables, &page.tests)
        .and_then(|draft| draft.create(&workspace.root))
        .with_context(|| format!("cannot import \"{title}\""))?;
    let samples = page.tests.len();
    let plural = if samples == 1 { "" } else { "s" };
    println!("Imported \"{title}\" as {name}, with {samples} sample{plural}.");
    println!("    Write crates/{name}/src/main.rs, then: cargo xtask check {name}");
    for note in notes(page) {
        println!("    note: {note}");
    }
    Ok(())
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
    }
}

fn limits(page: &Page) -> LimitsTable {
    let default = LimitsTable::default();
    LimitsTable {
        time_ms: whole(page.time_limit).unwrap_or(default.time_ms),
        memory_mb: whole(page.memory_limit).unwrap_or(default.memory_mb),
    }
}

/// A limit as a whole number. A page that states none may give 0.
fn whole(limit: Option<f64>) -> Option<u32> {
    limit.filter(|&limit| limit >= 1.0).map(|limit| limit.round() as u32)
}

fn judge(page: &Page) -> JudgeTable {
    JudgeTable {
        input_file: file_of(&page.input),
        output_file: file_of(&page.output),
        interactive: page.interactive.filter(|&is_interactive| is_interactive),
        ..Tables::default().judge
    }
}

fn file_of(channel: &Option<Channel>) -> Option<FileName> {
    match channel {
        Some(Channel::File { file_name }) => Some(file_name.clone()),
        _ => None,
    }
}

/// What the user must know before trusting the import.
fn notes(page: &Page) -> Vec<&'static str> {
    let mut notes = Vec::new();
    if page.interactive == Some(true) {
        notes.push("the problem is interactive, so `check` cannot run it");
    }
    if whole(page.time_limit).is_none() || whole(page.memory_limit).is_none() {
        notes.push("the page lacks a limit, so Cargo.toml has the default");
    }
    if [&page.input, &page.output].iter().any(|it| matches!(it, Some(Channel::Unsupported))) {
        notes.push("the page gives no plain name for a file, so a standard stream stands in");
    }
    notes
}
