//! Leaves out what the solver cannot reach.
//!
//! It goes by names, never by what still compiles: a program without a `Drop` impl or an overriding
//! method compiles, and does something else. So a trait impl stays, whole, as long as its trait and
//! type do, and a method stays if its type does and any live code may call it.

mod mentions;
mod outline;
mod reach;
mod render;
mod resolve;
mod rules;
mod tree;

use anyhow::Result;
use syn::visit_mut::VisitMut;

use super::compact;
use super::crates::Role;
use super::link::Part;
use tree::{Tree, ROOT};

/// `parts` with each library pruned and compacted, and without those of which nothing is left.
pub fn prune(mut parts: Vec<Part>) -> Result<Vec<Part>> {
    let mut tree = Tree::new(syn::parse_file(&parts[0].code)?.items);
    let mut roots = Vec::from_iter(0..tree.nodes.len());
    let mut modules = vec![ROOT];
    for part in &parts[1..] {
        let mut module = syn::parse_str(&format!("mod {} {{\n{}}}", part.module, part.code))?;
        compact::Trim.visit_item_mut(&mut module);
        let id = tree.nodes.len();
        tree.add(ROOT, module);
        modules.push(id);
        if part.origin.role == Role::OwnLibrary {
            roots.extend(id..tree.nodes.len());
        }
    }
    let live = reach::reach(&tree, roots.into_iter());
    for (part, &module) in parts.iter_mut().zip(&modules) {
        if part.origin.role == Role::Library {
            part.code = compact::print(render::contents(&tree, module, &live));
        }
    }
    Ok(parts.into_iter().zip(modules).filter(|(_, id)| live[*id]).map(|(part, _)| part).collect())
}
