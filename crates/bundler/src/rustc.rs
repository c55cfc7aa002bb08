//! Runs the compiler on one `main.rs`, in a folder that holds no other source.

use std::collections::HashSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::semver::Version;
use cargo_metadata::Edition;
use fs_err as fs;

use crate::compiler::{run, Compiler};
use crate::release::Release;

/// The name of the file that is compiled.
pub const SOURCE: &str = "main.rs";

/// The lint on items of std that are newer than a given version.
const TOO_NEW: &str = "clippy::incompatible_msrv";

/// A compiled bundle.
#[derive(Debug)]
pub struct Executable {
    /// Where it lies, which is in the scratch folder.
    pub path: PathBuf,
    /// What the compiler had to say.
    pub warnings: String,
}

/// The compiler, with the flags and the folder of one bundle.
#[derive(Clone, Debug)]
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
    /// The bytes of the source at which the errors lie.
    pub error_positions: Vec<usize>,
    pub warnings: Vec<rustfix::diagnostics::Diagnostic>,
}

impl Checked {
    /// The words between backticks in the first line of each error.
    pub fn blamed_words(&self) -> HashSet<&str> {
        let headlines = self.errors.lines().filter(|line| line.starts_with("error"));
        let quoted = headlines.flat_map(|line| line.split('`').skip(1).step_by(2));
        quoted.flat_map(|code| code.split(|c: char| c != '_' && !c.is_alphanumeric())).collect()
    }
}

impl Rustc {
    pub fn new(compiler: &Compiler, flags: Vec<String>, scratch: &Path) -> Result<Self> {
        let folder = path::absolute(scratch)?.join("rustc");
        fs::create_dir_all(&folder)?;
        Ok(Self { compiler: compiler.clone(), flags, folder })
    }

    /// The same, but with the usual compiler if this one is older than `version`.
    pub fn or_usual_before(&self, version: &Version) -> Result<Self> {
        let mut other = self.clone();
        if self.compiler.version() < version {
            other.compiler = Compiler::new("rustc".as_ref())?;
        }
        Ok(other)
    }

    /// Builds `source` with optimisation.
    pub fn build(&self, source: &str, edition: Edition) -> Result<Executable> {
        let mut command = self.command(&self.compiler.program, source, edition)?;
        let output = run(command.arg("-O").args(self.compiler.stack_flag()))?;
        let messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
        ensure!(
            output.status.success(),
            "the bundle does not compile in edition {edition} with rustc {}:\n{messages}",
            self.compiler.version()
        );
        let path = self.folder.join(format!("main{EXE_SUFFIX}"));
        Ok(Executable { path, warnings: messages })
    }

    /// The LLVM code of the program `source`, if it compiles.
    pub fn generate_code(&self, source: &str, edition: Edition) -> Result<Option<String>> {
        let mut command = self.command(&self.compiler.program, source, edition)?;
        command.args(["--emit=llvm-ir", "-Cdebug-assertions=no", "--cap-lints=allow"]);
        // With it, the comments name each function with its type arguments.
        command.arg("-Csymbol-mangling-version=v0");
        let compiles = run(&mut command)?.status.success();
        Ok(compiles.then(|| fs::read_to_string(self.folder.join("main.ll"))).transpose()?)
    }

    /// Checks whether the program `source` compiles.
    pub fn check(&self, source: &str, edition: Edition) -> Result<Checked> {
        self.lint(source, CrateType::Binary, edition, &[])
    }

    /// Checks `source` as a crate of this `kind`, with no lints but `lints`.
    pub fn lint(
        &self,
        source: &str,
        kind: CrateType,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Checked> {
        diagnose(&mut self.command(&self.compiler.program, source, edition)?, kind, lints)
    }

    /// Fails if clippy finds that `source` uses something of std that Rust `release` lacks.
    pub fn refuse_newer_than(
        &self,
        release: &Release,
        source: &str,
        edition: Edition,
    ) -> Result<()> {
        let clippy = self.compiler.tool("clippy-driver").context("the compiler has no clippy")?;
        fs::write(self.folder.join("clippy.toml"), format!("msrv = '{}'", release.first()))?;
        let mut command = self.command(&clippy, source, edition)?;
        command.env("CLIPPY_CONF_DIR", &self.folder).env_remove("CARGO_PKG_RUST_VERSION");
        let Checked { errors, mut warnings, .. } =
            diagnose(&mut command, CrateType::Binary, &[TOO_NEW])?;
        ensure!(errors.is_empty(), "clippy cannot check the bundle:\n{errors}");

        warnings.retain(|it| it.code.as_ref().is_some_and(|code| code.code == TOO_NEW));
        // Each message ends with the version that the item came in, between backticks.
        let words = warnings.iter().flat_map(|it| it.message.split('`'));
        let needed = words.filter_map(|word| word.parse::<Version>().ok()).max();
        let needed = needed.map_or("a newer Rust".into(), |version| format!("Rust {version}"));
        let report: String = warnings.iter().filter_map(|it| it.rendered.clone()).collect();
        ensure!(
            warnings.is_empty(),
            "the bundle needs {needed}, not {release}:\n{}",
            report.trim_end()
        );
        Ok(())
    }

    fn command(&self, program: &Path, source: &str, edition: Edition) -> Result<Command> {
        fs::write(self.folder.join(SOURCE), source)?;
        let mut command = Command::new(program);
        command.current_dir(&self.folder).args([SOURCE, "--edition", edition.as_str()]);
        command.args(&self.flags);
        Ok(command)
    }
}

/// Runs `command` as far as its diagnostics.
fn diagnose(command: &mut Command, kind: CrateType, lints: &[&str]) -> Result<Checked> {
    command.args(["--crate-type", kind.flag(), "--emit=metadata", "--error-format=json"]);
    command.arg("--cap-lints=allow");
    let output = run(command.args(lints.iter().map(|lint| format!("--force-warn={lint}"))))?;
    let log = String::from_utf8_lossy(&output.stderr);
    let (mut warnings, mut others) = (Vec::new(), Vec::new());
    for line in log.lines() {
        // rustfix keeps a diagnostic's level and its macro calls to itself.
        match serde_json::from_str::<Diagnostic>(line) {
            Ok(it) if it.level == DiagnosticLevel::Warning => {
                warnings.push(serde_json::from_str(line)?)
            }
            other => others.extend(other),
        }
    }
    let spans = others.iter().flat_map(|error| &error.spans).filter(|span| span.is_primary);
    let error_positions = spans.map(|span| outermost_call(span).byte_start as usize).collect();
    let errors = if output.status.success() {
        String::new()
    } else if others.is_empty() {
        format!("{}\n{log}", output.status)
    } else {
        others.into_iter().filter_map(|it| it.rendered).collect()
    };
    Ok(Checked { errors, error_positions, warnings })
}

/// The place of the macro call that `span` came from, or else `span` itself.
fn outermost_call(span: &DiagnosticSpan) -> &DiagnosticSpan {
    span.expansion.as_ref().map_or(span, |expansion| outermost_call(&expansion.span))
}

impl CrateType {
    fn flag(self) -> &'static str {
        match self {
            Self::Binary => "bin",
            Self::Library => "lib",
        }
    }
}
