//! Runs the compiler as a judge would: on one `main.rs`, in an empty folder.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result};
use cargo_metadata::Edition;

/// Compiles `source` in `folder`. The compiler is the one that `RUSTC` names, if it is set.
pub fn compile(folder: &Path, source: &str, edition: Edition, flags: &[String]) -> Result<Output> {
    fs::write(folder.join("main.rs"), source)?;
    run(command()?.current_dir(folder).args(["main.rs", "--edition", edition.as_str()]).args(flags))
}

/// The target that the compiler builds for.
pub fn host() -> Result<String> {
    let facts = String::from_utf8(run(command()?.arg("-vV"))?.stdout)?;
    let host = facts.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("`rustc -vV` names no host")?.into())
}

fn command() -> Result<Command> {
    let program = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let is_path = program.components().count() > 1;
    Ok(Command::new(if is_path { path::absolute(program)? } else { program }))
}

fn run(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run {}", command.get_program().display()))
}
