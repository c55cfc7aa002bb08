//! Refuses code that compiles on both sides of an edition, and means something else on each.

use anyhow::{bail, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::Edition;
use itertools::Itertools;

use super::lint::{lint, Coverage, LintFinding, Linted};
use super::probes::add_probes;
use crate::crates::{Role, SOLVER};
use crate::macro_set::MacroSet;
use crate::part::{all_tokens, draft, Part};
use crate::rustc::Rustc;
use crate::tokens::{lex, RustToken, Tokens};

/// What changed its meaning from one edition to the next.
struct Shift {
    before: Edition,
    since: Edition,
    /// The lints that find it, in an earlier edition.
    lints: &'static [&'static str],
    /// The first compiler that has them.
    rust: Version,
    /// The words that may show it in a macro whose calls the lints cannot see.
    signs: &'static [&'static str],
    /// The kind of a macro's variable that has matched more since.
    fragment: &'static str,
    /// Whether a macro's arguments hold something that it did not match before.
    is_new_match: fn(&[RustToken]) -> bool,
}

const SHIFTS: [Shift; 2] = [
    Shift {
        before: Edition::E2018,
        since: Edition::E2021,
        lints: &["array_into_iter", "rust_2021_incompatible_closure_captures"],
        rust: Version::new(1, 56, 0),
        signs: &[". into_iter"],
        fragment: "pat",
        is_new_match: |arguments| arguments.flat().iter().any(|it| it.text == "|"),
    },
    Shift {
        before: Edition::E2021,
        since: Edition::E2024,
        lints: &["boxed_slice_into_iter", IF_LET, DROP_ORDER],
        rust: Version::new(1, 85, 0),
        signs: &[". into_iter", "let"],
        fragment: "expr",
        is_new_match: has_2024_expression,
    },
];

/// The lints on the temporaries that edition 2024 drops earlier: those of an `if let`, and those of
/// a block's last expression.
const IF_LET: &str = "if_let_rescope";
const DROP_ORDER: &str = "tail_expr_drop_order";

/// Fails if one of the migrated `parts` would do something else in edition `target` than in its own.
pub fn refuse_shifts(parts: &[Part], target: Edition, rustc: &Rustc) -> Result<()> {
    for shift in &SHIFTS {
        let is_new = |edition| edition >= shift.since;
        let crosses = |part: &Part| {
            !part.origin.suits_any_edition && is_new(part.origin.edition()) != is_new(target)
        };
        let crossing = parts.iter().positions(crosses).collect_vec();
        if crossing.is_empty() {
            continue;
        }
        if let Some(Doubt { part, reason }) = shift.doubt(parts, &crossing, target, rustc)? {
            let (name, own) = (parts[part].origin.name(), parts[part].origin.edition());
            bail!(
                "{name} is of edition {own}, and may mean something else in {target}. Give it and \
                 the bundle the same edition, or change this:\n{}",
                reason.trim_end()
            );
        }
    }
    Ok(())
}

struct Doubt {
    /// The index of the part that it is about.
    part: usize,
    reason: String,
}

