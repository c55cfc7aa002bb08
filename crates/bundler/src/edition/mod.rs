//! One file has one edition, so code from another must be made to mean the same in it.
//!
//! An older crate is carried forward by the compiler's own migration lints, as `cargo fix
//! --edition` would. A newer one is carried back by [`backport()`], and refused where the same lints
//! find that it would still change its meaning.

mod backport;
mod lint;

use anyhow::{bail, Result};
use cargo_metadata::Edition;
use itertools::Itertools;

use crate::crates::Role;
use crate::edits::{Edit, Edits};
use crate::part::Part;
use crate::rustc::Rustc;
use crate::tokens::{lex, Tokens};
pub use backport::backport;
use lint::{lint, LintFinding, Linted};

/// The editions that a bundle can have, oldest first.
pub const EDITIONS: [Edition; 4] = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];

/// Code that compiles both before and from an edition, with different meanings.
struct Shift {
    since: Edition,
    /// The lints that find it, in an earlier edition.
    lints: &'static [&'static str],
}

const SHIFTS: [Shift; 2] = [
    Shift {
        since: Edition::E2021,
        lints: &["array_into_iter", "rust_2021_incompatible_closure_captures"],
    },
    Shift { since: Edition::E2024, lints: &["boxed_slice_into_iter"] },
];

/// Makes `parts` fit for edition `target`. Returns a warning for each step that the lints could not
/// take, as when an older crate uses one that does not compile in its edition.
pub fn migrate(parts: &mut [Part], target: Edition, rustc: &Rustc) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    if target >= Edition::E2021 {
        for part in parts.iter_mut().filter(|part| part.origin.edition() < Edition::E2021) {
            part.code = narrow_patterns(&part.code)?;
        }
    }
    for (from, to) in EDITIONS.into_iter().tuple_windows().filter(|&(_, to)| to <= target) {
        let older = parts.iter().positions(|part| part.origin.edition() <= from).collect_vec();
        let group = format!("rust_{to}_compatibility");
        let Linted { findings, error } = lint(parts, &older, from, &[&group], rustc)?;
        if let Some(error) = error {
            let names = older.iter().map(|&index| parts[index].origin.name()).join(", ");
            warnings.push(format!(
                "{names} may mean something else in edition {to}: rustc can only tell if all the \
                 code that is used compiles in {from}, where it says \"{error}\""
            ));
        }
        for (index, findings) in findings.into_iter().into_group_map_by(|it| it.part) {
            parts[index].code = mend(&parts[index], findings)?;
        }
    }
    for Shift { since, lints } in SHIFTS.into_iter().filter(|shift| target < shift.since) {
        let newer = parts.iter().positions(|part| part.origin.edition() >= since).collect_vec();
        if let Some(LintFinding { part, report, .. }) =
            lint(parts, &newer, target, lints, rustc)?.findings.first()
        {
            let (name, edition) = (parts[*part].origin.name(), parts[*part].origin.edition());
            bail!(
                "{name} is of edition {edition}, and means something else in {target}:\n{report}"
            );
        }
    }
    Ok(warnings)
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
