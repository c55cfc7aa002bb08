//! Finds the problems: every binary crate under `crates/`, as cargo metadata lists them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, Context, Result};
use cargo_metadata::{MetadataCommand, Package, Target};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::Deserialize;

use crate::process::{Limits, MB};

/// The workspace that holds the current directory.
pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's target folder.
    pub target: PathBuf,
    /// In the order of their names.
    pub problems: Vec<Problem>,
}

/// A solver crate and what it is judged by.
pub struct Problem {
    pub name: String,
    /// The crate's folder.
    pub dir: PathBuf,
    /// `fixtures/<name>`, which need not exist.
    pub fixtures: PathBuf,
    pub limits: Limits,
    pub package: Package,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let root = metadata.workspace_root.into_std_path_buf();
        let crates = root.join("crates");
        let problems = (metadata.packages.into_iter())
            .filter(|package| package.manifest_path.starts_with(&crates))
            .filter(|package| package.targets.iter().any(|target| target.is_bin()))
            .sorted_by(|a, b| a.name.cmp(&b.name))
            .map(|package| {
                Ok(Problem {
                    name: package.name.to_string(),
                    dir: package.manifest_path.as_std_path().with_file_name(""),
                    fixtures: root.join("fixtures").join(package.name.as_str()),
                    limits: metadata_table::<LimitsTable>(&package, "limits")?.into(),
                    package,
                })
            })
            .collect::<Result<_>>()?;
        Ok(Self { root, target: metadata.target_directory.into(), problems })
    }

    /// The problem of this name or folder, or an error that lists those there are.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let is_named =
            |problem: &&Problem| problem.name == name || problem.dir == self.root.join(name);
        match self.problems.iter().find(is_named) {
            Some(problem) => Ok(problem),
            None if self.problems.is_empty() => bail!("there is no binary crate under crates/"),
            None => {
                let names = self.problems.iter().map(|problem| &problem.name).join(", ");
                bail!("no problem is named `{name}`; there are: {names}")
            }
        }
    }
}

impl Problem {
    /// The target that is the solver.
    pub fn binary(&self) -> Result<&Target> {
        let main = self.package.default_run.as_deref().unwrap_or(&self.name);
        let binaries = || self.package.targets.iter().filter(|target| target.is_bin());
        let chosen = binaries().find(|it| it.name == main).or(binaries().exactly_one().ok());
        chosen.with_context(|| {
            format!("{} has several binaries: name the solver with `default-run`", self.name)
        })
    }
}

/// Reads `[package.metadata.<key>]`, or gives the default where there is none.
pub fn metadata_table<T: DeserializeOwned + Default>(package: &Package, key: &str) -> Result<T> {
    let table = package.metadata.get(key).map_or_else(|| Ok(T::default()), T::deserialize);
    table.with_context(|| format!("bad [package.metadata.{key}] in {}", package.manifest_path))
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct LimitsTable {
    time_ms: Option<u32>,
    memory_mb: Option<u32>,
}

impl From<LimitsTable> for Limits {
    fn from(table: LimitsTable) -> Self {
        Self {
            time: Duration::from_millis(table.time_ms.unwrap_or(2000).into()),
            memory: u64::from(table.memory_mb.unwrap_or(256)) * MB,
            output: 64 * MB,
        }
    }
}
