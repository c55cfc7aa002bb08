//! Reads each crate that the solver uses into one text that needs neither files nor cargo.
//!
//! Modules and included files are written in place, `env!` becomes its value, and what a release
//! build leaves out is cut. The rest stays as written.

mod attributes;
mod builtins;
mod cfg;
mod file;
mod modules;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{bail, Context, Result};

use crate::crates::{Crate, Role, SOLVER};
use modules::ModuleFile;

/// The text of the solver and of each crate that it reaches, by the crate's index. A crate that
/// the judge provides has an empty one.
pub fn load(crates: &[Crate]) -> Result<BTreeMap<usize, String>> {
    let mut texts = BTreeMap::new();
    load_from(SOLVER, crates, &mut texts)?;
    Ok(texts)
}

fn load_from(index: usize, crates: &[Crate], texts: &mut BTreeMap<usize, String>) -> Result<()> {
    let owner = &crates[index];
    if owner.role == Role::Provided {
        texts.insert(index, String::new());
        return Ok(());
    }
    if owner.target.is_proc_macro() {
        bail!("it is a procedural macro, which only runs inside the compiler");
    }
    let mut loader = file::Loader::new(owner, &crates[SOLVER]);
    texts.insert(index, loader.read(&ModuleFile::root(owner.target.src_path.clone().into()))?);
    refuse_build_script(owner)?;
    for (name, place) in loader.uses {
        let dependency = owner.dependencies[&name];
        if !texts.contains_key(&dependency) {
            load_from(dependency, crates, texts)
                .with_context(|| format!("{place}: cannot bundle the crate `{name}`"))?;
        }
    }
    Ok(())
}

/// A script that sets flags would change the program unseen. One that only writes files is
/// refused where they are included.
fn refuse_build_script(owner: &Crate) -> Result<()> {
    let Some(script) = owner.package.targets.iter().find(|target| target.is_custom_build()) else {
        return Ok(());
    };
    let is_helper =
        |it: &cargo_metadata::Dependency| it.kind == cargo_metadata::DependencyKind::Build;
    let sets_flags = |line: &str| {
        ["rustc-cfg", "rustc-env", "rustc-flags", "rustc-link"].iter().any(|it| line.contains(it))
    };
    match fs::read_to_string(&script.src_path)?.lines().position(sets_flags) {
        Some(line) => {
            bail!("{}:{}: cannot bundle a build script's flags", script.src_path, line + 1)
        }
        None if owner.package.dependencies.iter().any(is_helper) => {
            bail!(
                "{}: cannot bundle a build script whose dependencies may set flags",
                script.src_path
            )
        }
        None => Ok(()),
    }
}
