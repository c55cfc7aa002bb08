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
mod unit;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use cargo_metadata::Edition;

use crate::crates::{Crate, Role, SOLVER};
use crate::imports::imports;
use crate::part::Part;
use crate::tokens::{lex, RustToken, Tokens};
pub use paths::starts_path;
pub use scope::declared;
use unit::Unit;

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

/// The names that the solver uses for its own modules, types and imports.
fn declared_anywhere(tokens: &[RustToken]) -> BTreeSet<String> {
    let mut names: BTreeSet<_> = imports(tokens).into_iter().map(|it| it.name).collect();
    names.extend(tokens.runs().into_iter().flat_map(declared));
    names
}
