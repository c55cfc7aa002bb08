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
//! exits       all of the above again with more features, if the program may call `exit`
//! provided    the judge's own crates, built so that the compiler can be asked from here on
//! prune       a refusal, if the solver reaches something that could not be loaded
//! edition     older code carried forward into the edition of the file
//! prune       once more, going by types, and with the modules of each library merged
//! print       the libraries, formatted
//! edition     a refusal, if the edition of the file would change what some code does
//! layout      the file
//! ```
//!
//! The binary that is bundled is called the solver. It keeps its layout and comments, and changes
//! only where a path or the file's edition needs that.

#![warn(missing_docs)]

mod compiler;
mod crates;
mod edition;
mod edits;
mod exits;
mod imports;
mod late_calls;
mod layout;
mod link;
mod load;
mod macro_set;
mod mir;
mod obstacles;
mod options;
mod part;
mod print;
mod provided;
mod prune;
mod release;
mod rustc;
mod tokens;

use std::path::{Path, PathBuf};
use std::{panic, thread};

use anyhow::{ensure, Result};
use cargo_metadata::{Edition, Package, Target};
use itertools::Itertools;

pub use crate::compiler::{both, llvm_symbols, Compiler};
use crate::crates::{Crate, CrateGraph, Role};
pub use crate::edition::EDITIONS;
use crate::load::Loaded;
pub use crate::options::{Offer, Options};
pub use crate::release::Release;
pub use crate::rustc::Executable;
use crate::rustc::Rustc;

/// syn recurses through the syntax with no limit, and a main thread on Windows has only 1 MB.
const STACK_BYTES: usize = 256 << 20;

/// One source file.
#[derive(Debug)]
pub struct Bundle {
    /// Its text, in which the libraries are formatted for a person to read.
    pub source: String,
    /// The same code, with as little white space as possible in the libraries.
    pub compact: String,
    /// What takes the room in it: a line for each crate.
    pub sizes: String,
    /// What the user should know of how it was made.
    pub warning: Option<String>,
    /// The source files that it was made from. One that a library names may not exist.
    pub files: Vec<PathBuf>,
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
    let graph = crates::find(package, binary, options)?;
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let work = thread.spawn_scoped(scope, || make(graph, options, scratch))?;
        work.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

fn make(mut graph: CrateGraph, options: &Options, scratch: &Path) -> Result<Bundle> {
    let edition = options.edition;
    let Loaded { texts, obstacles, files, .. } = load(&mut graph.crates)?;

    let mut parts = link::link(&graph.crates, &texts, edition)?;
    edition::backport(&mut parts, edition)?;
    let parts = prune::by_name(&parts)?;

    let named = texts.keys().map(|&index| &graph.crates[index]);
    let is_used = |it: &Crate| parts.iter().any(|part| part.code.contains(&it.name()));
    let needed = named.filter(|it| it.role == Role::Provided && is_used(it)).collect_vec();
    if exits::need_features(&parts, &needed)? {
        graph.crates.iter_mut().for_each(|it| it.features.append(&mut it.exit_features));
        return make(graph, options, scratch);
    }
    let provided = provided::build(&needed, &graph, options, scratch)?;
    let flags = options.cfg.iter().map(|name| format!("--cfg={name}")).chain(provided.flags);
    let rustc = Rustc::new(&options.compiler, flags.collect(), scratch)?;

    let mut parts = prune::around_obstacles(parts, &obstacles, edition, &rustc)?;
    edition::migrate(&mut parts, edition, &rustc)?;
    let mut parts = prune::by_type(parts, edition, &rustc)?;

    print::format(&mut parts)?;
    edition::refuse_shifts(&parts, &needed, edition, &rustc)?;
    let (source, sizes) = (layout::join(&parts)?, layout::sizes(&parts));
    obstacles.refuse_if_missed(&source, edition, &rustc)?;
    let late_calls = late_calls::find(&parts)?;
    print::compact(&mut parts)?;
    let compact = layout::join(&parts)?;
    let warning = provided.warning;
    Ok(Bundle { source, compact, sizes, warning, files, late_calls, edition, rustc })
}

/// The solver's own library stays as written, unless pruning must rid it of a crate.
fn load(crates: &mut [Crate]) -> Result<Loaded> {
    let loaded = load::load(crates)?;
    match crates.iter_mut().find(|it| it.role == Role::OwnLibrary) {
        Some(own) if loaded.lacks_a_crate() => own.role = Role::Library,
        _ => return Ok(loaded),
    }
    load::load(crates)
}

impl Bundle {
    /// Compiles the `source` with `rustc -O`, in the scratch folder that it was made in.
    ///
    /// # Errors
    /// If it does not compile. The error holds the compiler's messages.
    pub fn compile(&self) -> Result<Executable> {
        self.rustc.build(&self.source, self.edition)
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
