//! Asks the compiler, in one run, what of the libraries was kept in vain.
//!
//! Its lints know what was kept only because something else has its name. And it generates code
//! only for what `main` can reach, so a function whose marker is missing from that code never runs.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use super::header::header;
use super::mentions::{mentions, Mention};
use super::resolve::Resolver;
use super::rules;
use super::tree::{Id, ItemNode, Kind, Tree};
use super::uses::{self, Use};
use crate::edits::Edits;
use crate::mir;
use crate::rustc::Rustc;
use crate::tokens::{tokens, words_in, RustToken, Tokens};

/// The traits of std whose impls do nothing but through a method that each of them must write.
#[rustfmt::skip]
const PLAIN_TRAITS: &[&str] = &[
    "Add", "AddAssign", "BitAnd", "BitAndAssign", "BitOr", "BitOrAssign", "BitXor", "BitXorAssign",
    "Debug", "Default", "Display", "Div", "DivAssign", "Extend", "From", "FromIterator", "FromStr",
    "Index", "IndexMut", "IntoIterator", "Mul", "MulAssign", "Neg", "Not", "Sub", "SubAssign",
];

/// How the name of a marker's section starts. Apple's targets need the comma.
const SECTION: &str = "__TEXT,node";

pub struct Survey {
    /// The imports, free items and members that no name in live code resolves to.
    pub dead: BTreeSet<Id>,
    /// The methods and trait impls that never run, and the macro calls that make only such impls.
    /// One can still matter by being there: of two methods, a call takes the first whose bounds hold.
    pub idle: BTreeSet<Id>,
    /// The nodes whose code has each use.
    users: HashMap<Use, Vec<Id>>,
    /// The MIR of the whole program.
    pub mir: String,
}

impl Survey {
    /// The idle nodes that `tree` leaves out, but that some `live` code needs in order to compile.
    pub fn needed(&self, tree: &Tree, live: &[bool]) -> BTreeSet<Id> {
        let is_needed = |&id: &Id| {
            let node = &tree.nodes[id];
            let [name, of_type] = match node.kind {
                Kind::TraitImpl => header(&node.tokens).names(),
                Kind::Optional => {
                    [node.name.clone(), header(&tree.nodes[node.parent].tokens).names()[1].clone()]
                }
                _ => return false,
            };
            let users = self.users.get(&[of_type, name].map(Option::unwrap_or_default));
            users.into_iter().flatten().any(|&user| live[user])
        };
        (&(&tree.unused & &self.idle) - &self.dead).into_iter().filter(is_needed).collect()
    }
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
    let marked = marked.apply();
    let Some((checked, llvm)) = rustc.survey(&marked, edition)? else { return Ok(None) };

    let spans = checked.warnings.iter().flat_map(|it| &it.spans).filter(|span| span.is_primary);
    // The lints point at an item's name, and at an import's path, so each ends with that name.
    let ends: HashSet<_> = spans.map(|span| span.byte_end as usize).collect();
    let in_marked = |byte: usize| {
        byte + insertions
            .iter()
            .filter(|(at, _)| *at < byte)
            .map(|(_, text)| text.len())
            .sum::<usize>()
    };
    let is_flagged = |word: &RustToken| ends.contains(&in_marked(word.span.byte_range().end));
    let is_dead = |&id: &Id| {
        let node = &tree.nodes[id];
        let is_name = |word: &&RustToken| word.name() == node.name.as_deref();
        match (&node.kind, node.segments.last()) {
            (Kind::Value | Kind::Optional, _) => node.tokens.iter().filter(is_name).any(is_flagged),
            (Kind::Import(_), Some(leaf)) => tokens(leaf.clone()).iter().any(is_flagged),
            _ => false,
        }
    };
    // An impl inside a macro cannot lose a member, so neither can its trait.
    let macros = tree.nodes.iter().filter(|it| matches!(it.kind, Kind::MacroRules));
    let in_macros: BTreeSet<_> = macros.flat_map(|it| mentions(&it.tokens)).collect();
    let is_fixed = |id: &Id| {
        let ItemNode { name: Some(name), parent, .. } = &tree.nodes[*id] else { return false };
        matches!(tree.nodes[*parent].kind, Kind::Trait)
            && in_macros.contains(&Mention::Override(name.clone()))
    };
    let dead = prunable.iter().copied().filter(|id| is_dead(id) && !is_fixed(id)).collect();
    let markers = llvm.split(SECTION).filter_map(|rest| rest.split_once('"')?.0.parse().ok());
    let running: HashSet<Id> = markers.collect();
    let is_unrun = |&id: &Id| !running.contains(&id) && !function_starts(tree, id).is_empty();
    let unrun: BTreeSet<_> = prunable.iter().copied().filter(is_unrun).collect();
    let ends = tree.nodes.iter().map(|node| in_marked(node.tokens.range().end)).collect_vec();
    let mut users = HashMap::<_, Vec<_>>::new();
    for function in mir::items(&checked.mir) {
        let heading = function.split(['(', '\n']).next().unwrap_or_default();
        let around = uses::impl_position(heading, &marked)
            .and_then(|at| ends.iter().position(|&end| at < end));
        for id in owners(tree, heading, around) {
            let is_derived = matches!(tree.nodes[id].kind, Kind::Type { .. });
            let impls = (is_derived || unrun.contains(&id)).then(|| uses::impls(function));
            for used in uses::methods(function).chain(impls.unwrap_or_default()) {
                users.entry(used).or_default().push(id);
            }
        }
    }
    Ok(Some(Survey { dead, idle: idle(tree, prunable, &unrun), users, mir: checked.mir }))
}

