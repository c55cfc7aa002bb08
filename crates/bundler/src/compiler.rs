//! A compiler, and the tools that came with it.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::{panic, thread};

use anyhow::{ensure, Context, Result};
use rustc_version::{Version, VersionMeta};

/// A `rustc` that was found to run.
#[derive(Clone, Debug)]
pub struct Compiler {
    pub(crate) program: PathBuf,
    facts: VersionMeta,
}

impl Compiler {
    /// The compiler at the path `program`, or of that name on the `PATH`.
    ///
    /// # Errors
    /// If it cannot be run, or does not answer as rustc does.
    pub fn new(program: &Path) -> Result<Self> {
        let is_path = program.components().count() > 1;
        let program = if is_path { path::absolute(program)? } else { program.into() };
        let facts = VersionMeta::for_command(Command::new(&program))
            .with_context(|| format!("cannot run {} as rustc", program.display()))?;
        Ok(Self { program, facts })
    }

    /// Its version of Rust.
    #[must_use]
    pub fn version(&self) -> &Version {
        &self.facts.semver
    }

    /// Whether it came with clippy, which [`Bundle::refuse_newer_than`] needs.
    ///
    /// [`Bundle::refuse_newer_than`]: crate::Bundle::refuse_newer_than
    #[must_use]
    pub fn has_clippy(&self) -> bool {
        self.tool("clippy-driver").is_some()
    }

    /// The target that it builds for.
    pub(crate) fn host(&self) -> &str {
        &self.facts.host
    }

    /// Windows fixes a program's stack when it is linked, at 1 MB unless told. This only reserves
    /// 1 GB, so that the memory limit bounds recursion, as it does elsewhere.
    pub(crate) fn stack_flag(&self) -> Option<&'static str> {
        match self.host().split_once("-pc-windows-")? {
            ("i686", _) => None, // Each thread of the system's would reserve as much.
            (_, "msvc") => Some("-Clink-arg=/STACK:1073741824"),
            _ => Some("-Clink-arg=-Wl,--stack,1073741824"),
        }
    }

    /// The program `name` of the same toolchain, if that has one.
    pub(crate) fn tool(&self, name: &str) -> Option<PathBuf> {
        let sysroot = output_of(Command::new(&self.program).arg("--print=sysroot")).ok()?;
        let path = Path::new(sysroot.trim_end()).join("bin").join(format!("{name}{EXE_SUFFIX}"));
        path.is_file().then_some(path)
    }
}

/// The symbols that LLVM code names: each `@name` or `@"name"`.
pub fn llvm_symbols(llvm: &str) -> impl Iterator<Item = &str> {
    llvm.split('@').skip(1).filter_map(|rest| match rest.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => rest.split(|c: char| !c.is_alphanumeric() && !"_.$-".contains(c)).next(),
    })
}

/// Does two things at once.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}

/// Runs `command`. Only a failure to run it at all is an error.
pub fn run(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run {}", command.get_program().display()))
}

/// The standard output of a `command` that must succeed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    let (program, complaint) = (command.get_program(), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{} failed:\n{}", program.display(), complaint.trim_end());
    Ok(String::from_utf8(output.stdout)?)
}
