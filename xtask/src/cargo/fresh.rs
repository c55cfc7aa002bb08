//! Makes sure that what cargo hands over was built from the sources as they are now.
//!
//! Cargo builds a crate again only if a source is newer than the last build, but a file that is moved
//! or unpacked keeps its old time. So each crate that is built gets a record, with a checksum of its
//! sources. If cargo reuses a crate whose record does not fit, or a source changes during the build,
//! that crate is deleted and cargo runs again.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{bail, Context, Result};
use cargo_metadata::Artifact;
use walkdir::{DirEntry, WalkDir};

use super::run::{self, Outcome};
use super::sources::{self, by_content, digest, Sources, State};
use crate::files;
use crate::workspace::Workspace;

/// How often cargo is run before giving up on sources that never rest.
const MOST_RUNS: usize = 5;

/// Runs the build `cargo`, which is expected to read `sources`. Returns its outcome, and the files
/// and the crates' folders that it did read.
pub fn build(
    workspace: &Workspace,
    mut cargo: Command,
    mut sources: Sources,
) -> Result<(Outcome, BTreeSet<PathBuf>)> {
    // Another task must not delete a crate that this one has built, and is about to record.
    let _turn = files::lock(&super::notes_folder(workspace).join("build.lock"))?;
    run::prepare(&mut cargo, workspace);
    for _ in 0..MOST_RUNS {
        let before = State::of(sources.clone(), by_content);
        let outcome = run::build(&mut cargo)?;
        let attempted = sources_of_failed(&outcome.failed, &workspace.target);
        let named = outcome.blamed.iter().chain(&attempted);
        let mut read = BTreeSet::from_iter(named.map(|file| workspace.root.join(file)));
        let mut is_current = true;
        // The files of a registry's or a repository's package do not change.
        for built in outcome.artifacts.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
            let unit = Unit::of(built, workspace)?;
            is_current &= unit.record_or_delete(&before, &workspace.root)?;
            read.extend(unit.sources.iter().map(|file| workspace.root.join(file)));
            read.insert(built.manifest_path.with_file_name("").into());
        }
        read.retain(|file| !file.starts_with(&workspace.target));
        if is_current {
            return Ok((outcome, read));
        }
        sources.code.extend(read);
    }
    bail!("the sources changed during each of {MOST_RUNS} builds")
}

/// One crate, as rustc has built it.
pub struct Unit {
    /// The program or the library, where rustc wrote it.
    output: PathBuf,
    /// Where rustc listed the sources. Its other files for this crate differ only in extension.
    pub dep_info: PathBuf,
    /// Absolute, or from the workspace's root.
    sources: Vec<PathBuf>,
    was_reused: bool,
}

impl Unit {
    pub fn of(built: &Artifact, workspace: &Workspace) -> Result<Self> {
        let name = built.target.name.replace('-', "_");
        let file = built.executable.as_ref().or(built.filenames.first());
        let output = file.and_then(|file| original_of(file.as_ref(), &name));
        let output = output.with_context(|| format!("cannot find where cargo built {name}"))?;
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.strip_prefix("lib").filter(|it| it.starts_with(&name)).unwrap_or(&stem);
        let dep_info = output.with_file_name(format!("{stem}.d"));

        let mut sources = listed_sources(&fs_err::read_to_string(&dep_info)?);
        if built.target.is_custom_build() {
            // A build script may read any file of its package. Only a check writes the snapshots.
            let folder = built.manifest_path.with_file_name("");
            let files = sources::files_in(folder.as_ref());
            sources.extend(files.filter(|file| !file.starts_with(folder.join("snapshots"))));
        }
        // What a build script writes follows from the rest.
        sources.retain(|file| !file.starts_with(&workspace.target));
        Ok(Self { output, dep_info, sources, was_reused: built.fresh })
    }

    /// Records it if it was built from the present sources, and returns whether it was.
    fn record_or_delete(&self, before: &State, root: &Path) -> Result<bool> {
        let marks = Vec::from_iter(self.sources.iter().map(|it| (it, by_content(&root.join(it)))));
        // The time tells if plain cargo has built it from other sources since the record was made.
        let record = digest((marks, fs_err::metadata(&self.output)?.modified()?)).to_string();
        let path = self.dep_info.with_extension("record");
        if self.was_reused && fs::read_to_string(&path).is_ok_and(|stored| stored == record) {
            return Ok(true);
        }
        let is_current =
            !self.was_reused && self.sources.iter().all(|it| before.has_current(&root.join(it)));
        match is_current {
            true => fs_err::write(path, record)?,
            false => fs_err::remove_file(&self.output)?,
        }
        Ok(is_current)
    }
}

/// Cargo hands over a link or a copy of a program. The original lies in or under the same folder,
/// with the crate's `name` and a hash.
fn original_of(file: &Path, name: &str) -> Option<PathBuf> {
    let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    let bytes = fs::read(file).ok()?;
    let is_alike = |path: &PathBuf| {
        fs::metadata(path).is_ok_and(|it| it.len() == bytes.len() as u64)
            && (path == file || fs::read(path).is_ok_and(|it| it == bytes))
    };
    let entries = WalkDir::new(file.parent()?).max_depth(2).into_iter().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().contains(name));
    let alike = named.map(|entry| entry.into_path()).filter(is_alike);
    // `file` itself is the last resort. Of several others, the one with the same time is preferred.
    alike.max_by_key(|path| (path != file, modified(path) == modified(file)))
}

/// The sources of these crates, which did not compile. Cargo does not say where it tried to build
/// them, so this reads every dep-info file that is named after one of them.
fn sources_of_failed(crates: &[String], target: &Path) -> Vec<PathBuf> {
    if crates.is_empty() {
        return Vec::new();
    }
    let is_theirs = |entry: &DirEntry| {
        let file = entry.file_name().to_string_lossy();
        let name = file.strip_suffix(".d").and_then(|stem| stem.split('-').next());
        crates.iter().any(|it| name == Some(it))
    };
    // The deepest lie in `<platform>/<profile>/deps`. xtask makes no debug builds.
    let entries = WalkDir::new(target).max_depth(4).into_iter();
    let entries = entries.filter_entry(|it| it.file_name() != "debug").flatten().filter(is_theirs);
    entries
        .flat_map(|it| fs::read_to_string(it.path()))
        .flat_map(|it| listed_sources(&it))
        .collect()
}

/// The first line of a dep-info file reads `output: first.rs second\ file.rs`.
fn listed_sources(dep_info: &str) -> Vec<PathBuf> {
    let (_, list) = dep_info.lines().next().and_then(|it| it.split_once(": ")).unwrap_or_default();
    // While the list is split, a NUL stands for each space that belongs to a name.
    let list = list.replace("\\ ", "\0");
    list.split(' ').map(|file| file.replace('\0', " ").into()).collect()
}
