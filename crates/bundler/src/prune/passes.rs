//! The two passes: by name, and then by type.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use cargo_metadata::Edition;
use syn::visit_mut::VisitMut;

use super::assertions::AssertionRemover;
use super::header::{header, Header};
use super::tree::{Id, ItemNode, Kind, Tree, ROOT};
use super::{idle_impls, namesakes, reach, render};
use crate::crates::Role;
use crate::part::{draft, Part};
use crate::print::compact;
use crate::rustc::Rustc;
use crate::tokens::{stream, tokens};

/// `parts` with each library pruned, and without those of which nothing is left.
pub fn by_name<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    Ok(Parsed::parse(&draft(parts), parts)?.render(parts))
}

/// Prunes again, without what the compiler finds unused. `parts` must be fit for `edition`.
pub fn by_type<'a>(parts: Vec<Part<'a>>, edition: Edition, rustc: &Rustc) -> Result<Vec<Part<'a>>> {
    let parts = without(namesakes::find, &parts, edition, rustc)?.unwrap_or(parts);
    let Some(fewer) = without(idle_impls::find, &parts, edition, rustc)? else { return Ok(parts) };
    if !idle_impls::generate_alike([&draft(&parts), &draft(&fewer)], edition, rustc)? {
        return Ok(parts);
    }
    // What only those impls called is dead now.
    Ok(without(namesakes::find, &fewer, edition, rustc)?.unwrap_or(fewer))
}

/// Asks the compiler for unused nodes of a tree, which was parsed from the text.
type Finder = fn(&Tree, &str, Edition, &Rustc) -> Result<BTreeSet<Id>>;

/// `parts` without as much of what `find` gives as they compile without, if that is anything.
fn without<'a>(
    find: Finder,
    parts: &[Part<'a>],
    edition: Edition,
    rustc: &Rustc,
) -> Result<Option<Vec<Part<'a>>>> {
    let text = draft(parts);
    let mut parsed = Parsed::parse(&text, parts)?;
    let mut unused = find(&parsed.tree, &text, edition, rustc)?;
    // The compiler sees this target alone, so whatever code under a `cfg` may use has to stay.
    let gated = (0..parsed.tree.nodes.len()).filter(|&id| parsed.tree.is_gated(id));
    let may_be_used = reach::reach(&parsed.tree, gated);
    unused.retain(|id| !may_be_used[*id] && !parsed.roots.contains(id));
    while !unused.is_empty() {
        parsed.tree.unused = unused.clone();
        let fewer = parsed.render(parts);
        let checked = rustc.check(&draft(&fewer), edition)?;
        if checked.errors.is_empty() {
            return Ok(Some(fewer));
        }
        // Code that stays but never runs, as an unused function of the solver, may need some.
        let blamed = checked.blamed_words();
        let blame = |id: Id| blame(&parsed.tree.nodes[id], &blamed);
        let worst = unused.iter().map(|&id| blame(id)).max();
        unused.retain(|&id| Some(blame(id)) < worst);
    }
    Ok(None)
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
        let stream = stream(source)?;
        let mut assertions = AssertionRemover::new(&tokens(stream.clone()));
        let mut items = syn::parse2::<syn::File>(stream)?.items;
        // The draft ends with a module for each part but the solver.
        let libraries = items.split_off(items.len() - (parts.len() - 1));
        let mut tree = Tree::new(items);
        let (mut roots, mut modules) = (Vec::from_iter(0..tree.nodes.len()), vec![ROOT]);
        for (part, mut module) in parts[1..].iter().zip(libraries) {
            assertions.visit_item_mut(&mut module);
            let id = tree.nodes.len();
            tree.add(ROOT, module);
            modules.push(id);
            if part.origin.role == Role::OwnLibrary {
                roots.extend(id..tree.nodes.len());
            }
        }
        Ok(Self { tree, roots, modules })
    }

    /// `parts`, with what the solver reaches of each.
    fn render<'a>(&self, parts: &[Part<'a>]) -> Vec<Part<'a>> {
        self.render_only(parts, &reach::reach(&self.tree, self.roots.iter().copied()))
    }

    pub fn render_only<'a>(&self, parts: &[Part<'a>], live: &[bool]) -> Vec<Part<'a>> {
        let kept = parts.iter().cloned().zip(&self.modules).filter(|(_, &module)| live[module]);
        let pruned = kept.map(|(mut part, &module)| {
            if part.origin.role == Role::Library {
                let code = render::library(&self.tree, module, live);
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
    let names = if matches!(node.kind, Kind::TraitImpl) {
        let Header { of_trait, of_type } = header(&node.tokens);
        [of_trait, of_type].iter().filter_map(|side| side.first()?.last().cloned()).collect()
    } else {
        Vec::from_iter(node.name.clone())
    };
    names.iter().filter(|name| blamed.contains(name.as_str())).count()
}
