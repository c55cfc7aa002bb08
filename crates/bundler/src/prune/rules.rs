//! When something is needed although no path leads to it.

use std::slice;

use super::expansion::Expansion;
use super::header::{header, Header};
use super::mentions::Segments;
use super::resolve::{Resolver, Route};
use super::tree::{Id, Kind, Node};
use crate::tokens::Tokens;

/// Holds once something of each group is live. With no groups, it always holds.
#[derive(Clone, Default)]
pub struct Condition {
    groups: Vec<Vec<Id>>,
}

/// Attributes that give an item to the linker or the runtime.
const LINKED: &[&str] = &["export_name", "global_allocator", "link_section", "no_mangle", "used"];

/// Modules of the standard library that hold no trait with methods, and common types in the others.
#[rustfmt::skip]
const NO_TRAITS: &[&str] = &[
    "arch", "array", "boxed", "cell", "collections", "fs", "marker", "mem", "num", "path", "rc",
    "sync", "time", "vec", "BufReader", "BufWriter", "Cow", "ErrorKind", "ExitCode", "Formatter",
    "Fuse", "FusedIterator", "Ordering", "Peekable", "Range", "RangeInclusive", "Reverse",
];

impl Condition {
    /// Also asks that one of `nodes` is live, unless there are none to go by.
    fn and_any_of(mut self, nodes: Vec<Id>) -> Self {
        self.groups.extend(Some(nodes).filter(|nodes| !nodes.is_empty()));
        self
    }

    pub fn holds(&self, live: &[bool]) -> bool {
        self.groups.iter().all(|group| group.iter().any(|&id| live[id]))
    }
}

/// The node `id` is needed as soon as any of these holds.
pub fn conditions(id: Id, resolver: &Resolver) -> Vec<Condition> {
    let tree = resolver.tree;
    let (node, module) = (&tree.nodes[id], tree.module_of(id));
    match node.kind {
        Kind::TraitImpl => vec![subjects(&header(&node.tokens), module, resolver)],
        Kind::Required => vec![any_of(owners(node.parent, resolver))],
        Kind::MacroCall if !resolver.expansions[&id].is_opaque => {
            let Expansion { arguments, impls, .. } = &resolver.expansions[&id];
            // An impl must be for some type or trait of its crate, so if its header names none,
            // the arguments do.
            let given = arguments.iter().map(slice::from_ref);
            let given = any_of(given.flat_map(|path| types(path, module, resolver)).collect());
            let conditions = impls.iter().map(|header| subjects(header, module, resolver));
            conditions.map(|it| if it.groups.is_empty() { given.clone() } else { it }).collect()
        }
        Kind::MacroCall | Kind::Effect => vec![Condition::default()],
        Kind::Value if acts_unnamed(node) => vec![Condition::default()],
        _ => Vec::new(),
    }
}

/// What the members of the trait or impl `id` belong to. Empty if that is hidden behind an alias.
pub fn owners(id: Id, resolver: &Resolver) -> Vec<Id> {
    let node = &resolver.tree.nodes[id];
    if matches!(node.kind, Kind::Trait) {
        return vec![id];
    }
    let path = header(&node.tokens).of_type.into_iter().next();
    path.map_or(Vec::new(), |path| types(&path, resolver.tree.module_of(id), resolver))
}

/// Whether `route`, which ends outside the file, may lead to a trait whose methods are called.
pub fn may_be_outside_trait(route: &Route, resolver: &Resolver) -> bool {
    let path = match route.import.map(|id| &resolver.tree.nodes[id].kind) {
        Some(Kind::Import(path))
            if path.last().is_some_and(|it| it.starts_with(char::is_uppercase)) =>
        {
            path
        }
        Some(Kind::Glob(path)) => path,
        _ => return false,
    };
    let is_standard = path.iter().take(2).any(|it| it == "std");
    !(is_standard && path.iter().any(|it| NO_TRAITS.contains(&it.as_str())))
}

/// An impl is needed once its trait and its type are live. On each side only the first name that
/// the file defines counts: `Ours` in `Vec<Ours>`, and also in `Ours<Marker>`, since live code may
/// never name `Marker` and leave the compiler to infer it from this very impl.
fn subjects(header: &Header, module: Id, resolver: &Resolver) -> Condition {
    let first_of_ours = |paths: &[Segments]| {
        paths.iter().map(|path| types(path, module, resolver)).find(|types| !types.is_empty())
    };
    let sides = [first_of_ours(&header.of_trait), first_of_ours(&header.of_type)];
    sides.into_iter().flatten().fold(Condition::default(), Condition::and_any_of)
}

fn any_of(nodes: Vec<Id>) -> Condition {
    Condition::default().and_any_of(nodes)
}

/// The types and traits of the file that `path` may name.
fn types(path: &[String], module: Id, resolver: &Resolver) -> Vec<Id> {
    let kind = |id: Id| &resolver.tree.nodes[id].kind;
    let is_direct =
        |route: &Route| !route.steps.first().is_some_and(|&id| matches!(kind(id), Kind::Glob(_)));
    let mut routes = resolver.resolve(module, path);
    // A name that is declared or imported by itself hides the same name from a glob.
    if routes.iter().any(is_direct) {
        routes.retain(is_direct);
    }
    let targets = routes.iter().filter(|it| it.members.is_empty()).filter_map(|it| it.target);
    targets
        .filter(|&id| matches!(kind(id), Kind::Type { .. } | Kind::Trait | Kind::MacroCall))
        .collect()
}

/// Whether a function, static or `const _` matters with nothing naming it.
fn acts_unnamed(node: &Node) -> bool {
    let attributes = node.tokens.iter().filter(|token| token.text == "[");
    let is_linked =
        attributes.flat_map(|it| it.inner.flat()).any(|it| LINKED.contains(&it.text.as_str()));
    is_linked || node.name.is_none() && node.tokens.flat().iter().any(|token| token.text == "impl")
}
