//! Asks the compiler, in one run, which code of the libraries is not needed.
//!
//! Its lints show what was kept only because something else has the same name. The markers show
//! what never runs, and the MIR shows which of that is still needed for the rest to compile.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use super::header::header;
use super::markers::{self, function_starts, insertions, is_function};
use super::mentions::{mentions, Mention};
use super::resolve::Resolver;
use super::rules;
use super::tree::{Id, ItemNode, Kind, Tree};
use super::uses::{self, Use};
use crate::edits::Edits;
use crate::mir;
use crate::rustc::Rustc;
use crate::tokens::{tokens, RustToken, Tokens};

/// The traits of std whose impls do nothing but through a method that each of them must write.
#[rustfmt::skip]
const PLAIN_TRAITS: &[&str] = &[
    "Add", "AddAssign", "BitAnd", "BitAndAssign", "BitOr", "BitOrAssign", "BitXor", "BitXorAssign",
    "Debug", "Default", "Display", "Div", "DivAssign", "Extend", "From", "FromIterator", "FromStr",
    "Index", "IndexMut", "IntoIterator", "Mul", "MulAssign", "Neg", "Not", "Sub", "SubAssign",
];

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
        let left_out = tree.unused.intersection(&self.idle).copied();
        left_out.filter(|id| !self.dead.contains(id) && is_needed(id)).collect()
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
    let running = markers::running(&llvm);
    let never_runs = |&id: &Id| !running.contains(&id) && !function_starts(tree, id).is_empty();
    let not_running: BTreeSet<_> = prunable.iter().copied().filter(never_runs).collect();
    let ends = tree.nodes.iter().map(|node| in_marked(node.tokens.range().end)).collect_vec();
    let mut users = HashMap::<_, Vec<_>>::new();
    for function in mir::items(&checked.mir) {
        let heading = mir::name(function);
        let around = uses::impl_position(heading, &marked)
            .and_then(|at| ends.iter().position(|&end| at < end));
        for id in uses::owners(tree, heading, around) {
            let is_derived = matches!(tree.nodes[id].kind, Kind::Type { .. });
            let impls = (is_derived || not_running.contains(&id)).then(|| uses::impls(function));
            for used in uses::methods(function).chain(impls.unwrap_or_default()) {
                users.entry(used).or_default().push(id);
            }
        }
    }
    Ok(Some(Survey { dead, idle: idle(tree, prunable, &not_running), users, mir: checked.mir }))
}

fn idle(tree: &Tree, prunable: &[Id], not_running: &BTreeSet<Id>) -> BTreeSet<Id> {
    let (resolver, nodes) = (Resolver::new(tree), &tree.nodes);
    let none_runs = |functions: Vec<Id>| {
        !functions.is_empty() && functions.iter().all(|it| not_running.contains(it))
    };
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
                not_running.contains(&id) && !rules::owners(*parent, &resolver).is_empty()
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
                it.tokens.iter().tuple_windows().any(|(colon, bound, next)| {
                    [&colon.text, &bound.text, &next.text] == [":", &name, "="]
                })
            };
            !nodes.iter().any(has_default)
                && (rules::owners(id, resolver).is_empty() || is_whole && !is_bound)
        }
        _ => false,
    }
}
