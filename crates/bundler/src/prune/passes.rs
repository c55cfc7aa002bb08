//! The two passes: by name, and then by type.

use std::collections::HashSet;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::{iproduct, Itertools};

use super::flatten::flatten;
use super::header::header;
use super::markers::is_function;
use super::resolve::Resolver;
use super::survey::{survey, Survey};
use super::tree::{Id, ItemNode, Kind, Tree, ROOT};
use super::{reach, render};
use crate::crates::Role;
use crate::mir;
use crate::part::{draft, Part};
use crate::print::compact;
use crate::rustc::Rustc;
use crate::tokens::{stream, Tokens};

/// `parts` with each library pruned, and without those of which nothing is left.
pub fn by_name<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    let parsed = Parsed::parse(&draft(parts), parts)?;
    Ok(parsed.render(&parsed.tree, parts, &parsed.live()))
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Flat,
    Nested,
}

/// Prunes again, without what the compiler finds unused, and merges the modules of the libraries.
/// It tries the smallest file first, and takes the first that compiles and means the same. `parts`
/// must be fit for `edition`.
pub fn by_type<'a>(parts: Vec<Part<'a>>, edition: Edition, rustc: &Rustc) -> Result<Vec<Part<'a>>> {
    if parts.iter().all(|part| part.origin.role != Role::Library) {
        return Ok(parts);
    }
    let text = draft(&parts);
    let mut parsed = Parsed::parse(&text, &parts)?;
    let (tree, all) = (&parsed.tree, 0..parsed.tree.nodes.len());
    // The compiler sees this target alone, so whatever code under a `cfg` may use has to stay.
    let may_be_used = reach::reach(tree, depend_on_cfg(tree).into_iter());
    let prunable = all.filter(|id| !may_be_used[*id] && !parsed.roots.contains(id)).collect_vec();
    let Some(survey) = survey(tree, &prunable, &text, edition, rustc)? else {
        return Ok(parts);
    };
    let Survey { dead, idle, mir, .. } = &survey;
    let can_merge = parts.iter().any(is_mergeable);
    let layouts =
        [Layout::Flat, Layout::Nested].into_iter().filter(|&it| can_merge || it == Layout::Nested);
    for (unused, layout) in iproduct!([dead | idle, dead.clone()].into_iter().dedup(), layouts) {
        parsed.tree.unused = unused;
        loop {
            let live = parsed.live();
            let needed = survey.needed(&parsed.tree, &live);
            if !needed.is_empty() {
                parsed.tree.unused.retain(|id| !needed.contains(id));
                continue;
            }
            let fewer = match layout {
                Layout::Flat => parsed.render(&parsed.flat(&parts, &live)?, &parts, &live),
                Layout::Nested => parsed.render(&parsed.tree, &parts, &live),
            };
            let checked = rustc.lower(&draft(&fewer), edition)?;
            if checked.errors.is_empty() {
                let lost_only_dead = layout == Layout::Nested && parsed.tree.unused.is_subset(dead);
                if lost_only_dead || mir::is_part_of(&checked.mir, mir, &parsed.names(&live)) {
                    return Ok(fewer);
                }
                break;
            }
            // Code that stays but never runs, as an unused function of the solver, may need some.
            let blamed = checked.blamed_words();
            let Tree { nodes, unused } = &mut parsed.tree;
            let blame = |id: &Id| blame(&nodes[*id], &blamed);
            let Some(worst @ 1..) = unused.iter().map(blame).max() else { break };
            unused.retain(|id| blame(id) < worst);
        }
    }
    Ok(parts)
}

