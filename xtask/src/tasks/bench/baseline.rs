//! Compiles the C++ or Rust files that a crate names as its baselines:
//!
//! ```toml
//! [package.metadata.bench]
//! baseline = "baseline.cpp"
//! baseline-for.maze = "plain.rs"  # for the example `maze`
//! ```
//!
//! Each is run with the name of the problem or the example as its argument, so that one file can
//! serve several.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use serde::Deserialize;

use crate::process::Program;
use crate::settings;
use crate::workspace::{Problem, Workspace};

/// A program to compare with.
#[derive(Clone)]
pub struct Baseline {
    pub program: Program,
    /// What the table calls it.
    pub kind: &'static str,
}

/// A crate's baselines, ready to run.
pub struct Baselines {
    table: BenchTable,
    /// By source file. One that has no compiler here is left out.
    built: BTreeMap<PathBuf, Baseline>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct BenchTable {
    baseline: Option<PathBuf>,
    baseline_for: BTreeMap<String, PathBuf>,
}

impl Baselines {
    pub fn build(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let table: BenchTable = settings::table(&problem.package, "bench")?;
        for name in table.baseline_for.keys() {
            let is_known =
                problem.package.targets.iter().any(|it| it.is_example() && it.name == *name);
            ensure!(is_known, "`baseline-for` names {name:?}, which is no example");
        }
        let dir = workspace.target.join("baselines");
        fs_err::create_dir_all(&dir)?;
        let mut built = BTreeMap::new();
        let sources = table.baseline.iter().chain(table.baseline_for.values()).unique();
        for (number, source) in sources.enumerate() {
            let file = format!("{}-{number}{}", problem.name, env::consts::EXE_SUFFIX);
            if let Some(baseline) = compile(&problem.dir.join(source), &dir.join(file))? {
                built.insert(source.clone(), baseline);
            }
        }
        Ok(Self { table, built })
    }

    /// The baseline of the problem or the example that has this name.
    pub fn of(&self, name: &str) -> Option<Baseline> {
        let source = self.table.baseline_for.get(name).or(self.table.baseline.as_ref())?;
        let mut baseline = self.built.get(source)?.clone();
        baseline.program.args.push(name.into());
        Some(baseline)
    }
}

/// `None` if there is no compiler for it.
fn compile(source: &Path, executable: &Path) -> Result<Option<Baseline>> {
    let (kind, variable, usual, flags) = match source.extension().is_some_and(|it| it == "rs") {
        true => ("plain Rust", "RUSTC", &["rustc"][..], "-O --edition=2021 --crate-name=baseline"),
        false => ("C++", "CXX", &["g++", "c++", "clang++"][..], "-O2 -std=c++17"),
    };
    let named = env::var(variable).ok().filter(|name| !name.is_empty());
    let tried = named.as_deref().map_or(usual.to_vec(), |name| vec![name]);
    // A program that is found has its whole path.
    let mut compilers = tried.iter().filter_map(|line| line.parse::<Program>().ok());
    let Some(compiler) = compilers.find(|it| it.executable.is_file()) else {
        let tried = tried.join(", ");
        eprintln!("note: no {kind} compiler (tried {tried}), so {} is left out", source.display());
        return Ok(None);
    };
    let mut command = compiler.command();
    let status = command.args(flags.split(' ')).arg("-o").args([executable, source]).status();
    let status = status.with_context(|| format!("cannot run {}", compiler.executable.display()))?;
    ensure!(status.success(), "{} does not compile", source.display());
    Ok(Some(Baseline { program: Program::at(executable), kind }))
}
