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
use std::io::ErrorKind;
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

struct Language {
    name: &'static str,
    /// The variable that names a compiler, in place of the usual `compilers`.
    variable: &'static str,
    compilers: &'static [&'static str],
    flags: &'static [&'static str],
}

const CPP: Language = Language {
    name: "C++",
    variable: "CXX",
    compilers: &["g++", "c++", "clang++"],
    flags: &["-O2", "-std=c++17"],
};

const RUST: Language = Language {
    name: "plain Rust",
    variable: "RUSTC",
    compilers: &["rustc"],
    flags: &["-O", "--edition=2021", "--crate-name=baseline"],
};

/// `None` if there is no compiler for it.
fn compile(source: &Path, executable: &Path) -> Result<Option<Baseline>> {
    let language = if source.extension().is_some_and(|it| it == "rs") { RUST } else { CPP };
    let named = env::var(language.variable).unwrap_or_default();
    let compilers = if named.is_empty() { language.compilers } else { &[named.as_str()] };
    for compiler in compilers {
        let mut command = compiler.parse::<Program>()?.command();
        match command.args(language.flags).arg("-o").args([executable, source]).status() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            status => {
                let status = status.with_context(|| format!("cannot run {compiler}"))?;
                ensure!(status.success(), "{} does not compile", source.display());
                return Ok(Some(Baseline {
                    program: Program::at(executable),
                    kind: language.name,
                }));
            }
        }
    }
    let (name, tried) = (language.name, compilers.join(", "));
    eprintln!("note: no {name} compiler (tried {tried}), so {} is left out", source.display());
    Ok(None)
}