/// The nodes that may do something else under another `cfg`: those with a `cfg`, and those that name
/// a macro, a constant, a type or an import that may. A function's body keeps its `cfg` to itself.
fn depend_on_cfg(tree: &Tree) -> Vec<Id> {
    let passes_it_on = |&&id: &&Id| {
        let tokens = &tree.nodes[id].tokens;
        let header = tokens[..tokens.len().saturating_sub(1)].flat();
        let is_const = tokens.seek(0, &["const"]) < tokens.seek(0, &["fn"]);
        !is_function(tree, id) || header.iter().any(|it| it.text == "cfg") || is_const
    };
    let (mut found, mut rest): (Vec<_>, Vec<_>) =
        (0..tree.nodes.len()).partition(|&id| tree.is_gated(id));
    let mut done = 0;
    while done < found.len() {
        let sources = found[done..].iter().filter(passes_it_on);
        let names: HashSet<_> = sources.filter_map(|&id| tree.nodes[id].name.as_deref()).collect();
        let names_one =
            |id: &mut Id| tree.nodes[*id].tokens.flat().iter().any(|it| names.contains(&*it.text));
        done = found.len();
        found.extend(rest.extract_if(.., names_one));
    }
    found
}

/// A published library keeps the modules that its authors gave it.
fn is_mergeable(part: &Part) -> bool {
    part.origin.role == Role::Library && !part.origin.is_published() && part.code.contains("mod ")
}

/// All the parts as one tree.
pub struct Parsed {
    pub tree: Tree,
    /// The solver's own code.
    roots: Vec<Id>,
    /// The module of each part.
    modules: Vec<Id>,
}

impl Parsed {
    pub fn parse(source: &str, parts: &[Part]) -> Result<Self> {
        let mut items = syn::parse2::<syn::File>(stream(source)?)?.items;
        // The draft ends with a module for each part but the solver.
        let libraries = items.split_off(items.len() - (parts.len() - 1));
        let mut tree = Tree::new(items);
        let (mut roots, mut modules) = (Vec::from_iter(0..tree.nodes.len()), vec![ROOT]);
        for (part, module) in parts[1..].iter().zip(libraries) {
            let id = tree.nodes.len();
            tree.add(ROOT, module);
            modules.push(id);
            if part.origin.role == Role::OwnLibrary {
                roots.extend(id..tree.nodes.len());
            }
        }
        Ok(Self { tree, roots, modules })
    }

    /// For each node, whether the solver reaches it.
    fn live(&self) -> Vec<bool> {
        reach::reach(&self.tree, self.roots.iter().copied())
    }

    /// The names of the `live` items in the libraries' modules.
    fn names(&self, live: &[bool]) -> HashSet<&str> {
        let nodes = self.tree.nodes.iter().enumerate();
        let kept =
            nodes.filter(|(id, _)| live[*id] && !self.roots.contains(id)).map(|(_, node)| node);
        let items =
            kept.filter(|it| matches!(it.kind, Kind::Type { .. } | Kind::Trait | Kind::Value));
        items.filter_map(|node| node.name.as_deref()).collect()
    }

    /// The tree with the `live` modules of each library merged.
    fn flat(&self, parts: &[Part], live: &[bool]) -> Result<Tree> {
        let (resolver, mut flat) = (Resolver::new(&self.tree), self.tree.clone());
        for index in parts.iter().positions(is_mergeable) {
            flatten(&resolver, live, self.modules[index], &mut flat)?;
        }
        Ok(flat)
    }

    /// `parts`, with what is `live` of each in `tree`.
    pub fn render<'a>(&self, tree: &Tree, parts: &[Part<'a>], live: &[bool]) -> Vec<Part<'a>> {
        let kept = parts.iter().cloned().zip(&self.modules).filter(|(_, &module)| live[module]);
        let pruned = kept.map(|(mut part, &module)| {
            if part.origin.role == Role::Library {
                let code = render::library(tree, module, live);
                // The formatter leaves some macros alone, so those must stay readable.
                part.code = compact::print(code, &|_| true);
            }
            part
        });
        pruned.collect()
    }
}

/// How many of the names of `node` are among the `blamed` words. An impl has its trait's and its type's.
fn blame(node: &ItemNode, blamed: &HashSet<&str>) -> usize {
    let names = match node.kind {
        Kind::TraitImpl => header(&node.tokens).names(),
        // Its impls may be of any name.
        Kind::MacroCall => return 1,
        _ => [node.name.clone(), None],
    };
    names.iter().flatten().filter(|name| blamed.contains(name.as_str())).count()
}
