//! Tells whether the solver really reaches what could not be loaded.
//!
//! By name, a call `.len()` reaches every kept type's `len`, and one of those may use rayon. To
//! tell them apart the compiler needs a file that compiles. So each function that does not gets a
//! body that does, and the question is whether pruning by type leaves any of those.

use anyhow::Result;
use cargo_metadata::Edition;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::passes::{by_name, by_type, Parsed};
use super::resolve::Resolver;
use super::tree::{Id, Kind};
use crate::crates::Role;
use crate::edits::Edits;
use crate::obstacles::{Obstacles, MARKER};
use crate::part::{draft, oldest_edition, Part};
use crate::rustc::Rustc;

/// The pruned `parts`, or fewer, if the solver does not need what is missing from them. It fails
/// only for a marker: other errors are left to [`Obstacles::refuse_if_missed`].
pub fn around_obstacles<'a>(
    parts: Vec<Part<'a>>,
    obstacles: &Obstacles,
    edition: Edition,
    rustc: &Rustc,
) -> Result<Vec<Part<'a>>> {
    if obstacles.is_empty() {
        return Ok(parts);
    }
    // The parts are not migrated yet, so each must be read in an edition no newer than its own.
    let oldest = oldest_edition(&parts, edition);
    let reached = obstacles.refuse_reached(&parts);
    if reached.is_ok() && rustc.check(&draft(&parts), oldest)?.errors.is_empty() {
        return Ok(parts);
    }
    match without_missing(&parts, oldest, rustc)? {
        Some(fewer) => Ok(fewer),
        None => reached.map(|()| parts),
    }
}

/// `parts` without all that needs something missing, or `None` if the solver needs some of that.
fn without_missing<'a>(
    parts: &[Part<'a>],
    edition: Edition,
    rustc: &Rustc,
) -> Result<Option<Vec<Part<'a>>>> {
    let mut parts = without_imports(parts)?;
    // The compiler stops at unresolved names, so errors of types take another round.
    loop {
        let before = draft(&parts);
        let checked = rustc.check(&before, edition)?;
        if checked.errors.is_empty() {
            break;
        }
        parts = hollow_out(&parts, &checked.error_positions)?;
        if draft(&parts) == before {
            return Ok(None);
        }
    }
    let parts = by_type(by_name(&parts)?, edition, rustc)?;
    Ok(parts.iter().all(|part| !part.code.contains(MARKER)).then_some(parts))
}

/// Empties the missing modules, and drops the imports from them, so that errors show where their
/// items are used.
fn without_imports<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    let parsed = Parsed::parse(&draft(parts), parts)?;
    let (tree, resolver) = (&parsed.tree, Resolver::new(&parsed.tree));
    let stays = |id: Id| match &tree.nodes[id].kind {
        Kind::Import(path) | Kind::Glob(path) => {
            !resolver.resolve(tree.module_of(id), path).iter().any(|it| it.meets_missing(tree))
        }
        _ => !tree.is_missing(tree.nodes[id].parent),
    };
    Ok(parsed.render(tree, parts, &Vec::from_iter((0..tree.nodes.len()).map(stays))))
}

/// Takes out of the libraries what has an error at one of `positions` in the draft.
fn hollow_out<'a>(parts: &[Part<'a>], positions: &[usize]) -> Result<Vec<Part<'a>>> {
    let mut hollow = parts.to_vec();
    for (index, part) in parts.iter().enumerate().filter(|(_, it)| it.origin.role == Role::Library)
    {
        // A draft ends with the code of its last part, and the brace that closes that module.
        let start = draft(&parts[..=index]).len() - "}".len() - part.code.len();
        let positions = positions.iter().filter_map(|at| at.checked_sub(start)).collect();
        let mut hollower = Hollower { positions, edits: Edits::new(&part.code) };
        hollower.visit_file(&syn::parse_str(&part.code)?);
        hollow[index].code = hollower.edits.apply();
    }
    Ok(hollow)
}

struct Hollower<'a> {
    /// Where the errors lie in the code.
    positions: Vec<usize>,
    edits: Edits<'a>,
}

impl Hollower<'_> {
    fn has_error(&self, node: &impl Spanned) -> bool {
        let bytes = node.span().byte_range();
        self.positions.iter().any(|at| bytes.contains(at))
    }
}

impl Visit<'_> for Hollower<'_> {
    /// An outermost block is a function's body, or a constant's value.
    fn visit_block(&mut self, block: &syn::Block) {
        if self.has_error(block) {
            self.edits
                .replace(block.span().byte_range(), format!("{{ let {MARKER} = (); loop {{}} }}"));
        }
    }

    /// Nothing that compiles can use an impl of a trait that is missing.
    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        match &item.trait_ {
            Some((_, path, _)) if self.has_error(path) => {
                self.edits.remove(item.span().byte_range())
            }
            _ => visit::visit_item_impl(self, item),
        }
    }
}
