//! One file has one edition, so code from another must be made to mean the same in it.
//!
//! An older crate is carried forward by the compiler's own migration lints, as `cargo fix
//! --edition` would. A newer one is carried back by [`backport()`]. Either is refused where it would
//! still change its meaning.

mod backport;
mod lint;
mod probes;
mod shifts;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use crate::crates::Role;
use crate::edits::{Edit, Edits};
use crate::part::Part;
use crate::rustc::Rustc;
use crate::tokens::{lex, Tokens};
pub use backport::backport;
use lint::{lint, LintFinding};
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
        let older = parts.iter().positions(|part| part.origin.edition() <= from).collect_vec();
        if older.is_empty() {
            continue;
        }
        let group = format!("rust_{to}_compatibility");
        let findings = lint(parts, &older, from, &[&group], rustc)?.findings;
        for (index, findings) in findings.into_iter().into_group_map_by(|it| it.part) {
            parts[index].code = mend(&parts[index], findings)?;
        }
    }
    Ok(())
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
fn mend(part: &Part, mut findings: Vec<LintFinding>) -> Result<String> {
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
