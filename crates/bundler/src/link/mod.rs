//! Makes each crate a module of one file, so that every name still means what it did.
//!
//! ```text
//! in the solver    gridcore::Grid   stays at the top level, else crate::gridcore::Grid
//! in gridcore      crate::Grid      super::Grid, or crate::gridcore::Grid further down
//! in any library   alloc::vec::Vec  std::vec::Vec
//! ```

mod externs;
mod macros;
mod paths;
mod scope;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use cargo_metadata::Edition;

use crate::crates::{Crate, Role, SOLVER};
use crate::imports::imports;
use crate::tokens::{lex, RustToken, Tokens};
pub use scope::declared;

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

/// A crate as the others see it.
struct Unit<'a> {
    origin: &'a Crate,
    module: String,
    text: &'a str,
    tokens: Vec<RustToken>,
    /// The names of its exported macros.
    macros: BTreeSet<String>,
}

/// The parts of a file in `edition`, from the `texts` of `crates`. The solver is first.
pub fn link<'a>(
    crates: &'a [Crate],
    texts: &'a BTreeMap<usize, String>,
    edition: Edition,
) -> Result<Vec<Part<'a>>> {
    let mut taken = declared_anywhere(&lex(&texts[&SOLVER])?);
    let mut units = BTreeMap::new();
    for (&index, text) in texts {
        let (origin, tokens) = (&crates[index], lex(text)?);
        let mut module = origin.name();
        while matches!(origin.role, Role::Library | Role::OwnLibrary)
            && !taken.insert(module.clone())
        {
            module.push('_');
        }
        units.insert(
            index,
            Unit { origin, module, text, macros: macros::exported(&tokens), tokens },
        );
    }
    // The file is also compiled in the edition of each older crate, to carry that crate forward.
    let oldest = units.values().map(|unit| unit.origin.edition()).fold(edition, Edition::min);

    let inlined = units.values().filter(|unit| unit.origin.role != Role::Provided);
    let parts = inlined.map(|unit| {
        let mut code = paths::rewrite(unit, &units, oldest);
        if unit.origin.role != Role::Solver && !unit.macros.is_empty() {
            code = macros::hoist(&code, &unit.module, oldest)?;
        }
        let needs = unit.origin.dependencies.values().filter_map(|index| units.get(index));
        let needs = needs.map(|unit| unit.module.clone()).collect();
        Ok(Part { origin: unit.origin, module: unit.module.clone(), needs, code })
    });
    parts.collect()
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

/// `parts`, with the code of each pruned library as `rewrite` gives it.
pub fn rewrite_libraries<'a>(
    parts: &[Part<'a>],
    rewrite: impl Fn(&str) -> Result<String>,
) -> Result<Vec<Part<'a>>> {
    let mut parts = parts.to_vec();
    for part in parts.iter_mut().filter(|part| part.origin.role == Role::Library) {
        part.code = rewrite(&part.code)?;
    }
    Ok(parts)
}

impl Unit<'_> {
    /// The path of the crate's root in the bundle.
    fn path(&self) -> String {
        match self.origin.role {
            Role::Solver => "crate".into(),
            Role::Provided => format!("::{}", self.module),
            Role::Library | Role::OwnLibrary => format!("crate::{}", self.module),
        }
    }
}

/// The names that the solver uses for its own modules, types and imports.
fn declared_anywhere(tokens: &[RustToken]) -> BTreeSet<String> {
    let mut names: BTreeSet<_> = imports(tokens).into_iter().map(|it| it.name).collect();
    names.extend(tokens.runs().into_iter().flat_map(declared));
    names
}
