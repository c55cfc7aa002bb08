//! Release builds. Cargo says where each executable went, so no target folder is guessed.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};
use cargo_metadata::Message;

use crate::workspace::Problem;

/// Builds the problem's solver and returns its executable. The compiler's messages go to
/// standard error. Each problem is built alone, so a broken one cannot hide the others.
pub fn build_solver(problem: &Problem) -> Result<PathBuf> {
    build(problem, "--bin", &problem.binary()?.name)
}

/// Builds the example `<problem>-kit`, with the generator, oracle and workloads, if there is one.
pub fn build_kit(problem: &Problem) -> Result<Option<PathBuf>> {
    let mut examples = problem.package.targets.iter().filter(|target| target.is_example());
    let kit = examples.find(|example| example.name.ends_with("-kit"));
    kit.map(|kit| build_example(problem, &kit.name)).transpose()
}

pub fn build_example(problem: &Problem, name: &str) -> Result<PathBuf> {
    build(problem, "--example", name)
}

/// The cargo that started xtask.
pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn build(problem: &Problem, kind: &str, name: &str) -> Result<PathBuf> {
    let output = command()
        .args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"])
        .args(["--manifest-path", problem.package.manifest_path.as_str(), kind, name])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "{name} does not compile");
    Message::parse_stream(&output.stdout[..])
        .find_map(|message| match message {
            Ok(Message::CompilerArtifact(built)) if built.target.name == name => built.executable,
            _ => None,
        })
        .map(PathBuf::from)
        .with_context(|| format!("cargo built no executable for {name}"))
}
