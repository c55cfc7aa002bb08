//! Keeps `-o` from replacing the user's work.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use bundler::Bundle;
use cargo_metadata::{MetadataCommand, Package};

use crate::workspace::Workspace;

/// Fails if there is a file at `path` that `bundle` must not replace.
pub fn refuse_loss(path: &Path, bundle: &Bundle, workspace: &Workspace) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    match what_it_is(&path.canonicalize()?, bundle, workspace)? {
        Some(what) => bail!("{} is {what}, and is not overwritten", path.display()),
        None => Ok(()),
    }
}

/// What the existing `file` is, unless it may be replaced.
fn what_it_is(file: &Path, bundle: &Bundle, workspace: &Workspace) -> Result<Option<&'static str>> {
    let is_under = |folder: &Path| folder.canonicalize().is_ok_and(|it| file.starts_with(it));
    let extension = file.extension().and_then(OsStr::to_str).unwrap_or_default();
    let packages = MetadataCommand::new().no_deps().exec()?.packages;
    let is_inside = is_under(&workspace.root) && !is_under(&workspace.target);
    Ok(if is_inside && ["toml", "lock"].contains(&extension) {
        Some("a manifest")
    } else if bundle.inputs.include(file)
        || packages.iter().flat_map(sources).any(|it| is_under(&it))
    {
        Some("among the sources")
    } else if is_under(&workspace.root.join("fixtures")) {
        Some("a fixture")
    } else if !is_inside {
        None
    } else if extension == "md" || is_under(&workspace.root.join("docs")) {
        Some("a doc")
    } else {
        // Bundles carry no stamp, and that of a solver with no library is just the solver's text.
        let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
        let is_program = text.contains("fn main");
        let home = packages.iter().filter_map(|it| folder(it).canonicalize().ok());
        let home = home.filter(|it| file.starts_with(it)).max();
        let may_be_bundle = match home {
            _ if text.is_empty() || bundler::holds_a_library(&text) => true,
            Some(home) => is_program && file.parent() == Some(&home),
            None => is_program || extension == "rs",
        };
        (!may_be_bundle).then_some("no earlier bundle")
    })
}

/// The folders that hold the targets of `package`, or the file of one that lies beside the manifest.
fn sources(package: &Package) -> impl Iterator<Item = PathBuf> + '_ {
    package.targets.iter().map(|target| {
        let root = target.src_path.as_std_path();
        root.parent().filter(|parent| *parent != folder(package)).unwrap_or(root).into()
    })
}

fn folder(package: &Package) -> PathBuf {
    package.manifest_path.as_std_path().with_file_name("")
}
