//! The two passes: by name, and then by type.

use anyhow::Result;
use cargo_metadata::Edition;
use syn::visit_mut::VisitMut;

use super::assertions::AssertionRemover;
use super::tree::{Id, Tree, ROOT};
use super::{namesakes, reach, render};
use crate::crates::Role;
use crate::part::{draft, Part};
use crate::print::compact;
use crate::rustc::Rustc;
use crate::tokens::{stream, tokens};

/// `parts` with each library pruned, and without those of which nothing is left.
pub fn by_name<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    Ok(Parsed::parse(&draft(parts), parts)?.render(parts))
}

/// Prunes again, without the functions and constants that only share a name with something that is
/// used. `parts` must be fit for `edition`.
pub fn by_type<'a>(parts: Vec<Part<'a>>, edition: Edition, rustc: &Rustc) -> Result<Vec<Part<'a>>> {
    let text = draft(&parts);
    let mut parsed = Parsed::parse(&text, &parts)?;
    let mut namesakes = namesakes::find(&parsed.tree, &text, edition, rustc)?;
    while !namesakes.is_empty() {
        parsed.tree.namesakes = namesakes.clone();
        let fewer = parsed.render(&parts);
        let checked = rustc.check(&draft(&fewer), edition)?;
        if checked.errors.is_empty() {
            return Ok(fewer);
        }
        // The solver and some trait impls stay whole, so an unused function there may need some.
        let blamed = checked.blamed_words();
        let name = |id: Id| parsed.tree.nodes[id].name.as_deref();
        namesakes.retain(|&id| !name(id).is_some_and(|name| blamed.contains(name)));
        if namesakes == parsed.tree.namesakes {
            break;
        }
    }
    Ok(parts)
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
