//! Runs the compiler on one `main.rs`, in a folder that holds no other source.

use std::collections::HashSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::semver::Version;
use cargo_metadata::Edition;
use fs_err as fs;

use crate::compiler::{run, Compiler};
use crate::release::Release;
use crate::tokens::words_in;

/// The name of the file that is compiled.
pub const SOURCE: &str = "main.rs";

/// The lint on items of std that are newer than a given version.
const TOO_NEW: &str = "clippy::incompatible_msrv";

const EMIT_MIR: &str = "--emit=mir";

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
    scratch: PathBuf,
}

/// What the compiler makes of a source, short of building it.
pub struct Checked {
    /// As the compiler prints them. Empty if the source compiles.
    pub errors: String,
    /// The bytes of the source at which the errors lie.
    pub error_positions: Vec<usize>,
    pub warnings: Vec<rustfix::diagnostics::Diagnostic>,
    /// The compiler's own form of the code, if that was asked for and the source compiles.
    pub mir: String,
}

impl Checked {
    /// The words between backticks in the first line of each error.
    pub fn blamed_words(&self) -> HashSet<&str> {
        let headlines = self.errors.lines().filter(|line| line.starts_with("error"));
        headlines.flat_map(|line| line.split('`').skip(1).step_by(2)).flat_map(words_in).collect()
    }
}

impl Rustc {
    pub fn new(compiler: &Compiler, flags: Vec<String>, scratch: &Path) -> Result<Self> {
        Ok(Self { compiler: compiler.clone(), flags, scratch: path::absolute(scratch)? })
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
        let output = self.run(command.arg("-O").args(self.compiler.stack_flag()))?;
        let messages = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
        ensure!(
            output.status.success(),
            "the bundle does not compile in edition {edition} with rustc {}:\n{messages}",
            self.compiler.version()
        );
        let path = self.folder(edition).join(format!("main{EXE_SUFFIX}"));
        Ok(Executable { path, warnings: messages })
    }

    /// Checks whether the program `source` compiles.
    pub fn check(&self, source: &str, edition: Edition) -> Result<Checked> {
        self.diagnose(&self.compiler.program, source, edition, &["--emit=metadata"])
    }

    /// Checks `source`, which needs no `main`, with no lints but those of `group`.
    pub fn lint(&self, source: &str, edition: Edition, group: &str) -> Result<Checked> {
        let flags = ["--emit=metadata", "--crate-type=lib", "--force-warn", group];
        self.diagnose(&self.compiler.program, source, edition, &flags)
    }

    /// Checks `source`, which needs no `main`, as far as its MIR.
    pub fn lower(&self, source: &str, edition: Edition) -> Result<Checked> {
        self.diagnose(&self.compiler.program, source, edition, &[EMIT_MIR, "--crate-type=lib"])
    }

    /// The same for a program, with the lints on unused code. It comes with the LLVM code of all
    /// that `main` can reach, if it compiles.
    pub fn survey(&self, source: &str, edition: Edition) -> Result<Option<(Checked, String)>> {
        let lints = ["--force-warn=dead_code", "--force-warn=unused_imports"];
        let llvm = ["--emit=llvm-ir", "-Cno-prepopulate-passes", "-Ccodegen-units=1"];
        let names_with_types = "-Csymbol-mangling-version=v0";
        let flags = [&[EMIT_MIR, names_with_types][..], &lints, &llvm].concat();
        let checked = self.diagnose(&self.compiler.program, source, edition, &flags)?;
        if !checked.errors.is_empty() {
            return Ok(None);
        }
        Ok(Some((checked, fs::read_to_string(self.folder(edition).join("main.ll"))?)))
    }

    /// Fails if clippy finds that `source` uses something of std that Rust `release` lacks.
    pub fn refuse_newer_than(
        &self,
        release: &Release,
        source: &str,
        edition: Edition,
    ) -> Result<()> {
        let clippy = self.compiler.tool("clippy-driver").context("the compiler has no clippy")?;
        let msrv = format!("msrv = '{}'", release.first());
        // In a folder of its own, clippy can run while the bundle is built.
        let this = Self { scratch: self.scratch.join("clippy"), ..self.clone() };
        fs::create_dir_all(&this.scratch)?;
        fs::write(this.scratch.join("clippy.toml"), msrv)?;
        let flags = ["--emit=metadata", "--force-warn", TOO_NEW];
        let Checked { errors, mut warnings, .. } =
            this.diagnose(&clippy, source, edition, &flags)?;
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

    /// Each edition has its own, so that two can be compiled at once.
    fn folder(&self, edition: Edition) -> PathBuf {
        self.scratch.join(edition.as_str())
    }

    fn command(&self, program: &Path, source: &str, edition: Edition) -> Result<Command> {
        let folder = self.folder(edition);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(SOURCE), source)?;
        let mut command = Command::new(program);
        command.current_dir(folder).args([SOURCE, "--edition", edition.as_str()]).args(&self.flags);
        command.env("CLIPPY_CONF_DIR", &self.scratch).env_remove("CARGO_PKG_RUST_VERSION");
        Ok(command)
    }

    /// A full disk is no fault of the code, and must not be taken for one.
    fn run(&self, command: &mut Command) -> Result<Output> {
        let output = run(command)?;
        let log = String::from_utf8_lossy(&output.stderr);
        let is_full =
            ["No space left on device", "(os error 112)"].iter().any(|it| log.contains(it));
        let folder = self.scratch.display();
        ensure!(output.status.success() || !is_full, "no space is left for rustc in {folder}");
        Ok(output)
    }

    /// Runs `program` with these `flags`, and with no lints but those that they force.
    fn diagnose(
        &self,
        program: &Path,
        source: &str,
        edition: Edition,
        flags: &[&str],
    ) -> Result<Checked> {
        let mut command = self.command(program, source, edition)?;
        command.args(["--error-format=json", "--cap-lints=allow", "-Cdebug-assertions=no"]);
        let output = self.run(command.args(flags))?;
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
        let has_mir = errors.is_empty() && flags.contains(&EMIT_MIR);
        let mir = has_mir.then(|| fs::read_to_string(self.folder(edition).join("main.mir")));
        Ok(Checked { errors, error_positions, warnings, mir: mir.transpose()?.unwrap_or_default() })
    }
}

/// The place of the macro call that `span` came from, or else `span` itself.
fn outermost_call(span: &DiagnosticSpan) -> &DiagnosticSpan {
    span.expansion.as_ref().map_or(span, |expansion| outermost_call(&expansion.span))
}
