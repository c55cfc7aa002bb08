//! Finds the problems: every binary crate under `crates/`, as cargo metadata lists them.

use std::path::PathBuf;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{MetadataCommand, Package, Target};
use itertools::Itertools;

use crate::process::Limits;
use crate::settings::{self, Judging, LimitsTable, ProblemTable};
use crate::text;

/// The workspace that holds the current directory.
pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's target folder.
    pub target: PathBuf,
    /// The problems' packages, in the order of their names. Their settings are read only when a
    /// problem is asked for, so that a mistake in one stops no other.
    pub solvers: Vec<Package>,
    /// The packages under `crates/` that have no binary.
    pub libraries: Vec<Package>,
}

/// A solver crate and what it is judged by.
pub struct Problem {
    pub name: String,
    /// The crate's folder.
    pub dir: PathBuf,
    /// `fixtures/<name>`, which need not exist.
    pub fixtures: PathBuf,
    /// The page of its statement.
    pub url: Option<String>,
    pub limits: Limits,
    pub judging: Judging,
    pub package: Package,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let root = metadata.workspace_root.into_std_path_buf();
        let crates = root.join("crates");
        let (solvers, libraries) = (metadata.packages.into_iter())
            .filter(|package| package.manifest_path.starts_with(&crates))
            .sorted_by(|a, b| a.name.cmp(&b.name))
            .partition(|package| package.targets.iter().any(|target| target.is_bin()));
        Ok(Self { root, target: metadata.target_directory.into(), solvers, libraries })
    }

    pub fn problem_names(&self) -> impl Iterator<Item = &str> {
        self.solvers.iter().map(|package| package.name.as_str())
    }

    /// The problem of this name or folder, or an error that lists those there are.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        ensure!(!self.solvers.is_empty(), "there is no binary crate under crates/");
        let is_named =
            |it: &&Package| it.name.as_str() == name || dir_of(it) == self.root.join(name);
        let Some(package) = self.solvers.iter().find(is_named) else {
            let name = text::escaped(name);
            bail!("no problem is named `{name}`; there are: {}", self.problem_names().join(", "))
        };
        self.settings_of(package)
    }

    /// Reads what `package` says about itself.
    pub fn settings_of(&self, package: &Package) -> Result<Problem> {
        let dir = dir_of(package);
        Ok(Problem {
            name: package.name.to_string(),
            fixtures: self.root.join("fixtures").join(package.name.as_str()),
            url: settings::table::<ProblemTable>(package, "problem")?.url,
            limits: settings::table::<LimitsTable>(package, "limits")?.into(),
            judging: settings::judging(package, &dir)?,
            package: package.clone(),
            dir,
        })
    }
}

fn dir_of(package: &Package) -> PathBuf {
    package.manifest_path.as_std_path().with_file_name("")
}

impl Problem {
    /// Refuses an interactive problem in which nobody plays the judge's part.
    pub fn require_interactor(&self) -> Result<()> {
        ensure!(
            !self.judging.lacks_interactor(),
            "{} is interactive, so it needs an `interactor` (see docs/interactive.md)",
            self.name
        );
        Ok(())
    }

    /// The example `<problem>-kit`, with the generator, the oracle and their like.
    pub fn kit(&self) -> Option<&Target> {
        self.package.targets.iter().find(|it| it.is_example() && it.name.ends_with("-kit"))
    }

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
