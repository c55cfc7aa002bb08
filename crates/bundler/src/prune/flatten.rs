//! Merges the modules of a library into its root, which saves their imports and their indentation.
//!
//! ```text
//! mod grid { use super::size; pub(super) fn new() { size::check() } }      fn new() { check() }
//! mod size { pub fn check() {} }                                           pub fn check() {}
//! ```
//!
//! A module stays, with all that is in it, if another crate names it, if it has an attribute or code
//! for other targets, or if one of its names is taken. The merged code sees more traits and private
//! methods than it did, so the caller must ask the compiler whether it still means the same.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenStream;

use super::mentions::{mentions, Mention};
use super::resolve::Resolver;
use super::tree::{Id, ItemNode, Kind, Tree};
use crate::edits::Edits;
use crate::link::starts_path;
use crate::print::compact;
use crate::tokens::{lex, stream, RustToken, Tokens};

/// The children and the new code of each `live` node in the library `root`, written into `flat`.
pub fn flatten(resolver: &Resolver, live: &[bool], root: Id, flat: &mut Tree) -> Result<()> {
    let tree = resolver.tree;
    let all = (0..live.len()).filter(|&id| live[id]);
    let (inside, outside): (Vec<_>, Vec<_>) = all.partition(|&id| tree.outermost(id) == root);
    // What a glob brings in could be hidden by a namesake from another module, and MIR would not tell.
    if inside.iter().any(|&id| tree.nodes[id].name.as_deref() == Some("*")) {
        return Ok(());
    }
    let modules = inside.iter().copied().filter(|&id| matches!(tree.nodes[id].kind, Kind::Module));
    let mut merger = Merger { resolver, root, merged: modules.chain([root]).collect() };
    outside
        .iter()
        .flat_map(|&id| named_modules(resolver, id))
        .for_each(|module| merger.keep(module));
    for &id in &inside {
        if tree.nodes[id].tokens.text(0) == "#" && merger.merged.contains(&id) {
            merger.keep(id);
        } else if tree.is_gated(id) && !matches!(tree.nodes[id].kind, Kind::Module) {
            merger.keep(tree.module_of(id));
        }
    }
    while let Some(module) = merger.clashing(&inside) {
        merger.keep(module);
    }

    for &id in &inside {
        flat.nodes[id].code = merger.code(id)?;
        flat.nodes[id].segments = stream_each(merger.import(id).unwrap_or_default())?;
    }
    let stays = |&id: &Id| !merger.merged.contains(&id) && merger.import(id).is_some();
    for &id in &inside {
        flat.nodes[id].children.retain(|id| live[*id] && stays(id));
    }
    let top = inside.iter().copied().filter(|&id| merger.merged.contains(&tree.nodes[id].parent));
    // An import of one word is of a macro, and must follow its definition.
    let (imports, items): (Vec<_>, Vec<_>) =
        top.filter(stays).partition(|&id| flat.nodes[id].segments.len() > 1);
    let widest_first =
        imports.into_iter().sorted_by_key(|&id| flat.nodes[id].code.to_string() != "pub use");
    let imports = widest_first.unique_by(|&id| merger.import(id));
    flat.nodes[root].children = imports.chain(items).collect();
    Ok(())
}

fn stream_each(segments: Vec<String>) -> syn::Result<Vec<TokenStream>> {
    segments.iter().map(|segment| stream(segment)).collect()
}

/// What each path in the node `id` leads to or through.
fn named_modules(resolver: &Resolver, id: Id) -> Vec<Id> {
    let node = &resolver.tree.nodes[id];
    let paths = mentions(&node.tokens).into_iter().filter_map(|mention| match mention {
        Mention::Path(path, _) => Some(path),
        _ => None,
    });
    let module = resolver.tree.module_of(id);
    let starts = paths.chain(node.kind.path().map(Vec::from));
    let routes = starts.flat_map(|path| {
        (1..=path.len()).flat_map(move |end| resolver.resolve(module, &path[..end]))
    });
    routes.filter_map(|route| route.target).collect()
}

struct Merger<'a> {
    resolver: &'a Resolver<'a>,
    root: Id,
    /// The root, and the modules that become part of it.
    merged: BTreeSet<Id>,
}