/// The nodes that may hold the function with this `heading`, whose impl lies in the node `around`.
fn owners(tree: &Tree, heading: &str, around: Option<Id>) -> Vec<Id> {
    let names = words_in(heading).collect_vec();
    let is_named = |&id: &Id| {
        let ItemNode { kind, name, .. } = &tree.nodes[id];
        (kind.is_member() || matches!(kind, Kind::Value))
            && name.as_deref().is_some_and(|it| names.contains(&it))
    };
    let is_in_impl = |id: &Id| {
        matches!(tree.nodes[tree.nodes[*id].parent].kind, Kind::InherentImpl | Kind::TraitImpl)
    };
    match around.map(|id| (id, &tree.nodes[id].children[..])) {
        Some((id, [])) => vec![id],
        Some((_, members)) => members.iter().copied().filter(is_named).collect(),
        None => (0..tree.nodes.len()).filter(|id| is_named(id) && !is_in_impl(id)).collect(),
    }
}

/// What the node `id` gets in the copy that the compiler is asked about. It leaves the MIR as it is.
fn insertions(tree: &Tree, id: Id, edition: Edition) -> Vec<(usize, String)> {
    let (node, mut insertions) = (&tree.nodes[id], Vec::new());
    for start in function_starts(tree, id) {
        let mut marker = format!("link_section = \"{SECTION}{id}\"");
        if edition >= Edition::E2024 {
            marker = format!("unsafe({marker})");
        }
        insertions.push((start, format!("#[{marker}]")));
    }
    // The lint spares a `pub` method of any type that an `impl Trait` may carry out of the crate.
    let at = node.tokens.seek(0, &["pub"]);
    if node.kind.is_member() && at < node.tokens.len() && node.tokens.text(at + 1) != "(" {
        insertions.push((node.tokens[at].span.byte_range().end, "(crate)".into()));
    }
    insertions
}

/// The bytes at which the functions start that get the marker of the node `id`.
fn function_starts(tree: &Tree, id: Id) -> Vec<usize> {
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
        if !is_impl || methods.is_empty() || body.iter().any(|it| it.text == "const") {
            return None;
        }
        starts.extend(methods.iter().map(|&at| body[at].span.byte_range().start));
    }
    Some(starts)
}

fn idle(tree: &Tree, prunable: &[Id], unrun: &BTreeSet<Id>) -> BTreeSet<Id> {
    let (resolver, nodes) = (Resolver::new(tree), &tree.nodes);
    let none_runs =
        |functions: Vec<Id>| !functions.is_empty() && functions.iter().all(|it| unrun.contains(it));
    let is_idle = |&id: &Id| {
        let ItemNode { kind, tokens, children, parent, .. } = &nodes[id];
        let is_rules = |it: &ItemNode| {
            matches!(it.kind, Kind::MacroRules) && it.name.as_deref() == tokens.name(0)
        };
        match (kind, &nodes[*parent].kind) {
            (Kind::TraitImpl, _) => {
                none_runs(children.iter().copied().filter(|&it| is_function(tree, it)).collect())
                    && serves_only_by_running(id, &resolver)
            }
            (Kind::MacroCall, _) => none_runs(nodes.iter().positions(is_rules).collect()),
            // MIR would not call a type by its alias.
            (_, Kind::InherentImpl) => {
                unrun.contains(&id) && !rules::owners(*parent, &resolver).is_empty()
            }
            _ => false,
        }
    };
    prunable.iter().copied().filter(is_idle).collect()
}

/// Whether a use of the impl `id` would most likely run one of its own methods, and not a default or
/// a constant. A wrong answer costs only time, since the smaller file then does not compile.
fn serves_only_by_running(id: Id, resolver: &Resolver) -> bool {
    let (tree, nodes) = (resolver.tree, &resolver.tree.nodes);
    let is_type = |member: Id| nodes[member].tokens.text(0) == "type";
    let methods = nodes[id].children.iter().filter(|&&it| is_function(tree, it));
    let methods = methods.map(|&it| &nodes[it].name).collect_vec();
    let [Some(name), _] = header(&nodes[id].tokens).names() else { return false };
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
            // With `L: Trait = ()`, so may a default.
            let has_default = |it: &ItemNode| {
                it.tokens
                    .iter()
                    .tuple_windows()
                    .any(|(bound, next)| bound.text == name && next.text == "=")
            };
            !nodes.iter().any(has_default)
                && (rules::owners(id, resolver).is_empty() || is_whole && !is_bound)
        }
        _ => false,
    }
}

/// Whether `id` is a function or a method, with a body.
fn is_function(tree: &Tree, id: Id) -> bool {
    let tokens = &tree.nodes[id].tokens;
    tokens.seek(0, &["fn"]) < tokens.seek(0, &[":", "="]) && tokens.before(tokens.len(), 1) == "{"
}
