//! Keeps `-o` from replacing the user's work.
//!
//! A bundle carries no stamp, and that of a solver with no library is just the solver's text. So a
//! file is told by where it lies, and then by what it holds.

use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{bail, Result};
use bundler::Bundle;
use cargo_metadata::Package;

use crate::workspace::Workspace;

/// Fails if there is a file at `path` that `bundle` must not replace.
pub fn refuse_loss(path: &Path, bundle: &Bundle, workspace: &Workspace) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let text = &String::from_utf8_lossy(&fs_err::read(path)?).into_owned();
    for place in &places(path)? {
        if let Some(what) = (OldFile { place, text, workspace }).kind_of_work(bundle) {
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
}

impl OldFile<'_> {
    /// What it is, unless `bundle` may replace it.
    fn kind_of_work(&self, bundle: &Bundle) -> Option<&'static str> {
        let Workspace { root, target, .. } = self.workspace;
        let is_inside = self.is_under(root) && !self.is_under(target);
        if is_inside && ["toml", "lock"].contains(&self.extension()) {
            return Some("a manifest or a file of settings");
        }
        if self.is_source(bundle) {
            return Some("among the sources");
        }
        if self.is_bundle_in_rust_file() {
            return None;
        }
        if self.is_under(&root.join("fixtures")) {
            return Some("a fixture");
        }
        if !is_inside {
            return None;
        }
        if self.extension() == "md" || self.is_under(&root.join("docs")) {
            return Some("a doc");
        }
        (!self.may_be_bundle()).then_some("no earlier bundle")
    }

    /// Whether `bundle` or a package is built from it. Of the other files beside a package's
    /// sources, only a bundle does not count.
    fn is_source(&self, bundle: &Bundle) -> bool {
        let mut targets = self.workspace.packages().flat_map(|package| &package.targets);
        let mut folders = self.workspace.packages().flat_map(source_folders);
        bundle.inputs.include(self.place)
            || targets.any(|target| self.is_under(target.src_path.as_ref()))
            || folders.any(|folder| self.is_under(folder)) && !self.is_bundle_in_rust_file()
    }

    /// Such a file is a bundle wherever it lies.
    fn is_bundle_in_rust_file(&self) -> bool {
        self.extension() == "rs" && bundler::holds_a_library(self.text)
    }

    /// Whether it may be a bundle, or a file that only holds the place of one.
    fn may_be_bundle(&self) -> bool {
        if self.text.is_empty() || bundler::holds_a_library(self.text) {
            return true;
        }
        // Any package counts, also one that the workspace excludes.
        let mut folders = self.place.ancestors().skip(1);
        let home = folders.find(|folder| folder.join("Cargo.toml").is_file());
        match home.filter(|home| !is_same(home, &self.workspace.root)) {
            Some(home) => self.is_whole_program() && self.place.parent() == Some(home),
            None => self.is_whole_program() || self.is_placeholder(),
        }
    }

    /// Whether it has a `main` and needs no library of the workspace. Rust with no `main` is a
    /// module, which any package may name with `#[path]`.
    fn is_whole_program(&self) -> bool {
        let targets = self.workspace.packages().flat_map(|package| &package.targets);
        let mut libraries = targets.filter(|target| target.is_lib());
        syn::parse_file(self.text).is_ok()
            && self.text.contains("fn main")
            && !libraries.any(|library| self.text.contains(&format!("{}::", library.name)))
    }

    /// Whether it is a `.rs` file with only words in it. A draft that does not parse is not one.
    fn is_placeholder(&self) -> bool {
        self.extension() == "rs" && !self.text.contains(['{', '(', ';', '/'])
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
