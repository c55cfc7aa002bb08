//! Asks the compiler's lints about some of the parts.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use rustfix::diagnostics::Diagnostic;
use rustfix::{Filter, Replacement, Snippet};

use crate::crates::{Role, SOLVER};
use crate::edits::Edit;
use crate::macro_set::MacroSet;
use crate::part::{all_tokens, Part};
use crate::rustc::{Checked, CrateType, Rustc, SOURCE};
use crate::tokens::lex;

/// What a lint found.
pub struct LintFinding {
    /// The index of the part that it is in.
    pub part: usize,
    pub lint: String,
    pub report: String,
    /// Whether it shows a destructor that it speaks of.
    pub cites_destructor: bool,
    /// Replacements in the part's code, if the compiler is sure of any.
    pub fix: Vec<Edit>,
}

/// Where the code of a part lies in the source that the compiler is given.
struct Placement {
    part: usize,
    bytes: Range<usize>,
}

/// What the lints make of some parts.
pub struct Linted {
    pub findings: Vec<LintFinding>,
    pub coverage: Coverage,
}

/// How much the lints saw, which is only code that compiles in the edition at hand.
pub enum Coverage {
    All,
    /// Not the other parts that call macros of the chosen ones, and so not all of those macros.
    WithoutCallers,
    Nothing {
        errors: String,
    },
}

/// What `lints` find in the `chosen` parts, read in `edition`.
pub fn lint(
    parts: &[Part],
    chosen: &[usize],
    edition: Edition,
    lints: &[&str],
    rustc: &Rustc,
) -> Result<Linted> {
    let lint_among = |compiled: &[usize], coverage| -> Result<Linted> {
        let (source, places) = join(parts, &with_dependencies(parts, compiled), chosen);
        let Checked { errors, warnings, .. } =
            rustc.lint(&source, CrateType::Library, edition, lints)?;
        let findings = warnings.iter().filter_map(|warning| finding(warning, &places)).collect();
        let coverage = if errors.is_empty() { coverage } else { Coverage::Nothing { errors } };
        Ok(Linted { findings, coverage })
    };
    let with_callers = with_callers(parts, chosen)?;
    let linted = lint_among(&with_callers, Coverage::All)?;
    match linted.coverage {
        Coverage::Nothing { .. } if with_callers != chosen => {
            lint_among(chosen, Coverage::WithoutCallers)
        }
        _ => Ok(linted),
    }
}

/// One source of the `compiled` parts, and where the `chosen` ones lie in it.
fn join(parts: &[Part], compiled: &[usize], chosen: &[usize]) -> (String, Vec<Placement>) {
    let mut source = String::new();
    let mut places = Vec::new();
    for &index in compiled {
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
    (source, places)
}

/// The `chosen` parts, and those that call their macros. A lint sees a macro only where it is called.
fn with_callers(parts: &[Part], chosen: &[usize]) -> Result<Vec<usize>> {
    let macros = MacroSet::whose_rules(&all_tokens(chosen.iter().map(|&it| &parts[it]))?, |_| true);
    let mut wider = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        if chosen.contains(&index) || !macros.calls(&lex(&part.code)?).is_empty() {
            wider.push(index);
        }
    }
    Ok(wider)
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
    let primary = warning.spans.iter().find(|span| span.is_primary && span.file_name == SOURCE)?;
    let Placement { part, bytes } =
        places.iter().find(|it| it.bytes.contains(&(primary.byte_start as usize)))?;
    let edit = |Replacement { snippet: Snippet { file_name, range, .. }, replacement }| {
        let is_in_part = file_name == SOURCE && bytes.contains(&range.start);
        let within_part = || range.start - bytes.start..range.end - bytes.start;
        is_in_part.then(|| Edit { range: within_part(), text: replacement })
    };
    let suggestion =
        rustfix::collect_suggestions(warning, &HashSet::new(), Filter::MachineApplicableOnly);
    // Of several ways to mend it, the first keeps the meaning.
    let way = suggestion.and_then(|it| it.solutions.into_iter().next());
    let fix = way.and_then(|way| way.replacements.into_iter().map(edit).collect());
    let (lint, report) = (warning.code.clone()?.code, warning.rendered.clone()?);
    let cites_destructor =
        warning.children.iter().any(|note| note.message.contains("custom destructor"));
    Some(LintFinding { part: *part, lint, report, cites_destructor, fix: fix.unwrap_or_default() })
}