impl Shift {
    /// The first reason to doubt that the `crossing` parts keep their meaning in edition `target`.
    fn doubt(
        &self,
        parts: &[Part],
        crossing: &[usize],
        target: Edition,
        rustc: &Rustc,
    ) -> Result<Option<Doubt>> {
        let (edition, rustc) = (target.min(self.before), &rustc.or_usual_before(&self.rust)?);
        let Linted { mut findings, coverage } = lint(parts, crossing, edition, self.lints, rustc)?;
        findings.retain(|finding| matters(finding, parts));
        if findings.is_empty() && self.lints.contains(&DROP_ORDER) {
            let mut probed = parts.to_vec();
            for &index in crossing {
                probed[index].code = add_probes(&parts[index].code)?;
            }
            if draft(&probed) != draft(parts) {
                findings = lint(&probed, crossing, edition, &[DROP_ORDER], rustc)?.findings;
                findings.retain(|finding| matters(finding, parts));
            }
        }
        if let Some(finding) = findings.into_iter().next() {
            return Ok(Some(Doubt { part: finding.part, reason: finding.report }));
        }
        match coverage {
            // What compiles in neither edition is left to the compiler's own message.
            Coverage::Nothing { errors } => {
                let compiles = rustc.check(&draft(parts), target)?.errors.is_empty();
                let reason = format!("what it uses does not compile in {edition}:\n{errors}");
                Ok(compiles.then_some(Doubt { part: crossing[0], reason }))
            }
            Coverage::WithoutCallers if target >= self.since => {
                let others = (0..parts.len()).filter(|it| !crossing.contains(it)).collect_vec();
                let has_sign = |rules: &[RustToken]| self.signs.iter().any(|it| holds(rules, it));
                doubtful_call(parts, crossing, has_sign, &others, |_| true)
            }
            _ if target < self.since => {
                // With only one rule, what does not match does not compile.
                let may_pick_another_rule = |rules: &[RustToken]| {
                    rules.iter().filter(|it| it.text == ">").count() > 1
                        && holds(rules, &format!(": {}", self.fragment))
                };
                let all = (0..parts.len()).collect_vec();
                doubtful_call(parts, crossing, may_pick_another_rule, &all, self.is_new_match)
            }
            _ => Ok(None),
        }
    }
}

/// The lints take each value of a generic type to have a destructor, and cite none then. In a
/// library that counts only if the solver, or that library of the user's, has one to give it.
fn matters(finding: &LintFinding, parts: &[Part]) -> bool {
    let has_destructor = |part: &Part| part.code.contains("Drop for");
    let part = &parts[finding.part];
    ![IF_LET, DROP_ORDER].contains(&&*finding.lint)
        || finding.cites_destructor
        || part.origin.role != Role::Library
        || has_destructor(&parts[SOLVER])
        || has_destructor(part) && !part.origin.is_published()
}

/// The first call in one of the `callers` whose arguments are doubtful, of a macro in one of the
/// `homes` whose rules are.
fn doubtful_call(
    parts: &[Part],
    homes: &[usize],
    rules_are_doubtful: impl Fn(&[RustToken]) -> bool,
    callers: &[usize],
    arguments_are_doubtful: fn(&[RustToken]) -> bool,
) -> Result<Option<Doubt>> {
    let definitions = all_tokens(homes.iter().map(|&home| &parts[home]))?;
    let macros = MacroSet::whose_rules(&definitions, rules_are_doubtful);
    for code in callers.iter().map(|&caller| &parts[caller].code) {
        let tokens = lex(code)?;
        let mut calls = macros.calls(&tokens).into_iter();
        if let Some(call) = calls.find(|call| arguments_are_doubtful(&call[2].inner)) {
            let head = format!("macro_rules! {}", call.text(0));
            let defines = |home: &&usize| parts[**home].code.contains(&head);
            let part = *homes.iter().find(defines).unwrap_or(&homes[0]);
            return Ok(Some(Doubt { part, reason: code[call.range()].into() }));
        }
    }
    Ok(None)
}

/// Whether `tokens` hold the words of `phrase` in a row, at any depth.
fn holds(tokens: &[RustToken], phrase: &str) -> bool {
    let words = tokens.flat().iter().map(|token| &token.text).join(" ");
    format!(" {words} ").contains(&format!(" {phrase} "))
}

/// Whether a macro's `arguments` hold a lone `_` or a `const { … }`, which are expressions to a
/// macro from edition 2024 on. The arguments of a call or a closure among them do not count.
fn has_2024_expression(arguments: &[RustToken]) -> bool {
    arguments.iter().enumerate().any(|(at, token)| {
        let (before, after) = (arguments.before(at, 1), arguments.text(at + 1));
        let is_inner = ["|", "<"].contains(&before) || arguments.name(at.wrapping_sub(1)).is_some();
        match token.text.as_str() {
            "const" => after == "{",
            "_" => !is_inner && ["", ",", ";", "="].contains(&after),
            _ => !is_inner && has_2024_expression(&token.inner),
        }
    })
}
