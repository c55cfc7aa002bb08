//! Finds the methods that were kept only because another type's method has their name.
//!
//! Telling the two apart takes types, so the compiler's `dead_code` lint is asked. Only inherent
//! methods are dropped on its word: nothing runs one of those without a call that resolves to it.

use std::collections::HashSet;

use anyhow::Result;
use cargo_metadata::Edition;

use super::reach::reach;
use super::tree::{Id, Kind, Tree};
use crate::rustc::{CrateType, Rustc};
use crate::tokens::Tokens;

/// The methods of `tree`, which was parsed from `source`, that no live code calls.
pub fn find(tree: &Tree, source: &str, edition: Edition, rustc: &Rustc) -> Result<Vec<Id>> {
    let warnings = rustc.lint(source, CrateType::Binary, edition, &["dead_code"])?.warnings;
    let spans = warnings.iter().flat_map(|warning| &warning.spans).filter(|span| span.is_primary);
    let dead: HashSet<_> = spans.map(|it| it.byte_start as usize..it.byte_end as usize).collect();

    // The compiler sees this target alone, so whatever code under a `cfg` may call has to stay.
    let ids = 0..tree.nodes.len();
    let has_cfg = |id: Id| {
        tree.nodes[id].tokens.flat().iter().any(|token| ["cfg", "cfg_attr"].contains(&&*token.text))
    };
    let is_gated = |&id: &Id| has_cfg(id) || tree.ancestors(id).any(has_cfg);
    let may_be_called = reach(tree, ids.clone().filter(is_gated));

    let is_dead = |&id: &Id| {
        let node = &tree.nodes[id];
        matches!(tree.nodes[node.parent].kind, Kind::InherentImpl)
            && node.tokens.iter().any(|token| dead.contains(&token.span.byte_range()))
            && !may_be_called[id]
    };
    Ok(ids.filter(is_dead).collect())
}
