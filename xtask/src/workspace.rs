//! Finds the problems: every binary crate under `crates/`, as cargo metadata lists them.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{MetadataCommand, Package, Target};
use itertools::Itertools;

use crate::process::Limits;
use crate::settings::{self, Judging, LimitsTable, ProblemTable};
use crate::{text, version};

pub const LOCK_FILE: &str = "Cargo.lock";

pub const NO_PROBLEM_YET: &str =
    "there is no problem yet: add one with `cargo xtask listen` or `cargo xtask new <name>`";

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

/// How much of a problem's name was typed. The best comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Name,
    LastWords,
    LastLetters,
}

/// The argument that names a problem.
#[derive(clap::Args)]
pub struct Wanted {
    /// The problem: its name, the end of its name, or its folder
    #[arg(default_value = ".")]
    pub problem: String,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let root = metadata.workspace_root.into_std_path_buf();
        version::warn_of_misfit(&root);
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

    /// The problem that [`Workspace::solver`] finds.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        self.settings_of(self.solver(name)?)
    }

    /// The only problem that `name` fits, for a task that cannot be taken back.
    pub fn problem_exactly(&self, name: &str) -> Result<Problem> {
        self.settings_of(only(&self.fitting(name)?, name)?)
    }

    /// The solver that has this name, end of a name, or folder. Of several, it takes the one that
    /// was imported last, and says so.
    pub fn solver(&self, name: &str) -> Result<&Package> {
        let fitting = self.fitting(name)?;
        let latest = fitting.iter().copied().max_set_by_key(|it| settings::imported_at(it));
        let chosen = only(&latest, name)?;
        if fitting.len() > 1 {
            eprintln!("note: `{name}` means {}, the latest import that fits", chosen.name);
        }
        Ok(chosen)
    }

    /// The solvers that `name` fits best. If it fits none, the error lists the choices.
    fn fitting(&self, name: &str) -> Result<Vec<&Package>> {
        ensure!(!self.solvers.is_empty(), NO_PROBLEM_YET);
        // A whole word goes first, so that `e` means `round-1-e` even beside `maze`.
        let fit = |package: &Package| {
            if letter(package).is_some_and(|it| it.eq_ignore_ascii_case(name)) {
                return Some(Fit::LastWords);
            }
            package.name.to_lowercase().ends_with(&name.to_lowercase()).then(|| {
                match &**package.name {
                    own if own == name => Fit::Name,
                    own if ends_inside_a_word(own, name) => Fit::LastLetters,
                    _ => Fit::LastWords,
                }
            })
        };
        let fitting = self.solvers.iter().filter(|package| fit(package).is_some());
        let best = fitting.min_set_by_key(|package| fit(package));
        if !best.is_empty() {
            return Ok(best);
        }
        let in_folder = self.solver_at(name.as_ref()).or(self.solver_at(&self.root.join(name)));
        in_folder.map(|package| vec![package]).with_context(|| {
            let shown = text::escaped(name);
            let all = self.problem_names().join(", ");
            match name {
                "." => format!("name a problem, or run this in its folder; there are: {all}"),
                _ => format!("no problem is named `{shown}`; there are: {all}"),
            }
        })
    }

    /// The solver whose crate or fixtures hold `path`.
    pub fn solver_at(&self, path: &Path) -> Option<&Package> {
        let path = path.canonicalize().ok()?;
        let holds_it = |dir: PathBuf| dir.canonicalize().is_ok_and(|dir| path.starts_with(dir));
        self.solvers.iter().find(|it| holds_it(dir_of(it)) || holds_it(self.fixtures_of(it)))
    }

    fn fixtures_of(&self, package: &Package) -> PathBuf {
        self.root.join("fixtures").join(package.name.as_str())
    }

    /// Reads what `package` says about itself.
    pub fn settings_of(&self, package: &Package) -> Result<Problem> {
        let dir = dir_of(package);
        Ok(Problem {
            name: package.name.to_string(),
            fixtures: self.fixtures_of(package),
            url: settings::table::<ProblemTable>(package, "problem")?.url,
            limits: settings::table::<LimitsTable>(package, "limits")?.into(),
            judging: settings::judging(package, &dir)?,
            package: package.clone(),
            dir,
        })
    }
}

fn only<'a>(fitting: &[&'a Package], name: &str) -> Result<&'a Package> {
    let choices = fitting.iter().map(|package| &package.name).join(", ");
    ensure!(fitting.len() == 1, "`{name}` fits several problems: {choices}");
    Ok(fitting[0])
}

/// The problem's letter in its contest, from a title such as "D. Grid" or "Problem D: Grid", where
/// the crate's name does not end in a letter of its own.
fn letter(package: &Package) -> Option<&str> {
    // A letter may have a digit after it, as in "H1".
    let is_letter = |word: &&str| word.len() <= 2 && word.starts_with(char::is_alphabetic);
    let (start, _) = package.metadata["problem"]["title"].as_str()?.split_once(['.', ':', '-'])?;
    let lacks_letter = package.name.rsplit('-').next().filter(is_letter).is_none();
    Some(start.trim().trim_start_matches("Problem ")).filter(|it| lacks_letter && is_letter(it))
}

/// Whether `end` is the end of `name`, and starts between two letters or two digits.
pub fn ends_inside_a_word(name: &str, end: &str) -> bool {
    let (name, end) = (name.to_lowercase(), end.to_lowercase());
    let splits = |kind: fn(char) -> bool| {
        name.strip_suffix(&end).is_some_and(|start| start.ends_with(kind) && end.starts_with(kind))
    };
    splits(char::is_alphabetic) || splits(char::is_numeric)
}

pub fn dir_of(package: &Package) -> PathBuf {
    package.manifest_path.as_std_path().with_file_name("")
}

impl Problem {
    /// Refuses an interactive problem in which nobody plays the judge's part.
    pub fn require_interactor(&self) -> Result<()> {
        ensure!(
            !self.judging.lacks_interactor(),
            "{} is interactive, so it needs an `interactor` (see docs/interactive.md in \
             gridcore's repository)",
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
