//! Finds the trait impls that were kept for their type, and that the program never runs.
//!
//! In a copy of the program each of their methods gets a marker. The compiler generates code only
//! for what `main` can reach, so a marker that is missing from that code was never reached.
//!
//! An impl can still matter by being there: of two methods with one name, a call takes the first
//! whose bounds hold. So the program without those impls must generate the same code.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use super::header::header;
use super::resolve::Resolver;
use super::rules;
use super::tree::{Id, Kind, Tree};
use crate::edits::Edits;
use crate::rustc::Rustc;
use crate::tokens::Tokens;

/// The traits of std whose impls do nothing but through a method that each of them must write.
#[rustfmt::skip]
const PLAIN_TRAITS: &[&str] = &[
    "Debug", "Default", "Display", "Extend", "From", "FromIterator", "FromStr", "Index", "IndexMut",
    "IntoIterator",
];

/// Those of `tree`, which was parsed from `source`.
pub fn find(tree: &Tree, source: &str, edition: Edition, rustc: &Rustc) -> Result<BTreeSet<Id>> {
    let resolver = Resolver::new(tree);
    let impls = tree.nodes.iter().positions(|node| matches!(node.kind, Kind::TraitImpl));
    let mut idle: BTreeSet<_> = impls.filter(|&id| shows_every_use(id, &resolver)).collect();
    if idle.is_empty() {
        return Ok(idle);
    }
    let marker = |id: Id| format!("<reached impl {id}>");
    let mut marked = Edits::new(source);
    for &id in &idle {
        for start in tree.nodes[id].children.iter().filter_map(|&it| start_of_body(tree, it)) {
            marked.insert(start, format!("::std::hint::black_box({:?});", marker(id)));
        }
    }
    let code = rustc.generate_code(&marked.apply(), edition)?;
    idle.retain(|&id| code.as_ref().is_some_and(|code| !code.contains(&marker(id))));
    Ok(idle)
}

/// Whether the two programs compile to the same instructions and calls.
pub fn generate_alike(sources: [&str; 2], edition: Edition, rustc: &Rustc) -> Result<bool> {
    let [first, second] = sources.map(|source| rustc.generate_code(source, edition));
    Ok(first?.zip(second?).is_some_and(|(first, second)| gist(&first) == gist(&second)))
}

/// The lines of LLVM's `code`, less its data and its symbols, which hold places in the source. The
/// comments still give the full name of each function that is defined or called.
fn gist(code: &str) -> Vec<String> {
    let is_symbol = |word: &str| word.contains(['@', '%', '!']) || word.starts_with('#');
    let lines = code.lines().filter(|line| line.starts_with([' ', ';']));
    lines.map(|line| line.split(' ').filter(|word| !is_symbol(word)).join(" ")).sorted().collect()
}

/// Whether whatever uses the impl `id` runs one of its own methods, and not a default or a constant.
fn shows_every_use(id: Id, resolver: &Resolver) -> bool {
    let (tree, nodes) = (resolver.tree, &resolver.tree.nodes);
    let is_type = |member: Id| nodes[member].tokens.text(0) == "type";
    let methods = nodes[id].children.iter().filter(|&&it| start_of_body(tree, it).is_some());
    let methods = methods.map(|&it| &nodes[it].name).collect_vec();
    match rules::traits(id, resolver)[..] {
        [] => {
            let name = header(&nodes[id].tokens).of_trait.first().and_then(|it| it.last().cloned());
            name.is_some_and(|name| PLAIN_TRAITS.contains(&&*name)) && !methods.is_empty()
        }
        [own] => {
            let mut members = nodes[own].children.iter();
            !methods.is_empty()
                && members.all(|&it| is_type(it) || methods.contains(&&nodes[it].name))
        }
        _ => false,
    }
}

/// The byte after the opening brace of the method `id`, if it is one.
fn start_of_body(tree: &Tree, id: Id) -> Option<usize> {
    let tokens = &tree.nodes[id].tokens;
    let is_method = tokens.seek(0, &["fn"]) < tokens.seek(0, &[":", "="]);
    let body = tokens.last().filter(|body| is_method && body.text == "{")?;
    Some(body.span.byte_range().start + 1)
}
