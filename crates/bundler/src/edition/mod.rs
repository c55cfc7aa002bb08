//! One file has one edition, so code from another must be made to mean the same in it.
//!
//! An older crate is carried forward by the compiler's own migration lints, as `cargo fix
//! --edition` would. A newer one is carried back by [`backport()`]. Either is refused where it would
//! still change its meaning.

mod backport;
mod destructors;
mod excerpt;
mod shifts;
mod views;

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use rustfix::diagnostics::Diagnostic;
use rustfix::{Filter, Replacement, Snippet};

use crate::crates::Role;
use crate::edits::{Edit, Edits};
use crate::part::Part;
use crate::rustc::{Rustc, SOURCE};
use crate::tokens::{lex, Tokens};
pub use backport::backport;
use excerpt::{excerpt, with_callers};
pub use shifts::refuse_shifts;

/// The editions that a bundle can have, oldest first.
pub const EDITIONS: [Edition; 4] = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];

/// Carries the older of `parts` forward into edition `target`, as far as the lints can.
pub fn migrate(parts: &mut [Part], target: Edition, rustc: &Rustc) -> Result<()> {
    if target >= Edition::E2021 {
        for part in parts.iter_mut().filter(|part| part.origin.edition() < Edition::E2021) {
            part.code = narrow_patterns(&part.code)?;
        }
    }
    for (from, to) in EDITIONS.into_iter().tuple_windows().filter(|&(_, to)| to <= target) {
        let is_older =
            |part: &Part| part.origin.edition() <= from && !part.origin.suits_any_edition;
        let older = parts.iter().positions(is_older).collect_vec();
        if older.is_empty() {
            continue;
        }
        let group = format!("rust_{to}_compatibility");
        let mut linted = excerpt(parts, &with_callers(parts, &older, |_| true)?);
        let mut checked = rustc.lint(&linted.source, from, &group)?;
        if !checked.errors.is_empty() {
            // A caller of their macros may need a newer edition.
            linted = excerpt(parts, &older);
            checked = rustc.lint(&linted.source, from, &group)?;
        }
        for index in older {
            let found = checked.warnings.iter().filter_map(|it| finding(it, &linted.places[index]));
            parts[index].code = mend(&parts[index], found.collect())?;
        }
    }
    Ok(())
}

/// What a lint found in a part.
struct Finding {
    lint: String,
    /// Replacements in the part's code, if the compiler is sure of any.
    fix: Vec<Edit>,
}

/// The finding that `warning` reports, if it is about the part at `bytes`.
fn finding(warning: &Diagnostic, bytes: &Range<usize>) -> Option<Finding> {
    let is_in_part = |file: &str, at: usize| file == SOURCE && bytes.contains(&at);
    warning
        .spans
        .iter()
        .find(|it| it.is_primary && is_in_part(&it.file_name, it.byte_start as usize))?;
    let edit = |Replacement { snippet: Snippet { file_name, range, .. }, replacement }| {
        let within_part = || range.start - bytes.start..range.end - bytes.start;
        is_in_part(&file_name, range.start)
            .then(|| Edit { range: within_part(), text: replacement })
    };
    let suggestion =
        rustfix::collect_suggestions(warning, &HashSet::new(), Filter::MachineApplicableOnly);
    // Of several ways to mend it, the first keeps the meaning.
    let way = suggestion.and_then(|it| it.solutions.into_iter().next());
    let fix = way.and_then(|way| way.replacements.into_iter().map(edit).collect());
    Some(Finding { lint: warning.code.clone()?.code, fix: fix.unwrap_or_default() })
}

/// From 2021 on, `$p:pat` matches all of `1 | 2`, and `$p:pat_param` is what it used to be. The
/// compiler's lint would miss a macro whose callers are in another crate.
fn narrow_patterns(code: &str) -> Result<String> {
    let tokens = lex(code)?;
    let mut edits = Edits::new(code);
    for (dollar, _, colon, kind) in tokens.flat().into_iter().tuple_windows() {
        if [&dollar.text, &colon.text, &kind.text] == ["$", ":", "pat"] {
            edits.replace(kind.span.byte_range(), "pat_param");
        }
    }
    Ok(edits.apply())
}

/// The code of `part` with its `findings` fixed.
fn mend(part: &Part, mut findings: Vec<Finding>) -> Result<String> {
    // From 2024 on, `$x:expr` matches `_` and `const { … }` too. A solver that hands neither to a
    // macro can stay as written.
    let tokens = lex(&part.code)?;
    let all = tokens.flat();
    let mut arguments = all
        .iter()
        .tuple_windows()
        .filter(|(bang, _)| bang.text == "!")
        .flat_map(|(_, group)| group.inner.flat());
    if part.origin.role == Role::Solver && !arguments.any(|it| it.text == "_" || it.text == "const")
    {
        findings.retain(|it| it.lint != "edition_2024_expr_fragment_specifier");
    }
    let mut edits = Edits::new(&part.code);
    // Edition 2024 made this warning an error. A library's module allows it from outside.
    if part.origin.role == Role::Solver && findings.iter().any(|it| it.lint == "static_mut_refs") {
        edits.insert(0, "#![allow(static_mut_refs)]\n");
    }
    findings.retain(|it| it.lint != "static_mut_refs");
    // A finding inside a macro comes once for each call.
    for Edit { range, text } in findings.into_iter().flat_map(|it| it.fix).unique() {
        edits.replace(range, text);
    }
    Ok(edits.apply())
}
