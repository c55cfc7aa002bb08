//! Keeps each problem's compiled bundle in the target folder, until anything behind it changes.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bundler::{Executable, Inputs};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::plan::Plan;
use crate::workspace::{Problem, Workspace};

/// The variables with which cargo builds provided crates, or with which rustc takes other code.
const BUILD_VARIABLES: &[&str] =
    &["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_RUSTFLAGS", "RUSTC_BOOTSTRAP"];

/// The place of one problem's bundle.
pub struct Slot {
    folder: PathBuf,
    /// All that goes into the bundler, as text.
    key: String,
}

#[derive(Deserialize, Serialize)]
struct Record {
    key: String,
    /// All that the bundler and the compiler found by themselves.
    inputs: Inputs,
    /// The bytes of the bundle.
    size: usize,
}

impl Slot {
    pub fn new(workspace: &Workspace, problem: &Problem, plan: &Plan) -> Result<Self> {
        // The bundler is part of this program. Like cargo, this goes by the time of its file.
        let xtask = fs::metadata(env::current_exe()?)?;
        let xtask = (xtask.len(), xtask.modified()?);
        let variables: Vec<_> = BUILD_VARIABLES.iter().map(env::var_os).collect();
        let key = format!("{xtask:?} {plan:?} {:?} {variables:?}", problem.binary()?);
        Ok(Self { folder: workspace.target.join("bundles").join(&problem.name), key })
    }

    pub fn executable(&self) -> PathBuf {
        self.folder.join(format!("main{EXE_SUFFIX}"))
    }

    /// The size of the bundle that is kept, if there is one and it is current.
    pub fn current_size(&self) -> Option<usize> {
        let record: Record = serde_json::from_slice(&fs::read(self.record()).ok()?).ok()?;
        let is_current =
            record.key == self.key && self.executable().is_file() && record.inputs.are_unchanged();
        is_current.then_some(record.size)
    }

    /// Keeps the `executable` of a bundle of `size` bytes.
    pub fn fill(&self, executable: Executable, size: usize) -> Result<()> {
        let record = Record { key: self.key.clone(), inputs: executable.inputs, size };
        let stored = self.store(&executable.path, &serde_json::to_vec(&record)?);
        stored.with_context(|| format!("cannot write to {}", self.folder.display()))
    }

    /// The record is blanked first and written last, so that none describes another executable.
    fn store(&self, executable: &Path, record: &[u8]) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        fs::write(self.record(), "")?;
        // A rename replaces the executable even while another check runs it.
        let copy = NamedTempFile::new_in(&self.folder)?.into_temp_path();
        fs::copy(executable, &copy)?;
        copy.persist(self.executable())?;
        Ok(fs::write(self.record(), record)?)
    }

    fn record(&self) -> PathBuf {
        self.folder.join("record.json")
    }
}
