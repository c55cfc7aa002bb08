//! Joins a cargo package and its libraries into one source file, which rustc alone can compile.
//!
//! [`bundle`] takes it through these modules, in this order:
//!
//! ```text
//! crates      what cargo knows: crates, features and dependencies
//! load        each crate as one text, with its modules in place and its `cfg`s decided
//! link        each crate as a module, with paths that still hold
//! edition     newer code with what an older file needs
//! prune       the libraries without what the solver cannot reach, going by names
//! provided    the judge's own crates, built so that the compiler can be asked from here on
//! obstacles   a refusal, if the solver reaches something that could not be loaded
//! edition     older code carried forward into the edition of the file
//! prune       once more, going by types
//! shorten     the names in the libraries, if bytes run short
//! print       the libraries, formatted or compacted
//! abbreviate  what the libraries repeat, if bytes still run short
//! layout      the file
//! ```
//!
//! The binary that is bundled is called the solver. It keeps its layout and comments, and changes
//! only where a path or the file's edition needs that.

#![warn(missing_docs)]

mod abbreviate;
mod compiler;
mod crates;
mod edition;
mod edits;
mod imports;
mod inputs;
mod late_calls;
mod layout;
mod link;
mod load;
mod obstacles;
mod print;
mod provided;
mod prune;
mod release;
mod rustc;
mod shorten;
mod tokens;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{ensure, Result};
use cargo_metadata::{Edition, Package, Target};
use itertools::Itertools;

use crate::abbreviate::abbreviate;
pub use crate::compiler::Compiler;
use crate::crates::{Crate, Role};
pub use crate::edition::EDITIONS;
pub use crate::inputs::Inputs;
pub use crate::layout::holds_a_library;
use crate::load::Loaded;
pub use crate::release::Release;
pub use crate::rustc::Executable;
use crate::rustc::Rustc;

/// What a bundle is made for.
#[derive(Clone, Debug)]
pub struct Options {
    /// The edition of the file.
    pub edition: Edition,
    /// The compiler that is asked about the code, and that builds the file.
    pub compiler: Compiler,
    /// The packages that the file's compiler will have at hand, which are left out of it.
    pub provided: BTreeMap<String, Release>,
    /// What the compiler is given with `--cfg`, such as `ONLINE_JUDGE`.
    pub cfg: Vec<String>,
    /// The forms to try, in order. The first in which the file fits is taken, or else the last.
    pub forms: Vec<Form>,
    /// The most bytes that count as fitting.
    pub room: usize,
}

/// How the libraries in a bundle are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Formatted, for a person to read.
    Readable,
    /// With no space that can be spared.
    Compact,
    /// Compact, and with short names wherever that is safe.
    Shortened,
    /// Shortened, and within a macro whose parameters stand for what is repeated most.
    Abbreviated,
}

/// One source file.
#[derive(Debug)]
pub struct Bundle {
    /// Its text.
    pub source: String,
    /// What takes the room in it: a line for each crate.
    pub sizes: String,
    /// What the user should know of how it was made, a line each.
    pub warnings: Vec<String>,
    /// What it was made from.
    pub inputs: Inputs,
    /// The calls that need the prelude of [`late_calls::SINCE`], a line each.
    late_calls: Vec<String>,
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
    let mut graph = crates::find(package, binary, options, &mut inputs)?;
    let Loaded { texts, obstacles, .. } = load(&mut graph.crates, &inputs)?;

    let mut parts = link::link(&graph.crates, &texts, edition)?;
    edition::backport(&mut parts, edition)?;
    let parts = prune::by_name(&parts)?;

    let named = texts.keys().map(|&index| &graph.crates[index]);
    let is_used = |it: &Crate| parts.iter().any(|part| part.code.contains(&it.name()));
    let needed = named.filter(|it| it.role == Role::Provided && is_used(it)).collect_vec();
    let provided = provided::build(&needed, &graph, options, scratch)?;
    // Only cargo knows the files of a provided crate on a path, and a stand-in should not last.
    inputs.is_incomplete =
        provided.warning.is_some() || needed.iter().any(|it| it.package.source.is_none());
    let flags = options.cfg.iter().map(|name| format!("--cfg={name}")).chain(provided.flags);
    let rustc = Rustc::new(&options.compiler, flags.collect(), scratch)?;

    let mut parts = obstacles.prune_or_refuse(parts, edition, &rustc)?;
    let mut warnings = edition::migrate(&mut parts, edition, &rustc)?;
    let parts = prune::by_type(parts, edition, &rustc)?;

    let shorten = || print::compact(&shorten::shorten(&parts, edition, &rustc)?);
    let (mut printed, mut previous) = (parts.clone(), None);
    for &form in &options.forms {
        printed = match (form, previous.replace(form)) {
            (Form::Readable, _) => print::readable(&parts)?,
            (Form::Compact, _) => print::compact(&parts)?,
            (Form::Shortened, _) => shorten()?,
            (Form::Abbreviated, Some(Form::Shortened)) => abbreviate(&printed, edition, &rustc)?,
            (Form::Abbreviated, _) => abbreviate(&shorten()?, edition, &rustc)?,
        };
        if layout::join(&printed, &inputs)?.len() <= options.room {
            break;
        }
    }
    let (source, sizes) = (layout::join(&printed, &inputs)?, layout::sizes(&printed)?);
    obstacles.refuse_if_missed(&source, edition, &rustc)?;
    warnings.extend(provided.warning);
    let late_calls = late_calls::find(&parts)?;
    Ok(Bundle { source, sizes, warnings, inputs, late_calls, edition, rustc })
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

    /// Asks whether the file uses anything of std that Rust `release` does not have yet, with
    /// clippy's help. It does not see newer syntax, nor newer impls of old traits.
    ///
    /// # Errors
    /// If it does, with each such place; or if the compiler came without clippy.
    pub fn refuse_newer_than(&self, release: &Release) -> Result<()> {
        self.rustc.refuse_newer_than(release, &self.source, self.edition)?;
        ensure!(
            release.first() >= late_calls::SINCE || self.late_calls.is_empty(),
            "the bundle needs Rust {}, not {release}:\n{}",
            late_calls::SINCE,
            self.late_calls.join("\n")
        );
        Ok(())
    }
}
