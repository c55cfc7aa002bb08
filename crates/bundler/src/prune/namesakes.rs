//! Finds the functions and constants that were kept only because something else has their name:
//! another type's method, say, or a variable. Also the imports that were kept because they might be
//! traits whose methods are called.
//!
//! Telling the two apart takes types and scopes, so the compiler's lints are asked. Only imports,
//! free items, inherent members and a trait's own members are dropped on their word: nothing uses
//! one of those without a name that resolves to it.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use super::tree::{Id, ItemNode, Kind, Tree};
use crate::edits::Edits;
use crate::rustc::{CrateType, Rustc};
use crate::tokens::{tokens, RustToken, Tokens};

/// What follows `pub` in the copy that the compiler is asked about.
const NARROWING: &str = "(crate)";

/// Those of `tree`, which was parsed from `source`, that no live code uses.
pub fn find(tree: &Tree, source: &str, edition: Edition, rustc: &Rustc) -> Result<BTreeSet<Id>> {
    let is_method = |node: &ItemNode| matches!(tree.nodes[node.parent].kind, Kind::InherentImpl);
    // The lint spares a `pub` method of any type that an `impl Trait` may carry out of the crate.
    let methods = tree.nodes.iter().filter(|node| is_method(node));
    let public = methods.filter_map(|node| plain_pub(&node.tokens));
    let insertions = public.map(|token| token.span.byte_range().end).collect_vec();
    let mut narrowed = Edits::new(source);
    insertions.iter().for_each(|&at| narrowed.insert(at, NARROWING));
    let moved = |at: usize| at + NARROWING.len() * insertions.partition_point(|&it| it <= at);

    let lints = ["dead_code", "unused_imports"];
    let warnings = rustc.lint(&narrowed.apply(), CrateType::Binary, edition, &lints)?.warnings;
    let spans = warnings.iter().flat_map(|warning| &warning.spans).filter(|span| span.is_primary);
    // The lints point at an item's name, and at an import's path, so each ends with that name.
    let ends: HashSet<_> = spans.map(|span| span.byte_end as usize).collect();
    let is_flagged = |word: &RustToken| ends.contains(&moved(word.span.byte_range().end));

    let is_dead = |&id: &Id| {
        let node = &tree.nodes[id];
        match (&node.kind, node.segments.last()) {
            (Kind::Value | Kind::Optional, _) => node.tokens.iter().any(is_flagged),
            (Kind::Import(_), Some(leaf)) => tokens(leaf.clone()).iter().any(is_flagged),
            _ => false,
        }
    };
    Ok((0..tree.nodes.len()).filter(is_dead).collect())
}

/// The `pub` of an item, if it has one with no brackets after it.
fn plain_pub(item: &[RustToken]) -> Option<&RustToken> {
    let at = item.seek(0, &["pub"]);
    item.get(at).filter(|_| item.text(at + 1) != "(")
}
