//! The parts of a bundle: the solver, and a module for each library.

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use crate::crates::Crate;
use crate::tokens::{lex, RustToken};

/// The code of one crate, on its way into the file.
#[derive(Clone)]
pub struct Part<'a> {
    pub origin: &'a Crate,
    /// The name of its module: the crate's own, unless that is taken.
    pub module: String,
    /// The modules of the parts that it may use.
    pub needs: Vec<String>,
    /// What its module holds.
    pub code: String,
}

/// The file as the compiler is asked about it: the solver, and then each library as a module. Those
/// are private, so that their code can count as dead.
pub fn draft(parts: &[Part]) -> String {
    let module = |part: &Part| format!("\nmod {} {{\n{}}}", part.module, part.code);
    parts[0].code.clone() + &parts[1..].iter().map(module).collect::<String>()
}

/// The oldest of the file's `edition` and those of its `parts`.
pub fn oldest_edition(parts: &[Part], edition: Edition) -> Edition {
    parts.iter().map(|part| part.origin.edition()).fold(edition, Edition::min)
}

/// The tokens of one part after another.
pub fn all_tokens<'a>(parts: impl IntoIterator<Item = &'a Part<'a>>) -> Result<Vec<RustToken>> {
    let each = parts.into_iter().map(|part| lex(&part.code));
    Ok(each.flatten_ok().collect::<Result<_, _>>()?)
}
