//! Marks each function, so that the compiler's output shows whether it can ever run.
//!
//! A marker puts the function in a section that is named after its node. The compiler generates
//! code only for what `main` can reach, so a function whose section is missing never runs.

use std::collections::HashSet;

use cargo_metadata::Edition;
use itertools::Itertools;

use super::tree::{Id, ItemNode, Kind, Tree};
use crate::tokens::{RustToken, Tokens};

/// How the name of a marker's section starts. Apple's targets need the comma.
const SECTION: &str = "__TEXT,node";

/// The nodes whose markers are in the code `llvm`.
pub fn running(llvm: &str) -> HashSet<Id> {
    llvm.split(SECTION).filter_map(|rest| rest.split_once('"')?.0.parse().ok()).collect()
}

/// The text to insert into the node `id`, and where. It leaves the MIR as it is.
pub fn insertions(tree: &Tree, id: Id, edition: Edition) -> Vec<(usize, String)> {
    let (node, mut insertions) = (&tree.nodes[id], Vec::new());
    for start in function_starts(tree, id) {
        let mut marker = format!("link_section = \"{SECTION}{id}\"");
        if edition >= Edition::E2024 {
            marker = format!("unsafe({marker})");
        }
        insertions.push((start, format!("#[{marker}]")));
    }
    // The lint on dead code skips a `pub` method of any type that an `impl Trait` may carry out of the crate.
    let at = node.tokens.seek(0, &["pub"]);
    if node.kind.is_member() && at < node.tokens.len() && node.tokens.text(at + 1) != "(" {
        insertions.push((node.tokens[at].span.byte_range().end, "(crate)".into()));
    }
    insertions
}

/// Where each function starts that gets the marker of the node `id`. A macro may have several.
pub fn function_starts(tree: &Tree, id: Id) -> Vec<usize> {
    let ItemNode { kind, tokens, .. } = &tree.nodes[id];
    match (kind, tokens.last()) {
        (Kind::MacroRules, Some(rules)) => {
            let outputs = rules.inner.iter().tuple_windows().filter(|(arrow, _)| arrow.text == ">");
            let methods = outputs.map(|(_, output)| methods_of_impls(&output.inner));
            methods.collect::<Option<Vec<_>>>().unwrap_or_default().concat()
        }
        _ => Vec::from_iter(is_function(tree, id).then(|| tokens.range().start)),
    }
}

/// Where each method starts, if `items` are all trait impls that have methods and no constants.
fn methods_of_impls(items: &[RustToken]) -> Option<Vec<usize>> {
    if let ("$", [_, repeated, _]) = (items.text(0), items) {
        return methods_of_impls(&repeated.inner);
    }
    let mut starts = Vec::new();
    for item in items.split_inclusive(|it| it.text == "{") {
        let body = &item.last()?.inner;
        let is_method = |&at: &usize| {
            body.text(at) == "fn" && ["", "[", "{", ";"].contains(&body.before(at, 1))
        };
        let methods = (0..body.len()).filter(is_method).collect_vec();
        let is_impl = item.text(0) == "impl" && item.iter().any(|it| it.text == "for");
        // A destructor changes its type even if it never runs.
        let is_drop = item.iter().any(|it| it.text == "Drop");
        if !is_impl || is_drop || methods.is_empty() || body.iter().any(|it| it.text == "const") {
            return None;
        }
        starts.extend(methods.iter().map(|&at| body[at].span.byte_range().start));
    }
    Some(starts)
}

/// Whether `id` is a function or a method, with a body.
pub fn is_function(tree: &Tree, id: Id) -> bool {
    let tokens = &tree.nodes[id].tokens;
    tokens.seek(0, &["fn"]) < tokens.seek(0, &[":", "="]) && tokens.before(tokens.len(), 1) == "{"
}
