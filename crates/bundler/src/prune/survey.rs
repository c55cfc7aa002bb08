//! Asks the compiler, in one run, what of the libraries was kept in vain.
//!
//! Its lints know what was kept only because something else has its name. And it generates code
//! only for what `main` can reach, so a function whose marker is missing from that code never runs.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use super::header::header;
use super::resolve::Resolver;
use super::rules;
use super::tree::{Id, ItemNode, Kind, Tree};
use crate::edits::Edits;
use crate::rustc::Rustc;
use crate::tokens::{tokens, RustToken, Tokens};

/// The traits of std whose impls do nothing but through a method that each of them must write.
#[rustfmt::skip]
const PLAIN_TRAITS: &[&str] = &[
    "Debug", "Default", "Display", "Extend", "From", "FromIterator", "FromStr", "Index", "IndexMut",
    "IntoIterator",
];

/// How the name of a marker's section starts. Apple's targets need the comma.
const SECTION: &str = "__TEXT,node";

pub struct Survey {
    /// The imports, free items and members that no name in live code resolves to.
    pub dead: BTreeSet<Id>,
    /// The trait impls that never run, and the functions that only those seem to call. One can
    /// still matter by being there: of two methods, a call takes the first whose bounds hold.
    pub idle: BTreeSet<Id>,
    /// That of the whole program.
    pub mir: String,
}

/// Surveys the `prunable` nodes of `tree`, if the `source` that it was parsed from compiles.
pub fn survey(
    tree: &Tree,
    prunable: &[Id],
    source: &str,
    edition: Edition,
    rustc: &Rustc,
) -> Result<Option<Survey>> {
    let insertions = prunable.iter().flat_map(|&id| insertions(tree, id, edition)).collect_vec();
    let mut marked = Edits::new(source);
    insertions.iter().for_each(|(at, text)| marked.insert(*at, text));
    let Some((checked, llvm)) = rustc.survey(&marked.apply(), edition)? else { return Ok(None) };

    let spans = checked.warnings.iter().flat_map(|it| &it.spans).filter(|span| span.is_primary);
    // The lints point at an item's name, and at an import's path, so each ends with that name.
    let ends: HashSet<_> = spans.map(|span| span.byte_end as usize).collect();
    let is_flagged = |word: &RustToken| {
        let end = word.span.byte_range().end;
        let before = insertions.iter().filter(|(at, _)| *at < end);
        ends.contains(&(end + before.map(|(_, text)| text.len()).sum::<usize>()))
    };
    let is_dead = |&id: &Id| {
        let node = &tree.nodes[id];
        let is_name = |word: &&RustToken| word.name() == node.name.as_deref();
        match (&node.kind, node.segments.last()) {
            (Kind::Value | Kind::Optional, _) => node.tokens.iter().filter(is_name).any(is_flagged),
            (Kind::Import(_), Some(leaf)) => tokens(leaf.clone()).iter().any(is_flagged),
            _ => false,
        }
    };
    let dead = prunable.iter().copied().filter(is_dead).collect();
    let markers = llvm.split(SECTION).filter_map(|rest| rest.split_once('"')?.0.parse().ok());
    let idle = idle(tree, prunable, &markers.collect());
    Ok(Some(Survey { dead, idle, mir: checked.mir }))
}

/// What the node `id` gets in the copy that the compiler is asked about. It leaves the MIR as it is.
fn insertions(tree: &Tree, id: Id, edition: Edition) -> Vec<(usize, String)> {
    let (node, mut insertions) = (&tree.nodes[id], Vec::new());
    if is_function(tree, id) {
        let mut marker = format!("link_section = \"{SECTION}{id}\"");
        if edition >= Edition::E2024 {
            marker = format!("unsafe({marker})");
        }
        insertions.push((node.tokens.range().start, format!("#[{marker}]")));
    }
    // The lint spares a `pub` method of any type that an `impl Trait` may carry out of the crate.
    let at = node.tokens.seek(0, &["pub"]);
    if node.kind.is_member() && at < node.tokens.len() && node.tokens.text(at + 1) != "(" {
        insertions.push((node.tokens[at].span.byte_range().end, "(crate)".into()));
    }
    insertions
}

