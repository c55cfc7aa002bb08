//! Compiles the C++ file that a problem names as its baseline:
//!
//! ```toml
//! [package.metadata.bench]
//! baseline = "baseline.cpp"
//! ```
//!
//! It is run with the name of the problem or the example as its argument, so that one file can
//! serve several.

use std::env;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use serde::Deserialize;

use crate::process::Program;
use crate::settings;
use crate::workspace::{Problem, Workspace};

/// `None` if the problem names no baseline, or if there is no compiler for it.
pub fn build(workspace: &Workspace, problem: &Problem) -> Result<Option<PathBuf>> {
    let table: BenchTable = settings::table(&problem.package, "bench")?;
    let Some(source) = table.baseline.map(|path| problem.dir.join(path)) else { return Ok(None) };
    let dir = workspace.target.join("baselines");
    fs_err::create_dir_all(&dir)?;
    let executable = dir.join(format!("{}{}", problem.name, env::consts::EXE_SUFFIX));

    let compilers = match env::var("CXX") {
        Ok(line) if !line.is_empty() => vec![line],
        _ => ["g++", "c++", "clang++"].map(String::from).to_vec(),
    };
    for compiler in &compilers {
        let mut command = compiler.parse::<Program>()?.command();
        match command.args(["-O2", "-std=c++17", "-o"]).args([&executable, &source]).status() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            status => {
                let status = status.with_context(|| format!("cannot run {compiler}"))?;
                ensure!(status.success(), "{} does not compile", source.display());
                return Ok(Some(executable));
            }
        }
    }
    let tried = compilers.join(", ");
    eprintln!("note: no C++ compiler (tried {tried}), so {} is timed alone", problem.name);
    Ok(None)
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct BenchTable {
    baseline: Option<PathBuf>,
}
