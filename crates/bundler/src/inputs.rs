//! A record of all that a bundle was made from, to tell later whether it is still current.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::{Deserialize, Serialize};

use crate::crates;

/// The files, variables and features that a bundle or its executable was made from.
///
/// It covers what the bundler finds out by itself. Whoever keeps a bundle must also compare what
/// they passed in: the binary target and the [`Options`](crate::Options).
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Inputs {
    /// A digest of each file that was read or looked for. `None` is a file that was not there.
    files: RefCell<BTreeMap<PathBuf, Option<u64>>>,
    /// A digest of each environment variable that the compiler read.
    variables: BTreeMap<String, u64>,
    /// By a solver's manifest, a digest of the packages and features that cargo chose for it.
    trees: BTreeMap<PathBuf, u64>,
    /// Something went in that is not recorded here, so they never count as unchanged.
    pub(crate) is_incomplete: bool,
}

impl Inputs {
    /// Whether all of them are still as they were.
    #[must_use]
    pub fn are_unchanged(&self) -> bool {
        let is_same_tree = |(manifest, known): (&PathBuf, &u64)| {
            crates::tree(manifest).is_ok_and(|tree| digest(tree) == *known)
        };
        !self.is_incomplete
            && self
                .files
                .borrow()
                .iter()
                .all(|(path, known)| fs::read(path).ok().map(digest) == *known)
            && self.variables.iter().all(|(name, known)| digest(env::var_os(name)) == *known)
            && self.trees.iter().all(is_same_tree)
    }

    /// Whether the file at `path` is one of them, under any name.
    #[must_use]
    pub fn include(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        self.files.borrow().keys().any(|file| file.canonicalize().is_ok_and(|file| file == real))
    }

    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = fs::read(path);
        self.files.borrow_mut().entry(path.into()).or_insert(contents.as_ref().ok().map(digest));
        contents
    }

    pub(crate) fn read_text(&self, path: &Path) -> io::Result<String> {
        io::read_to_string(&self.read(path)?[..])
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    /// Records a file that cargo or the compiler reads.
    pub(crate) fn note_file(&self, path: &Path) {
        self.exists(path);
    }

    pub(crate) fn note_variable(&mut self, name: &str) {
        self.variables.insert(name.into(), digest(env::var_os(name)));
    }

    pub(crate) fn note_tree(&mut self, manifest: &Path, tree: &str) {
        self.trees.insert(manifest.into(), digest(tree));
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
