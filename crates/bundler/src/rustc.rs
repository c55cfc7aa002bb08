//! Runs the compiler on one `main.rs`, in a folder that holds no other source.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::Edition;

use crate::inputs::Inputs;

/// A `rustc` that was found to run.
#[derive(Clone, Debug)]
pub struct Compiler {
    program: PathBuf,
    /// The target that it builds for.
    pub(crate) host: String,
}

/// A compiled bundle.
#[derive(Debug)]
pub struct Executable {
    /// Where it lies, which is in the scratch folder.
    pub path: PathBuf,
    /// What the compiler had to say.
    pub warnings: String,
    /// Those of the bundle, and what the compiler read besides.
    pub inputs: Inputs,
}

/// The compiler, with the flags and the folder of one bundle.
#[derive(Debug)]
pub struct Rustc {
    compiler: Compiler,
    flags: Vec<String>,
    folder: PathBuf,
}

/// Whether a source must have a `main`, from which `dead_code` starts.
#[derive(Clone, Copy)]
pub enum CrateType {
    Binary,
    Library,
}

/// What the compiler makes of a source, short of building it.
pub struct Checked {
    /// As the compiler prints them. Empty if the source compiles.
    pub errors: String,
    pub warnings: Vec<Diagnostic>,
}

impl Compiler {
    /// The compiler at the path `program`, or of that name on the `PATH`.
    ///
    /// # Errors
    /// If it cannot be run, or does not answer as rustc does.
    pub fn new(program: &Path) -> Result<Self> {
        let is_path = program.components().count() > 1;
        let program = if is_path { path::absolute(program)? } else { program.into() };
        let facts = String::from_utf8(run(Command::new(&program).arg("-vV"))?.stdout)?;
        let host = facts.lines().find_map(|line| line.strip_prefix("host: "));
        Ok(Self { program, host: host.context("`rustc -vV` names no host")?.into() })
    }
}

impl Rustc {
    pub fn new(compiler: &Compiler, flags: Vec<String>, scratch: &Path) -> Result<Self> {
        let folder = path::absolute(scratch)?.join("rustc");
        fs::create_dir_all(&folder)?;
        Ok(Self { compiler: compiler.clone(), flags, folder })
    }

    /// Builds `source`, which was made from `inputs`, with optimisation.
    pub fn build(&self, source: &str, edition: Edition, mut inputs: Inputs) -> Result<Executable> {
        let output = run(self.command(source, edition)?.args(["-O", "--emit=link,dep-info"]))?;
        let messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
        ensure!(
            output.status.success(),
            "the bundle does not compile in edition {edition}:\n{messages}"
        );
        // `option_env!` is left to the compiler, which lists each name as `# env-dep:NAME=value`.
        let dependencies = fs::read_to_string(self.folder.join("main.d"))?;
        for setting in dependencies.lines().filter_map(|line| line.strip_prefix("# env-dep:")) {
            inputs.note_variable(setting.split_once('=').map_or(setting, |(name, _)| name));
        }
        let path = self.folder.join(format!("main{EXE_SUFFIX}"));
        Ok(Executable { path, warnings: messages, inputs })
    }

    /// Checks `source` as a crate of this `kind`, with no lints but `lints`.
    pub fn lint(
        &self,
        source: &str,
        kind: CrateType,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Checked> {
        let mut command = self.command(source, edition)?;
        command.args(["--crate-type", kind.flag(), "--emit=metadata", "--error-format=json"]);
        command.arg("--cap-lints=allow");
        let output = run(command.args(lints.iter().map(|lint| format!("--force-warn={lint}"))))?;
        let log = String::from_utf8_lossy(&output.stderr);
        let diagnostics =
            log.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
        let (warnings, others): (Vec<_>, Vec<_>) =
            diagnostics.partition(|it| it.level == DiagnosticLevel::Warning);
        let errors = match output.status.success() {
            true => String::new(),
            false if others.is_empty() => format!("{}\n{log}", output.status),
            false => others.into_iter().filter_map(|it| it.rendered).collect(),
        };
        Ok(Checked { errors, warnings })
    }

    fn command(&self, source: &str, edition: Edition) -> Result<Command> {
        fs::write(self.folder.join("main.rs"), source)?;
        let mut command = Command::new(&self.compiler.program);
        command.current_dir(&self.folder).args(["main.rs", "--edition", edition.as_str()]);
        command.args(&self.flags);
        Ok(command)
    }
}

impl CrateType {
    fn flag(self) -> &'static str {
        match self {
            Self::Binary => "bin",
            Self::Library => "lib",
        }
    }
}

fn run(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run {}", command.get_program().display()))
}
