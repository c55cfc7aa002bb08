//! Reads each crate that the solver uses into one text that needs neither files nor cargo.
//!
//! Modules and included files are written in place, `env!` becomes its value, and what a release
//! build leaves out is cut. The rest stays as written.

mod attributes;
mod builtins;
mod cfg;
mod expand;
mod file;
mod macros;
mod modules;
mod visit;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{bail, ensure, Result};

use self::file::Loader;
use self::macros::Macros;
use self::modules::ModuleFile;
use self::visit::Visit;
use crate::crates::{Crate, Role, SOLVER};
use crate::obstacles::Obstacles;

/// The solver, and each crate that it names, directly or through another.
#[derive(Default)]
pub struct Loaded {
    /// By the crate's index. A provided crate has an empty text, and one that cannot be bundled
    /// has only a marker.
    pub texts: BTreeMap<usize, String>,
    pub obstacles: Obstacles,
    pub files: Vec<PathBuf>,
    /// Why each crate that cannot be bundled cannot, by its index.
    failures: BTreeMap<usize, String>,
    /// The exported macros that declare modules.
    exported: Macros,
}

pub fn load(crates: &[Crate]) -> Result<Loaded> {
    let pass = |known: &Macros| -> Result<Loaded> {
        let mut pass = Pass { crates, known, loaded: Loaded::default() };
        pass.load(SOLVER, String::new())?;
        Ok(pass.loaded)
    };
    // A crate is read before those that it uses, so only a second pass knows their macros.
    let first = pass(&Macros::default())?;
    if first.exported.is_empty() {
        Ok(first)
    } else {
        pass(&first.exported)
    }
}

impl Loaded {
    /// Whether any crate was named that cannot be bundled.
    pub fn lacks_a_crate(&self) -> bool {
        !self.failures.is_empty()
    }
}

/// One reading of all the crates.
struct Pass<'a> {
    crates: &'a [Crate],
    known: &'a Macros,
    loaded: Loaded,
}

impl Pass<'_> {
    fn load(&mut self, index: usize, trail: String) -> Result<()> {
        let (owner, solver) = (&self.crates[index], &self.crates[SOLVER]);
        if owner.role == Role::Provided {
            self.loaded.texts.insert(index, String::new());
            return Ok(());
        }
        ensure!(
            !owner.target.is_proc_macro(),
            "it is a procedural macro, which only runs inside the compiler"
        );
        refuse_build_script(owner)?;
        let is_named_by_solver = solver.dependencies.values().any(|&it| it == index);
        let visit = Visit { owner, solver, trail, is_named_by_solver };
        let mut loader = Loader::new(&visit, self.known.clone(), &mut self.loaded.obstacles);
        let text = loader.read(&ModuleFile::root(owner.target.src_path.clone().into()))?;
        let Loader { uses, macros, files, .. } = loader;
        self.loaded.files.extend(files);
        macros.exported().for_each(|it| self.loaded.exported.define(it.clone()));
        self.loaded.texts.insert(index, text);

        for (name, place) in uses {
            let dependency = owner.dependencies[&name];
            let step = format!("{place}: cannot bundle the crate `{name}`: ");
            if !self.loaded.texts.contains_key(&dependency) {
                self.load_or_mark(dependency, format!("{}{step}", visit.trail));
            }
            match self.loaded.failures.get(&dependency) {
                Some(failure) if !visit.is_taken_in_part() => bail!("{step}{failure}"),
                _ => {}
            }
        }
        Ok(())
    }

    fn load_or_mark(&mut self, index: usize, trail: String) {
        if let Err(error) = self.load(index, trail.clone()) {
            let marker = self.loaded.obstacles.mark(format!("{trail}{error:#}"));
            self.loaded.texts.insert(index, marker + ";\n");
            self.loaded.failures.insert(index, format!("{error:#}"));
        }
    }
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
