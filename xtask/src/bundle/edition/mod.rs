//! One file has one edition, so code from another must be made to mean the same in it.
//!
//! An older crate is carried forward by the compiler's own migration lints, as `cargo fix
//! --edition` would. A newer one is carried back by [`backport`], and refused where the same lints
//! find that it would still change its meaning.

mod backport;

use std::ops::Range;

use anyhow::{bail, Result};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::Edition;
use itertools::Itertools;

use super::crates::Role;
use super::edits::Edits;
use super::link::Part;
use super::rustc;
pub use backport::backport;

pub const EDITIONS: [Edition; 4] = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];

/// Lints on code that compiles both before and from an edition, with different meanings.
const SHIFTS: &[(&str, Edition)] = &[
    ("array_into_iter", Edition::E2021),
    ("rust_2021_incompatible_closure_captures", Edition::E2021),
    ("boxed_slice_into_iter", Edition::E2024),
];

/// Makes `parts` fit for edition `target`. `externs` are the flags for provided crates.
pub fn migrate(parts: &mut [Part], target: Edition, externs: &[String]) -> Result<()> {
    for (from, to) in EDITIONS.into_iter().tuple_windows().filter(|&(_, to)| to <= target) {
        let is_old = |part: &Part| part.origin.edition() <= from;
        let fixes = lint(parts, is_old, from, &[&format!("rust_{to}_compatibility")], externs)?;
        for (index, part) in parts.iter_mut().enumerate().filter(|(_, part)| is_old(part)) {
            let mut edits = Edits::new(&part.code);
            let own = fixes.iter().filter(|finding| finding.part == index);
            for (range, text) in own.flat_map(|finding| &finding.fix).unique() {
                edits.replace(range.clone(), text);
            }
            part.code = edits.apply();
        }
    }
    for (edition, shifts) in
        &SHIFTS.iter().filter(|(_, from)| target < *from).chunk_by(|(_, from)| *from)
    {
        let names = shifts.map(|(name, _)| *name).collect_vec();
        let is_new = |part: &Part| part.origin.edition() >= edition;
        let findings = lint(parts, is_new, target, &names, externs)?;
        if let Some(Finding { part, report, .. }) =
            findings.iter().find(|it| is_new(&parts[it.part]))
        {
            let origin = parts[*part].origin;
            bail!("{} is written for edition {}, and would mean something else in {target}:\n{report}", origin.name(), origin.edition());
        }
    }
    Ok(())
}

/// What a lint found in one of the parts.
struct Finding {
    part: usize,
    report: String,
    /// Replacements in the part's code.
    fix: Vec<(Range<usize>, String)>,
}

/// Runs `lints` on the `chosen` parts and those that they need. Errors are left to the proof.
fn lint(
    parts: &[Part],
    chosen: impl Fn(&Part) -> bool,
    edition: Edition,
    lints: &[&str],
    externs: &[String],
) -> Result<Vec<Finding>> {
    let mut included = parts.iter().positions(chosen).collect_vec();
    if included.is_empty() {
        return Ok(Vec::new());
    }
    let mut next = 0;
    while let Some(&user) = included.get(next) {
        let is_missing = |index: &usize| {
            parts[user].needs.contains(&parts[*index].module) && !included.contains(index)
        };
        included.extend((1..parts.len()).filter(is_missing).collect_vec());
        next += 1;
    }
    let mut source = String::new();
    let mut places = Vec::new();
    for index in included.into_iter().sorted() {
        let part = &parts[index];
        let is_top = part.origin.role == Role::Solver;
        let (open, close) =
            if is_top { Default::default() } else { (format!("mod {} {{\n", part.module), "}\n") };
        source += &open;
        places.push((index, source.len()..source.len() + part.code.len()));
        source += &part.code;
        source += close;
    }

    let flags = ["--crate-type=lib", "--emit=metadata", "--error-format=json", "--cap-lints=allow"]
        .map(String::from);
    let forced = lints.iter().map(|lint| format!("--force-warn={lint}"));
    let flags = flags.into_iter().chain(forced).chain(externs.iter().cloned()).collect_vec();
    let output = rustc::compile(tempfile::tempdir()?.path(), &source, edition, &flags)?;
    let lines = String::from_utf8_lossy(&output.stderr);
    let diagnostics =
        lines.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
    let warnings = diagnostics.filter(|it| it.level == DiagnosticLevel::Warning);
    Ok(warnings.filter_map(|warning| finding(&warning, &places)).collect())
}

fn finding(warning: &Diagnostic, places: &[(usize, Range<usize>)]) -> Option<Finding> {
    let is_in = |span: &DiagnosticSpan, place: &Range<usize>| {
        span.file_name == "main.rs" && place.contains(&(span.byte_start as usize))
    };
    let primary = warning.spans.iter().find(|span| span.is_primary)?;
    let (part, place) = places.iter().find(|(_, place)| is_in(primary, place))?;
    let replacement = |span: &DiagnosticSpan| {
        let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
        let text = span.suggested_replacement.clone().filter(|_| is_sure && is_in(span, place))?;
        Some((span.byte_start as usize - place.start..span.byte_end as usize - place.start, text))
    };
    // Of several ways to mend it, the first keeps the meaning.
    let ways = warning.children.iter().filter(|help| !help.spans.is_empty());
    let fix = ways.filter_map(|help| help.spans.iter().map(replacement).collect()).next();
    Some(Finding { part: *part, report: warning.rendered.clone()?, fix: fix.unwrap_or_default() })
}
