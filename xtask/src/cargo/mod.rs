//! Release builds. Cargo says where each executable went, so no target folder is guessed.

mod symbols;

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message, Package, Target};

use crate::workspace::Problem;

/// A release build with a debug build's checks, so that the time limit still holds. It has a
/// folder of its own, so neither build undoes the other.
const CHECKED_PROFILE: [&str; 4] = [
    "--profile=checked",
    "--config=profile.checked.inherits='release'",
    "--config=profile.checked.debug-assertions=true",
    "--config=profile.checked.overflow-checks=true",
];

/// How the solver is built.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Profile {
    /// Panic on an overflow and on a false debug_assert!, as a debug build does
    #[arg(long)]
    pub debug: bool,
}

pub struct Built {
    pub solver: PathBuf,
    pub kit: Option<PathBuf>,
}

/// Builds the problem's solver and, in the same run of cargo, its `kit`, to be judged. Each problem
/// is built alone, so a broken one cannot hide the others.
pub fn build(problem: &Problem, kit: Option<&Target>, profile: Profile) -> Result<Built> {
    let solver = problem.binary()?;
    let cargo = quick_build([&problem.package], profile);
    let built = compile(cargo, problem, [solver].into_iter().chain(kit))?;
    // With an output file, `print!` goes elsewhere.
    if problem.judging.files.output.is_none() {
        symbols::refuse_two_buffers(artifact(&built, solver)?)?;
    }
    let solver = executable(&built, solver)?;
    Ok(Built { solver, kit: kit.map(|kit| executable(&built, kit)).transpose()? })
}

/// Refuses a solver whose lines could come out of order. That takes a build, as for `check`.
pub fn refuse_mixed_printing(problem: &Problem) -> Result<()> {
    build(problem, None, Profile::default()).map(drop)
}

/// Builds the problem's kit, if it has one.
pub fn build_kit(problem: &Problem) -> Result<Option<PathBuf>> {
    let cargo = quick_build([&problem.package], Profile::default());
    problem.kit().map(|kit| executable(&compile(cargo, problem, [kit])?, kit)).transpose()
}

/// Builds the solver to be timed, just as `cargo build --release` does.
pub fn build_solver(problem: &Problem) -> Result<PathBuf> {
    refuse_mixed_printing(problem)?;
    build_in_full(problem, problem.binary()?)
}

/// The same for an example.
pub fn build_example(problem: &Problem, name: &str) -> Result<PathBuf> {
    let example = problem.package.targets.iter().find(|it| it.is_example() && it.name == name);
    build_in_full(problem, example.with_context(|| format!("there is no example `{name}`"))?)
}

fn build_in_full(problem: &Problem, target: &Target) -> Result<PathBuf> {
    let mut cargo = command();
    cargo.args(["build", "--release"]);
    executable(&compile(cargo, problem, [target])?, target)
}

/// Builds these solvers side by side, so that their own builds find the work done. It says
/// nothing, and leaves what fails to those.
pub fn build_ahead(solvers: &[Package]) {
    let mut cargo = quick_build(solvers, Profile::default());
    cargo.args(["--keep-going", "--bins"]);
    cargo.args(solvers.iter().map(|package| format!("--package={}", package.id)));
    let _ = cargo.stdout(Stdio::null()).stderr(Stdio::null()).status();
}

/// The cargo that started xtask.
pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// An optimised build in which an edit to one of the `solvers` compiles only what it has changed.
/// Their libraries are those of any release build. Whatever the user's profile says, the functions
/// of each crate keep their [`symbols`], and those that were dropped leave no trace.
fn quick_build<'a>(solvers: impl IntoIterator<Item = &'a Package>, profile: Profile) -> Command {
    let mut cargo = command();
    cargo.args(["build", "--config=profile.release.lto=false"]);
    cargo.args(if profile.debug { &CHECKED_PROFILE[..] } else { &["--release"] });
    for solver in solvers {
        let table = format!("--config=profile.release.package.'{}'", solver.name);
        cargo.args([format!("{table}.incremental=true"), format!("{table}.strip='debuginfo'")]);
    }
    cargo
}

/// Runs `cargo` on the `targets`, and returns what it has built. The compiler's messages go to
/// standard error.
fn compile<'a>(
    mut cargo: Command,
    problem: &Problem,
    targets: impl IntoIterator<Item = &'a Target>,
) -> Result<Vec<Artifact>> {
    cargo.args(["--quiet", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args(["--manifest-path", problem.package.manifest_path.as_str()]);
    for target in targets {
        cargo.args([if target.is_example() { "--example" } else { "--bin" }, &target.name]);
    }
    let messages = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?.stdout;
    let built = Message::parse_stream(&messages[..]).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(built)) => Some(built),
        _ => None,
    });
    Ok(built.collect())
}

fn artifact<'a>(built: &'a [Artifact], target: &Target) -> Result<&'a Artifact> {
    let found =
        built.iter().find(|it| it.target.name == target.name && it.target.kind == target.kind);
    found.with_context(|| format!("{} does not compile", target.name))
}

fn executable(built: &[Artifact], target: &Target) -> Result<PathBuf> {
    let file = artifact(built, target)?.executable.clone();
    file.map(PathBuf::from).with_context(|| format!("{} is no program", target.name))
}
