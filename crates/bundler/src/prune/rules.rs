//! When something is needed although no path leads to it.

use std::slice;

use itertools::Itertools;

use super::expansion::Expansion;
use super::header::{header, Header};
use super::mentions::Segments;
use super::resolve::{NameRoute, Resolver};
use super::tree::{Id, ItemNode, Kind};
use crate::tokens::{RustToken, Tokens};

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

/// The types and traits that need no import, of those that an impl may be for.
#[rustfmt::skip]
const PRELUDE: &[&str] = &[
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "str", "u8", "u16",
    "u32", "u64", "u128", "usize", "AsMut", "AsRef", "Box", "Clone", "Copy", "Default",
    "DoubleEndedIterator", "Drop", "Eq", "ExactSizeIterator", "Extend", "From", "FromIterator",
    "Into", "IntoIterator", "Iterator", "Option", "Ord", "PartialEq", "PartialOrd", "Result", "Send",
    "String", "Sync", "ToOwned", "ToString", "TryFrom", "TryInto", "Unpin", "Vec",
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
    let mut conditions = match node.kind {
        Kind::Value | Kind::MacroCall | Kind::Effect if is_linked(node) => {
            return vec![Condition::default()]
        }
        Kind::TraitImpl | Kind::MacroCall if tree.unused.contains(&id) => return Vec::new(),
        Kind::TraitImpl => Vec::from_iter(subjects(&header(&node.tokens), module, resolver)),
        Kind::Implementing => {
            vec![any_of(vec![node.parent]).and_any_of(declarations(id, resolver))]
        }
        Kind::Required => vec![any_of(owners(node.parent, resolver))],
        Kind::MacroCall => macro_call(&resolver.expansions[&id], module, resolver),
        Kind::Effect => vec![any_of(vec![module])],
        Kind::Value if hides_an_impl(node) => vec![Condition::default()],
        _ => Vec::new(),
    };
    let inner = impls_in_blocks(&node.tokens);
    conditions.extend(inner.iter().filter_map(|header| subjects(header, module, resolver)));
    // An impl concerns a type or trait of its own crate, so nothing of an unused crate is needed.
    conditions.into_iter().map(|it| it.and_any_of(vec![tree.outermost(id)])).collect()
}

/// The conditions of a macro call in `module`, which stands for `expansion`.
fn macro_call(expansion: &Expansion, module: Id, resolver: &Resolver) -> Vec<Condition> {
    if expansion.hides_impls {
        return vec![Condition::default()];
    }
    // If the header of an impl names no type or trait of its crate, the arguments do.
    let arguments = expansion.arguments.iter().map(slice::from_ref);
    let given: Vec<_> = arguments.flat_map(|path| types(path, module, resolver)).collect();
    let impls = expansion.impls.iter().filter_map(|header| subjects(header, module, resolver));
    let or_given = |it: Condition| if it.groups.is_empty() { any_of(given.clone()) } else { it };
    let mut conditions: Vec<_> = impls.map(or_given).collect();
    if expansion.is_opaque {
        conditions.push(any_of([&[module], &given[..]].concat()));
    }
    conditions
}

/// What the member `id` of a trait impl implements, if the trait is in the file. Nothing can call
/// that without naming it, as the compiler does call `drop` or `next`.
fn declarations(id: Id, resolver: &Resolver) -> Vec<Id> {
    let nodes = &resolver.tree.nodes;
    let traits = traits(nodes[id].parent, resolver);
    let members = traits.into_iter().flat_map(|it| nodes[it].children.iter().copied());
    members.filter(|&it| nodes[it].name.is_some() && nodes[it].name == nodes[id].name).collect()
}

