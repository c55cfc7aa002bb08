//! Adds a problem to the workspace whole or not at all, and one at a time.
//!
//! Its folders are written under `.new-problem/draft`. Renaming that to `ready` is the moment from
//! which the problem counts: a command that is killed before leaves nothing that cargo sees, and
//! the next command finishes the work of one that is killed after. Ctrl-C and SIGTERM wait.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::process::cleanup;
use crate::tasks::new::template::{Draft, PARENTS};
use crate::workspace::LOCK_FILE;
use crate::{cargo, files};

const FOLDER: &str = ".new-problem";

/// The right to add problems to a workspace. Other commands wait until it is dropped.
pub struct Staging {
    root: PathBuf,
    draft: PathBuf,
    ready: PathBuf,
    _lock: File,
}

/// A folder that has gone from the staging folder into the workspace.
struct Move {
    from: PathBuf,
    to: PathBuf,
}

impl Staging {
    pub fn open(root: &Path) -> Result<Self> {
        // Windows cannot lock a folder.
        let lock = if cfg!(windows) {
            File::create(root.join(format!("{FOLDER}.lock")))
        } else {
            File::open(root)
        };
        let _lock = (lock.and_then(|file| file.lock().map(|()| file)))
            .with_context(|| format!("cannot lock {}", root.display()))?;
        let [draft, ready] = ["draft", "ready"].map(|stage| root.join(FOLDER).join(stage));
        let staging = Self { root: root.to_owned(), draft, ready, _lock };
        if staging.ready.exists() {
            staging.publish().context("cannot finish the problem of an interrupted command")?;
        }
        staging.clear()?;
        Ok(staging)
    }

    /// The problem's name must be free.
    pub fn add(&self, problem: &Draft) -> Result<()> {
        cleanup::uninterrupted(|| {
            let added = self.write(problem).and_then(|()| self.publish());
            added.and(self.clear())
        })
    }

    fn write(&self, problem: &Draft) -> Result<()> {
        for file in &problem.files {
            let path = self.draft.join(&file.path);
            fs_err::create_dir_all(path.with_file_name(""))?;
            files::replace(&path, &file.text)?;
        }
        Ok(fs_err::rename(&self.draft, &self.ready)?)
    }

    /// Moves what is ready into the workspace, and back out if cargo does not take it.
    fn publish(&self) -> Result<()> {
        let mut moves = Vec::new();
        let published = self.move_in(&mut moves).and_then(|()| self.update_lock_file());
        if published.is_err() {
            moves.iter().rev().try_for_each(|Move { from, to }| fs_err::rename(to, from))?;
        }
        // Renamed first, so that a half-deleted folder is never taken for a ready problem.
        fs_err::rename(&self.ready, &self.draft)?;
        published
    }

    fn move_in(&self, moves: &mut Vec<Move>) -> Result<()> {
        for parent in PARENTS.into_iter().filter(|parent| self.ready.join(parent).exists()) {
            fs_err::create_dir_all(self.root.join(parent))?;
            for entry in fs_err::read_dir(self.ready.join(parent))? {
                let entry = entry?;
                let (from, to) = (entry.path(), self.root.join(parent).join(entry.file_name()));
                fs_err::rename(&from, &to)?;
                moves.push(Move { from, to });
            }
        }
        Ok(())
    }

    /// Cargo writes that file in place, so a full disk would cut it off.
    fn update_lock_file(&self) -> Result<()> {
        let [lock, backup] = [&self.root, &self.ready].map(|folder| folder.join(LOCK_FILE));
        let is_there = lock.exists();
        if is_there {
            fs_err::copy(&lock, &backup)?;
        }
        let status = cargo::command().args(["update", "--workspace", "--quiet"]).status()?;
        if is_there && !status.success() {
            fs_err::rename(backup, lock)?;
        }
        ensure!(status.success(), "cargo cannot add the crate to Cargo.lock");
        Ok(())
    }

    /// Deletes the staging folder, unless it holds a problem that is still to be finished.
    fn clear(&self) -> Result<()> {
        let folder = self.root.join(FOLDER);
        if folder.exists() && !self.ready.exists() {
            fs_err::remove_dir_all(folder)?;
        }
        Ok(())
    }
}
