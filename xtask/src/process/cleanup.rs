//! What must not outlive xtask: its child processes and its scratch folders.
//!
//! Each is removed when its owner is dropped. A signal drops nothing, so each is also listed here,
//! for the thread that handles signals.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use anyhow::{Context, Result};

use crate::process::{cannot_use_disk, os, rewound, TICK};

/// How often to try removing a folder. A compiler that is still running may add a file meanwhile,
/// and on Windows a program that has just been killed still holds its own.
const REMOVAL_TRIES: usize = 20;

pub(super) struct Leftovers {
    /// The running children, by their ids. To remove one is to kill it.
    pub families: BTreeMap<u32, os::Family>,
    folders: Vec<PathBuf>,
}

/// The list. While it is held, no other thread can add to it or take from it.
pub(super) fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> =
        Mutex::new(Leftovers { families: BTreeMap::new(), folders: Vec::new() });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftovers {
    pub fn remove_all(&mut self) {
        self.families.clear();
        self.folders.iter().for_each(|folder| remove(folder));
    }
}

/// Kills every running child, whichever thread started it.
pub fn kill_children() {
    leftovers().families.clear();
}

/// Does `work`, which must start no child and no scratch folder, before any signal ends xtask.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = leftovers();
    work()
}

/// A temporary folder that is removed when it is dropped, and when a signal ends xtask.
pub struct ScratchDir(PathBuf);

impl ScratchDir {
    pub fn new() -> Result<Self> {
        let mut leftovers = leftovers();
        let path = tempfile::TempDir::with_prefix("xtask-").with_context(cannot_use_disk)?.keep();
        leftovers.folders.push(path.clone());
        Ok(Self(path))
    }

    /// It is absolute.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Adds a file that holds `bytes`, and returns its path.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.0.join(name);
        fs::write(&path, bytes).with_context(cannot_use_disk)?;
        Ok(path)
    }

    /// Adds a copy of `file`, and returns its path.
    pub fn copy(&self, name: &str, file: &File) -> Result<PathBuf> {
        let path = self.0.join(name);
        let mut copy = File::create(&path).with_context(cannot_use_disk)?;
        io::copy(&mut rewound(file)?, &mut copy).with_context(cannot_use_disk)?;
        Ok(path)
    }
}

impl Drop for ScratchDir {
    fn drop(&mut self) {
        remove(&self.0);
        leftovers().folders.retain(|folder| *folder != self.0);
    }
}

fn remove(folder: &Path) {
    for _ in 0..REMOVAL_TRIES {
        if fs::remove_dir_all(folder).is_ok() {
            return;
        }
        thread::sleep(TICK);
    }
}