impl Merger<'_> {
    fn keep(&mut self, module: Id) {
        let tree = self.resolver.tree;
        if module != self.root {
            self.merged.retain(|&id| id != module && !tree.ancestors(id).contains(&module));
        }
    }

    /// The smaller of two modules that would give one name two meanings in the root.
    fn clashing(&self, inside: &[Id]) -> Option<Id> {
        let tree = self.resolver.tree;
        let size =
            |module: &Id| inside.iter().filter(|&&id| tree.ancestors(id).contains(module)).count();
        let mut meanings = HashMap::new();
        for &id in inside.iter().filter(|id| !self.merged.contains(id)) {
            let ItemNode { name: Some(name), parent, .. } = &tree.nodes[id] else { continue };
            let is_bound = self.merged.contains(parent) && name != "_";
            let Some(path) = self.import(id).filter(|_| is_bound) else { continue };
            let (other, its_path) = meanings.entry(name).or_insert((*parent, path.clone()));
            if other != parent && (path.is_empty() || path != *its_path) {
                return [*other, *parent]
                    .into_iter()
                    .filter(|&it| it != self.root)
                    .min_by_key(size);
            }
        }
        None
    }

    /// How many segments at the start of `path`, read in `module`, lead to a merged module.
    fn way_in(&self, module: Id, path: &[String]) -> Option<usize> {
        (1..=path.len()).rev().find(|&end| {
            let mut targets =
                self.resolver.resolve(module, &path[..end]).into_iter().map(|it| it.target);
            targets.any(|target| target.is_some_and(|id| self.merged.contains(&id)))
        })
    }

    /// Whether `Result` is the prelude's in `module`, and would be the library's own after the merge.
    fn loses_prelude_result(&self, module: Id) -> bool {
        let has_own = |module: Id| {
            let routes = self.resolver.resolve(module, &["Result".into()]);
            routes.iter().any(|route| !route.steps.is_empty())
        };
        self.merged.contains(&module)
            && !has_own(module)
            && self.merged.iter().any(|&it| has_own(it))
    }

    /// The path from `module` to the root.
    fn way_to_root(&self, module: Id) -> String {
        let nodes = &self.resolver.tree.nodes;
        match [module, nodes[module].parent].map(|id| self.merged.contains(&id)) {
            [true, _] => "self".into(),
            [_, true] => "super".into(),
            _ => self.full_path("crate"),
        }
    }

    fn full_path(&self, start: &str) -> String {
        let tokens = &self.resolver.tree.nodes[self.root].tokens;
        format!("{start}::{}", tokens.before(tokens.len(), 1))
    }

    /// The new segments of `id`, which has none unless it is an import. A needless import gives `None`.
    fn import(&self, id: Id) -> Option<Vec<String>> {
        let (node, module) = (&self.resolver.tree.nodes[id], self.resolver.tree.module_of(id));
        let mut segments = node.segments.iter().map(ToString::to_string).collect_vec();
        // `fmt::{self}` is the same import as `fmt`.
        segments.pop_if(|last| last == "self");
        let Some(start) = node.kind.path().and_then(|path| self.way_in(module, path)) else {
            return Some(segments);
        };
        let root = self.way_to_root(module);
        match segments.get(start..)? {
            [] => None,
            [last] if last.starts_with("self as ") => None,
            [last] if root == "self" && !last.contains(" as ") => None,
            rest => Some(root.split("::").map(String::from).chain(rest.iter().cloned()).collect()),
        }
    }

    /// The code of `id`, with paths and visibilities that hold where it will stand.
    fn code(&self, id: Id) -> Result<TokenStream> {
        let (node, module) = (&self.resolver.tree.nodes[id], self.resolver.tree.module_of(id));
        let text = compact::print(node.code.clone(), &|_| true);
        let (tokens, mut edits) = (lex(&text)?, Edits::new(&text));
        let is_macro = matches!(node.kind, Kind::MacroRules);
        let is_in_root = self.merged.contains(&module) && !is_macro;
        let runs = tokens.runs();
        let places = || runs.iter().flat_map(|&run| (0..run.len()).map(move |at| (run, at)));
        // A variable may have the name of a function that used to come with its module's.
        let may_hide = |name: &str| {
            places().any(|(run, at)| {
                run.text(at) == name && !["::", ".", "fn"].contains(&run.before(at, 1))
            })
        };
        for (run, at) in places() {
            let inner = &run[at].inner;
            if run.before(at, 1) == "pub"
                && (inner.text(0) == "in" || inner.len() == 1 && inner.text(0) == "super")
            {
                if is_in_root {
                    edits.replace(run[at - 1..=at].range(), " ");
                } else if inner.text(0) == "in" {
                    edits.replace(inner.range(), format!("in {}", self.full_path("crate")));
                }
            } else if run.text(at) == "Result"
                && run.before(at, 1) != "::"
                && self.loses_prelude_result(module)
            {
                edits.insert(run[at].span.byte_range().start, " ::std::result::");
            } else if starts_path(run, at) {
                let Some(start) = self.way_in(module, &qualifiers(&run[at..])) else { continue };
                let end = at + 2 * start;
                let way = match run.text(at) {
                    "$crate" => self.full_path("$crate") + "::",
                    _ if is_macro => self.full_path("crate") + "::",
                    _ if is_in_root && run.name(end).is_some_and(|it| !may_hide(it)) => {
                        String::new()
                    }
                    _ => self.way_to_root(module) + "::",
                };
                edits.replace(run[at..end].range(), way);
            }
        }
        Ok(stream(&edits.apply())?)
    }
}

/// The names before each `::` in the path that `tokens` start with, except one before a `::<`.
fn qualifiers(tokens: &[RustToken]) -> Vec<String> {
    let starts =
        (0..).step_by(2).take_while(|at| tokens.text(at + 1) == "::" && tokens.text(at + 2) != "<");
    starts.map_while(|at| tokens.name(at)).map(String::from).collect()
}
