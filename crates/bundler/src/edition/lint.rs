//! Asks the compiler's lints about some of the parts.

use std::ops::Range;

use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use cargo_metadata::Edition;
use itertools::Itertools;

use crate::crates::{Role, SOLVER};
use crate::edits::Edit;
use crate::part::Part;
use crate::rustc::{CrateType, Rustc};

/// What a lint found.
pub struct LintFinding {
    /// The index of the part that it is in.
    pub part: usize,
    pub lint: String,
    pub report: String,
    /// Replacements in the part's code, if the compiler is sure of any.
    pub fix: Vec<Edit>,
}

/// Where the code of a part lies in the source that the compiler is given.
struct Placement {
    part: usize,
    bytes: Range<usize>,
}

/// What the lints make of some parts.
#[derive(Default)]
pub struct Linted {
    pub findings: Vec<LintFinding>,
    /// The first line of the compiler's errors, if there are any. Most lints do not run then.
    pub error: Option<String>,
}

/// What `lints` find in the `chosen` parts, read in `edition`.
pub fn lint(
    parts: &[Part],
    chosen: &[usize],
    edition: Edition,
    lints: &[&str],
    rustc: &Rustc,
) -> Result<Linted> {
    if chosen.is_empty() {
        return Ok(Linted::default());
    }
    let mut source = String::new();
    let mut places = Vec::new();
    for index in with_dependencies(parts, chosen) {
        let Part { origin, module, code, .. } = &parts[index];
        let is_module = origin.role != Role::Solver;
        if is_module {
            source += &format!("pub mod {module} {{\n");
        }
        if chosen.contains(&index) {
            places.push(Placement { part: index, bytes: source.len()..source.len() + code.len() });
        }
        source += code;
        source += if is_module { "}\n" } else { "" };
    }

    let checked = rustc.lint(&source, CrateType::Library, edition, lints)?;
    let findings =
        checked.warnings.iter().filter_map(|warning| finding(warning, &places)).collect();
    Ok(Linted { findings, error: checked.errors.lines().next().map(String::from) })
}

/// The `chosen` parts and all that they use. The others may not build in the edition at hand.
fn with_dependencies(parts: &[Part], chosen: &[usize]) -> Vec<usize> {
    let is_needed = |index: &usize| {
        chosen.contains(index)
            || *index != SOLVER
                && chosen.iter().any(|&user| parts[user].needs.contains(&parts[*index].module))
    };
    let wider = (0..parts.len()).filter(is_needed).collect_vec();
    if wider.len() == chosen.len() {
        wider
    } else {
        with_dependencies(parts, &wider)
    }
}

fn finding(warning: &Diagnostic, places: &[Placement]) -> Option<LintFinding> {
    let is_in = |span: &DiagnosticSpan, place: &Range<usize>| {
        span.file_name == "main.rs" && place.contains(&(span.byte_start as usize))
    };
    let primary = warning.spans.iter().find(|span| span.is_primary)?;
    let Placement { part, bytes: place } = places.iter().find(|it| is_in(primary, &it.bytes))?;
    let replacement = |span: &DiagnosticSpan| {
        let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
        let text = span.suggested_replacement.clone().filter(|_| is_sure && is_in(span, place))?;
        let range = span.byte_start as usize - place.start..span.byte_end as usize - place.start;
        Some(Edit { range, text })
    };
    // Of several ways to mend it, the first keeps the meaning.
    let ways = warning.children.iter().filter(|help| !help.spans.is_empty());
    let fix = ways.filter_map(|help| help.spans.iter().map(replacement).collect()).next();
    let (lint, report) = (warning.code.clone()?.code, warning.rendered.clone()?);
    Some(LintFinding { part: *part, lint, report, fix: fix.unwrap_or_default() })
}
