//! The files that a build or a check reads, and whether they have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use cargo_metadata::Package;
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::settings::{Comparison, JudgeProgram, Judging};
use crate::workspace::{self, Problem, Workspace, LOCK_FILE};
use crate::{files, judges};

/// The files in a crate's folder that count even if no build has read them: code that only a bundle
/// has, and a checker's scripts. A check may write other files there.
const CODE: [&str; 4] = ["rs", "toml", "py", "sh"];

/// The files at the workspace's root that say how a problem is built.
const SETTINGS: [&str; 4] = ["Cargo.toml", LOCK_FILE, ".cargo/config.toml", "rust-toolchain.toml"];

/// Paths that need not exist.
#[derive(Clone, Default)]
pub struct Sources {
    /// Files, and folders whose [`CODE`] counts.
    pub code: BTreeSet<PathBuf>,
    /// Files, and folders in which everything counts.
    pub data: Vec<PathBuf>,
}

impl Sources {
    /// The package's folder, and whatever its builds have read so far.
    pub fn of_package(workspace: &Workspace, package: &Package) -> Self {
        let mut code = remembered(workspace, package);
        let libraries = package.dependencies.iter().filter_map(|it| it.path.clone());
        code.extend(libraries.map(PathBuf::from).chain([workspace::dir_of(package)]));
        Self { code, data: Vec::new() }
    }

    /// All that decides the problem's verdicts and its bundle.
    pub fn of_problem(workspace: &Workspace, problem: &Problem) -> Self {
        let mut code = Self::of_package(workspace, &problem.package).code;
        code.extend(SETTINGS.iter().chain(&judges::FILES).map(|file| workspace.root.join(file)));
        let words = command_words(&problem.judging);
        code.extend(words.map(|word| problem.dir.join(word)).filter(|path| path.is_file()));
        Self { code, data: vec![problem.fixtures.clone()] }
    }

    pub fn files(&self) -> BTreeSet<PathBuf> {
        let is_code = |file: &PathBuf| CODE.iter().any(|&it| file.extension() == Some(it.as_ref()));
        let (folders, files): (Vec<_>, Vec<_>) = self.code.iter().partition(|path| path.is_dir());
        let code = folders.into_iter().flat_map(|folder| files_in(folder)).filter(is_code);
        let data = self.data.iter().flat_map(|path| files_in(path));
        code.chain(data).chain(files.into_iter().cloned()).collect()
    }
}

/// The words that call the checker and the interactor. Some are the paths of their programs.
fn command_words(judging: &Judging) -> impl Iterator<Item = &Path> {
    let checker = match &judging.comparison {
        Comparison::Checker(checker) => Some(checker),
        Comparison::Text(_) => None,
    };
    let programs = checker.into_iter().chain(&judging.interactor).filter_map(|it| match it {
        JudgeProgram::Command { program, .. } => Some(program),
        JudgeProgram::Kit => None,
    });
    programs.flat_map(|it| it.args.iter().map(Path::new).chain([&*it.executable]))
}

/// The files at or under `path`, through links, without those of editors, git and cargo.
pub fn files_in(path: &Path) -> impl Iterator<Item = PathBuf> {
    let is_left_out = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_target = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        name.starts_with('.') || name.ends_with(['~', '#']) || is_target()
    };
    let walk = WalkDir::new(path).follow_links(true).into_iter();
    let entries = walk.filter_entry(move |it| it.depth() == 0 || !is_left_out(it)).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

/// Adds to the paths that the package's builds are known to read. None is ever forgotten, since a
/// build that fails does not get to all of them.
pub fn remember(workspace: &Workspace, package: &Package, paths: &BTreeSet<PathBuf>) -> Result<()> {
    let known = remembered(workspace, package);
    if paths.is_subset(&known) {
        return Ok(());
    }
    files::replace(&list_of(workspace, package), serde_json::to_vec(&(&known | paths))?)
}

fn remembered(workspace: &Workspace, package: &Package) -> BTreeSet<PathBuf> {
    let list = fs::read(list_of(workspace, package)).unwrap_or_default();
    serde_json::from_slice(&list).unwrap_or_default()
}

fn list_of(workspace: &Workspace, package: &Package) -> PathBuf {
    super::notes_folder(workspace).join(format!("{}.sources.json", package.name))
}

/// A number that changes with a file, or `None` if there is no such file.
pub type Mark = fn(&Path) -> Option<u64>;

/// The [`Mark`] that goes by what the file holds.
pub fn by_content(file: &Path) -> Option<u64> {
    fs::read(file).ok().map(|bytes| digest((bytes.len(), crc32fast::hash(&bytes))))
}

/// The [`Mark`] that goes by the file's size and times, and so is quick for any size.
pub fn by_times(file: &Path) -> Option<u64> {
    fs::metadata(file).ok().map(|it| digest((it.len(), it.modified().ok(), last_touched(&it))))
}

pub fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// When the file was last written or moved. No program can set this time back.
#[cfg(unix)]
fn last_touched(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let age = std::time::Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + age)
}

/// When the file was last written, or made as a copy.
#[cfg(not(unix))]
fn last_touched(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok().max(file.created().ok())
}

/// The state of some sources at one moment.
pub struct State {
    sources: Sources,
    mark: Mark,
    taken: SystemTime,
    pub marks: BTreeMap<PathBuf, Option<u64>>,
}

impl State {
    pub fn of(sources: Sources, mark: Mark) -> Self {
        let taken = SystemTime::now();
        let marks = sources.files().into_iter().map(|file| (file.clone(), mark(&file))).collect();
        Self { sources, mark, taken, marks }
    }

    /// The contents of all that decides the problem's bundle.
    pub fn of_problem(workspace: &Workspace, problem: &Problem) -> Self {
        Self::of(Sources::of_problem(workspace, problem), by_content)
    }

    /// The present state of the same sources.
    pub fn again(&self) -> Self {
        Self::of(self.sources.clone(), self.mark)
    }

    /// Whether `file` is as it was at that moment, even if it was not yet known to be a source.
    pub fn has_current(&self, file: &Path) -> bool {
        let Some(&then) = self.marks.get(file) else {
            let touched = fs::metadata(file).ok().as_ref().and_then(last_touched);
            return touched.is_none_or(|time| !(self.taken..SystemTime::now()).contains(&time));
        };
        then == (self.mark)(file)
    }

    /// Whether no source has come, gone or changed since that moment, nor any of a `later` state.
    /// The lock file may have changed, because a build itself writes it.
    pub fn still_holds_with(&self, later: &Self) -> bool {
        let mut files = self.marks.keys().chain(later.marks.keys()).unique();
        self.sources.files().iter().eq(self.marks.keys())
            && files.all(|file| file.ends_with(LOCK_FILE) || self.has_current(file))
    }
}
