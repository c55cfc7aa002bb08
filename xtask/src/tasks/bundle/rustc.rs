//! Runs the compiler as a judge would: on one `main.rs`, in an empty folder.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::Edition;

/// Compiles `source` in `folder`. The compiler is the one that `RUSTC` names, if it is set.
pub fn compile(folder: &Path, source: &str, edition: Edition, flags: &[String]) -> Result<Output> {
    fs::write(folder.join("main.rs"), source)?;
    run(command()?.current_dir(folder).args(["main.rs", "--edition", edition.as_str()]).args(flags))
}

/// What the compiler makes of a source, short of building it.
pub struct Checked {
    pub compiles: bool,
    pub warnings: Vec<Diagnostic>,
}

/// Checks `source` as a crate of this `kind`, with no lints but `lints`.
pub fn lint(
    source: &str,
    kind: &str,
    edition: Edition,
    lints: &[&str],
    externs: &[String],
) -> Result<Checked> {
    let fixed =
        ["--crate-type", kind, "--emit=metadata", "--error-format=json", "--cap-lints=allow"];
    let mut flags = [&fixed.map(String::from), externs].concat();
    flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
    let output = compile(tempfile::tempdir()?.path(), source, edition, &flags)?;
    let log = String::from_utf8_lossy(&output.stderr);
    let diagnostics = log.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
    let warnings = diagnostics.filter(|it| it.level == DiagnosticLevel::Warning).collect();
    Ok(Checked { compiles: output.status.success(), warnings })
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
