//! What must not outlive xtask: its child processes and its scratch folders.
//!
//! Each is removed when its owner is dropped. A signal drops nothing, so each is also listed here,
//! for the thread that handles signals.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::process::{cannot_use_disk, os, rewound};

/// How often to try removing a folder. A compiler that is still running may add a file meanwhile.
const REMOVAL_TRIES: usize = 5;

pub(super) struct Leftovers {
    /// The ids of the running children.
    pub children: Vec<u32>,
    folders: Vec<PathBuf>,
}

/// The list. While it is held, no other thread can add to it or take from it.
pub(super) fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> =
        Mutex::new(Leftovers { children: Vec::new(), folders: Vec::new() });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftovers {
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has a thread for signals"))]
    pub fn remove_all(&self) {
        self.kill_children();
        self.folders.iter().for_each(|folder| remove(folder));
    }

    fn kill_children(&self) {
        self.children.iter().copied().for_each(os::kill_group);
    }
}

/// Kills every running child, whichever thread started it.
pub fn kill_children() {
    leftovers().kill_children();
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
    }
}