fn idle(tree: &Tree, prunable: &[Id], running: &HashSet<Id>) -> BTreeSet<Id> {
    let (resolver, nodes) = (Resolver::new(tree), &tree.nodes);
    let never_runs = |id: &Id| !nodes[*id].children.iter().any(|it| running.contains(it));
    let impls = prunable.iter().copied().filter(|&id| matches!(nodes[id].kind, Kind::TraitImpl));
    let (impls, staying): (Vec<_>, Vec<_>) =
        impls.partition(|&id| never_runs(&id) && serves_only_by_running(id, &resolver));

    let calls = |block: Id, name: &String| {
        let waiting = nodes[block].children.iter().filter(|it| !running.contains(it));
        let others = waiting.map(|&it| &nodes[it]).filter(|it| it.name.as_ref() != Some(name));
        others.flat_map(|it| it.tokens.words()).contains(name)
    };
    let is_helper = |&id: &Id| {
        let ItemNode { name: Some(name), parent, .. } = &nodes[id] else { return false };
        let is_method = matches!(nodes[*parent].kind, Kind::InherentImpl) && is_function(tree, id);
        // An impl of its type that stays, such as `PartialEq`, may call it and never run either.
        let is_sibling =
            |&it: &Id| rules::owners(it, &resolver) == rules::owners(*parent, &resolver);
        is_method
            && !running.contains(&id)
            && impls.iter().any(|&it| calls(it, name))
            && !staying.iter().filter(|&&it| calls(it, name)).any(is_sibling)
    };
    let helpers = prunable.iter().copied().filter(is_helper).collect_vec();
    helpers.into_iter().chain(impls).collect()
}

/// Whether a use of the impl `id` would most likely run one of its own methods, and not a default or
/// a constant. A wrong answer costs only time, since the smaller file then does not compile.
fn serves_only_by_running(id: Id, resolver: &Resolver) -> bool {
    let (tree, nodes) = (resolver.tree, &resolver.tree.nodes);
    let is_type = |member: Id| nodes[member].tokens.text(0) == "type";
    let methods = nodes[id].children.iter().filter(|&&it| is_function(tree, it));
    let methods = methods.map(|&it| &nodes[it].name).collect_vec();
    let name = header(&nodes[id].tokens).of_trait.first().and_then(|it| it.last().cloned());
    let Some(name) = name.filter(|_| !methods.is_empty()) else { return false };
    match rules::traits(id, resolver)[..] {
        [] => {
            // With `trait Ours: Default`, each type that has the one needs the other.
            let impls = (0..nodes.len()).filter(|&it| matches!(nodes[it].kind, Kind::TraitImpl));
            let asks = |it: Id| {
                rules::traits(it, resolver)
                    .iter()
                    .any(|&own| nodes[own].tokens.words().contains(&name))
            };
            let is_sibling = |it: Id| rules::owners(it, resolver) == rules::owners(id, resolver);
            PLAIN_TRAITS.contains(&&*name) && !impls.filter(|&it| asks(it)).any(is_sibling)
        }
        [own] => {
            // With `type Inner: Trait`, a type of ours may need the impl just to be named there.
            let is_bound = (0..nodes.len())
                .any(|it| is_type(it) && nodes[it].tokens.words()[1..].contains(&name));
            let mut members = nodes[own].children.iter();
            let is_whole = members.all(|&it| is_type(it) || methods.contains(&&nodes[it].name));
            rules::owners(id, resolver).is_empty() || is_whole && !is_bound
        }
        _ => false,
    }
}

/// Whether `id` is a function or a method, with a body.
fn is_function(tree: &Tree, id: Id) -> bool {
    let tokens = &tree.nodes[id].tokens;
    tokens.seek(0, &["fn"]) < tokens.seek(0, &[":", "="]) && tokens.before(tokens.len(), 1) == "{"
}
