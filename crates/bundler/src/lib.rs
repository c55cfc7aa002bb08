//! Joins a cargo package and its libraries into one source file, which rustc alone can compile.
//!
//! [`bundle`] takes it through these modules, in this order:
//!
//! ```text
//! crates   what cargo knows: crates, features and dependencies
//! load     each crate as one text, with its modules in place and its `cfg`s decided
//! link     each crate as a module, with paths that still hold
//! prune    the libraries without what the solver cannot reach
//! edition  all of it in the one edition of the file, where it is pruned once more
//! layout   the file
//! ```
//!
//! The binary that is bundled is called the solver. It stays as it was written.

mod compact;
mod crates;
mod edition;
mod edits;
mod imports;
mod inputs;
mod layout;
mod link;
mod load;
mod obstacles;
mod provided;
mod prune;
mod rustc;
mod tokens;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Package, Target};
use itertools::Itertools;

use crate::crates::{Crate, Role};
pub use crate::edition::EDITIONS;
pub use crate::inputs::Inputs;
pub use crate::layout::holds_a_library;
use crate::load::Loaded;
use crate::rustc::Rustc;
pub use crate::rustc::{Compiler, Executable};

/// What a bundle is made for.
#[derive(Clone, Debug)]
pub struct Options {
    /// The edition of the file.
    pub edition: Edition,
    /// The compiler that is asked about the code, and that builds the file.
    pub compiler: Compiler,
    /// The packages that the file's compiler will have at hand, which are left out of it.
    pub provided: BTreeMap<String, Version>,
}

/// One source file.
#[derive(Debug)]
pub struct Bundle {
    /// Its text.
    pub source: String,
    /// What takes the room in it: a line for each crate.
    pub sizes: String,
    /// What it was made from.
    pub inputs: Inputs,
    edition: Edition,
    rustc: Rustc,
}

/// Bundles the `binary` of `package`. Working files go into the folder `scratch`, which must last
/// as long as the bundle is compiled.
///
/// # Errors
/// If the solver needs code that cannot be bundled. The error names the cause and its place.
pub fn bundle(
    package: &Package,
    binary: &Target,
    options: &Options,
    scratch: &Path,
) -> Result<Bundle> {
    let edition = options.edition;
    let mut inputs = Inputs::default();
    let mut crates = crates::find(package, binary, options, &mut inputs)?;
    let Loaded { texts, obstacles, .. } = load(&mut crates, &inputs)?;
    let provided = texts.keys().map(|&index| &crates[index]).filter(|it| it.role == Role::Provided);
    let externs = provided::build(package, &provided.collect_vec())?;
    let rustc = Rustc::new(&options.compiler, externs, scratch)?;

    let mut parts = link::link(&crates, &texts, edition)?;
    edition::backport(&mut parts, edition)?;
    let mut parts = prune::by_name(&parts)?;
    obstacles.refuse_reached(&parts)?;
    edition::migrate(&mut parts, edition, &rustc)?;
    let parts = prune::by_type(parts, edition, &rustc)?;

    let (source, sizes) = (layout::join(&parts, &inputs)?, layout::sizes(&parts)?);
    obstacles.refuse_missed(&source, edition, &rustc)?;
    Ok(Bundle { source, sizes, inputs, edition, rustc })
}

/// The solver's own library stays as written, unless pruning must rid it of a crate.
fn load(crates: &mut [Crate], inputs: &Inputs) -> Result<Loaded> {
    let loaded = load::load(crates, inputs)?;
    match crates.iter_mut().find(|it| it.role == Role::OwnLibrary) {
        Some(own) if loaded.lacks_a_crate() => own.role = Role::Library,
        _ => return Ok(loaded),
    }
    load::load(crates, inputs)
}

impl Bundle {
    /// Compiles the file with `rustc -O`, in the scratch folder that it was made in.
    ///
    /// # Errors
    /// If it does not compile. The error holds the compiler's messages.
    pub fn compile(&self) -> Result<Executable> {
        self.rustc.build(&self.source, self.edition, self.inputs.clone())
    }
}