/// The traits of the file that the impl `id` may be of.
pub fn traits(id: Id, resolver: &Resolver) -> Vec<Id> {
    let path = header(&resolver.tree.nodes[id].tokens).of_trait.into_iter().next();
    path.map_or(Vec::new(), |path| types(&path, resolver.tree.module_of(id), resolver))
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
pub fn may_be_outside_trait(route: &NameRoute, resolver: &Resolver) -> bool {
    let path = match route.import.map(|id| &resolver.tree.nodes[id].kind) {
        Some(Kind::Import(path) | Kind::Glob(path)) => path,
        _ => return false,
    };
    let is_standard = path.iter().take(2).any(|it| it == "std");
    let is_glob =
        route.import.is_some_and(|id| matches!(resolver.tree.nodes[id].kind, Kind::Glob(_)));
    // In std, each trait's name has a capital.
    let may_be_trait = is_glob || path.last().is_some_and(|it| it.starts_with(char::is_uppercase));
    !is_standard || may_be_trait && !path.iter().any(|it| NO_TRAITS.contains(&it.as_str()))
}

/// An impl is needed once its trait and its type are live. On each side only the first name that
/// the file defines counts: `Ours` in `Vec<Ours>`, and also in `Ours<Marker>`, since live code may
/// never name `Marker` and leave the compiler to infer it from this very impl. An impl that names
/// something missing is never needed, since code that used it would reach that too.
fn subjects(header: &Header, module: Id, resolver: &Resolver) -> Option<Condition> {
    let paths = header.of_trait.iter().chain(&header.of_type);
    if paths
        .flat_map(|path| resolver.resolve(module, path))
        .any(|it| it.meets_missing(resolver.tree))
    {
        return None;
    }
    let first_of_ours = |paths: &[Segments]| {
        paths.iter().map(|path| types(path, module, resolver)).find(|types| !types.is_empty())
    };
    let sides = [first_of_ours(&header.of_trait), first_of_ours(&header.of_type)];
    Some(sides.into_iter().flatten().fold(Condition::default(), Condition::and_any_of))
}

fn any_of(nodes: Vec<Id>) -> Condition {
    Condition::default().and_any_of(nodes)
}

/// The types and traits of the file that `path` may name.
fn types(path: &[String], module: Id, resolver: &Resolver) -> Vec<Id> {
    let kind = |id: Id| &resolver.tree.nodes[id].kind;
    let is_direct = |route: &NameRoute| {
        !route.steps.first().is_some_and(|&id| matches!(kind(id), Kind::Glob(_)))
    };
    let mut routes = resolver.resolve(module, path);
    // A name that is declared or imported by itself hides the same name from a glob.
    if routes.iter().any(is_direct) {
        routes.retain(is_direct);
    }
    // A macro call may define any word that it is given, or only use it.
    let may_be_outside =
        routes.iter().any(|it| it.target.is_none()) || PRELUDE.contains(&&*path[0]);
    let targets = routes.iter().filter(|it| it.members.is_empty()).filter_map(|it| it.target);
    let is_type = |&id: &Id| match kind(id) {
        Kind::MacroCall => !may_be_outside,
        kind => matches!(kind, Kind::Type { .. } | Kind::Trait),
    };
    targets.filter(is_type).collect()
}

/// Whether it has an attribute that makes it matter with nothing naming it.
fn is_linked(node: &ItemNode) -> bool {
    let attributes = node.tokens.flat().into_iter().tuple_windows();
    let attributes = attributes.filter(|(mark, group)| mark.text == "#" && group.text == "[");
    attributes.flat_map(|(_, group)| group.inner.flat()).any(|it| LINKED.contains(&&*it.text))
}

/// The impls in the blocks of `item`, which hold even if it is a function that nothing calls.
/// Those that name a type or trait of its own are left out, since no other code can use them.
fn impls_in_blocks(item: &[RustToken]) -> Vec<Header> {
    let blocks = blocks(item);
    let mut headers = Vec::new();
    for block in &blocks {
        // Anywhere else, `impl` starts a type.
        let starts_item = |at| ["", ";", "{", "[", "unsafe"].contains(&block.before(at, 1));
        let starts = (0..block.len()).filter(|&at| block.text(at) == "impl" && starts_item(at));
        headers.extend(starts.map(|at| header(&block[at..])));
    }
    let is_local = |path: &Segments| {
        blocks.iter().flat_map(|block| block.iter().tuple_windows()).any(|(keyword, name)| {
            ["struct", "enum", "union", "trait"].contains(&&*keyword.text) && name.text == path[0]
        })
    };
    headers.retain(|header| !header.of_trait.iter().chain(&header.of_type).any(is_local));
    headers
}

/// What each pair of braces in `tokens` holds, at any depth outside macros.
fn blocks(tokens: &[RustToken]) -> Vec<&[RustToken]> {
    let mut found = Vec::new();
    for (_, token) in tokens.iter().enumerate().filter(|&(at, _)| !tokens.is_macro_body(at)) {
        found.extend((token.text == "{").then_some(&token.inner[..]));
        found.extend(blocks(&token.inner));
    }
    found
}

/// Whether it is a `const _` with an impl inside.
fn hides_an_impl(node: &ItemNode) -> bool {
    node.name.is_none() && node.tokens.flat().iter().any(|token| token.text == "impl")
}
