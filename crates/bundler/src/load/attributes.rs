//! What becomes of each attribute in a bundle.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cfg::{self, Attribute, Truth};
use crate::crates::Role;
use crate::tokens::{RustToken, Tokens};

/// Attributes that only the root of a crate may have.
const CRATE_LEVEL: &[&str] =
    &["crate_name", "crate_type", "feature", "no_std", "recursion_limit", "type_length_limit"];

/// Attributes that speak to readers and lints, and do nothing to the program.
#[rustfmt::skip]
const ADVICE: &[&str] = &[
    "allow", "clippy", "deny", "deprecated", "diagnostic", "doc", "expect", "forbid", "must_use",
    "non_exhaustive", "rustfmt", "warn",
];

/// Lints that are errors unless allowed, and that working code has reason to allow.
#[rustfmt::skip]
const FATAL_LINTS: &[&str] = &[
    "ambiguous_associated_items", "arithmetic_overflow", "invalid_reference_casting",
    "long_running_const_eval", "mutable_transmutes", "overflowing_literals", "static_mut_refs",
    "unconditional_panic",
];

/// The attributes to write in place of `#[meta]`, each without its brackets.
pub fn rewrite(meta: &[RustToken], role: Role, features: &BTreeSet<String>) -> Vec<String> {
    let kept =
        cfg::expand(meta, features).into_iter().filter_map(|Attribute { conditions, meta }| {
            let text = rewrite_plain(meta, role, features)?;
            Some(conditions.iter().fold(text, |text, open| format!("cfg_attr({open}, {text})")))
        });
    kept.collect_vec()
}

fn rewrite_plain(meta: &[RustToken], role: Role, features: &BTreeSet<String>) -> Option<String> {
    let has = |words: &[&str]| meta.flat().iter().any(|token| words.contains(&token.text.as_str()));
    match (meta.text(0), meta.text(1)) {
        _ if has(&["$"]) => Some(cfg::source(meta)),
        ("cfg", "(") => match cfg::evaluate(&meta[1].inner, features) {
            Truth::Known(true) => None,
            truth => Some(format!("cfg({truth})")),
        },
        ("path", "=") => None,
        ("allow" | "expect", _) if has(FATAL_LINTS) => Some(cfg::source(meta)),
        (name, _) if role == Role::Library && ADVICE.contains(&name) => None,
        (name, _) if role != Role::Solver && CRATE_LEVEL.contains(&name) => None,
        // A library could not allow what the solver forbids.
        ("forbid", _) => Some(format!("deny{}", cfg::source(&meta[1..]))),
        _ => Some(cfg::source(meta)),
    }
}
