//! Keeps `-o` from replacing the user's work.
//!
//! A bundle carries no stamp, and that of a solver with no library is just the solver's text. So a
//! file is told by where it lies, and then by what it holds.

use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{bail, Result};
use bundler::Bundle;
use cargo_metadata::{MetadataCommand, Package};

use crate::workspace::Workspace;

/// Fails if there is a file at `path` that `bundle` must not replace.
pub fn refuse_loss(path: &Path, bundle: &Bundle, workspace: &Workspace) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let packages = &MetadataCommand::new().no_deps().exec()?.packages;
    let text = &String::from_utf8_lossy(&fs_err::read(path)?).into_owned();
    for place in &places(path)? {
        if let Some(what) = (OldFile { place, text, workspace, packages }).kind_of_work(bundle) {
            bail!("{} is {what}, and is not overwritten", path.display());
        }
    }
    Ok(())
}

/// Where the file at `path` lies, and where it seems to lie before each link on the way to it is
/// followed. A fixture stays one when its folder is a link to another disk.
fn places(path: &Path) -> Result<Vec<PathBuf>> {
    let path = path::absolute(path)?;
    let mut places = Vec::new();
    for start in path.ancestors() {
        let rest = path.strip_prefix(start)?;
        places.push(fs::canonicalize(start)?.iter().chain(rest).collect());
        if start.ends_with("..") {
            break;
        }
    }
    Ok(places)
}

/// The file that is in the way.
struct OldFile<'a> {
    place: &'a Path,
    text: &'a str,
    workspace: &'a Workspace,
    packages: &'a [Package],
}

impl OldFile<'_> {
    /// What it is, unless `bundle` may replace it.
    fn kind_of_work(&self, bundle: &Bundle) -> Option<&'static str> {
        let Workspace { root, target, .. } = self.workspace;
        let is_inside = self.is_under(root) && !self.is_under(target);
        let mut targets = self.packages.iter().flat_map(|package| &package.targets);
        if is_inside && ["toml", "lock"].contains(&self.extension()) {
            Some("a manifest")
        } else if bundle.inputs.include(self.place)
            || targets.any(|target| self.is_under(target.src_path.as_ref()))
        {
            Some("among the sources")
        } else if self.extension() == "rs" && bundler::holds_a_library(self.text) {
            None
        } else if self.packages.iter().flat_map(source_folders).any(|it| self.is_under(it)) {
            Some("among the sources")
        } else if self.is_under(&root.join("fixtures")) {
            Some("a fixture")
        } else if !is_inside {
            None
        } else if self.extension() == "md" || self.is_under(&root.join("docs")) {
            Some("a doc")
        } else {
            (!self.may_be_bundle()).then_some("no earlier bundle")
        }
    }

    /// Whether it may be a bundle, or a file that only holds the place of one.
    fn may_be_bundle(&self) -> bool {
        if self.text.is_empty() || bundler::holds_a_library(self.text) {
            return true;
        }
        let is_rust = syn::parse_file(self.text).is_ok();
        let is_program = is_rust && self.text.contains("fn main");
        // Any package counts, also one that the workspace excludes.
        let mut folders = self.place.ancestors().skip(1);
        let home = folders.find(|folder| folder.join("Cargo.toml").is_file());
        match home.filter(|home| !is_same(home, &self.workspace.root)) {
            Some(home) => is_program && self.place.parent() == Some(home),
            // Rust with no `main` is a module, which any package may name with `#[path]`.
            None => is_program || self.extension() == "rs" && !is_rust,
        }
    }

    /// Whether it is the file `path`, or lies in the folder `path`.
    fn is_under(&self, path: &Path) -> bool {
        self.place.starts_with(path)
            || path.canonicalize().is_ok_and(|real| self.place.starts_with(real))
    }

    fn extension(&self) -> &str {
        self.place.extension().and_then(OsStr::to_str).unwrap_or_default()
    }
}

/// The folders that hold the targets of `package`, except the one that holds its manifest.
fn source_folders(package: &Package) -> impl Iterator<Item = &Path> {
    let folders = package.targets.iter().filter_map(|target| target.src_path.parent());
    folders.filter(|&folder| Some(folder) != package.manifest_path.parent()).map(AsRef::as_ref)
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().ok() == other.canonicalize().ok()
}
