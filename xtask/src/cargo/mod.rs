//! Release builds of the sources as they are now.

mod fresh;
mod printing;
mod run;
pub mod sources;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Package, Target};

use crate::workspace::{Problem, Workspace};
use sources::Sources;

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
pub fn build(
    workspace: &Workspace,
    problem: &Problem,
    kit: Option<&Target>,
    profile: Profile,
) -> Result<Built> {
    let solver = problem.binary()?;
    let cargo = quick_build([&problem.package], profile);
    let built = compile(workspace, cargo, problem, [solver].into_iter().chain(kit))?;
    let solver = executable(&built, solver)?;
    printing::refuse_two_buffers(workspace, problem, &built, profile)?;
    Ok(Built { solver, kit: kit.map(|kit| executable(&built, kit)).transpose()? })
}

/// Refuses a solver whose lines could come out of order. That takes a build, as for `check`.
pub fn refuse_mixed_printing(workspace: &Workspace, problem: &Problem) -> Result<()> {
    build(workspace, problem, None, Profile::default()).map(drop)
}

/// Builds the problem's kit, if it has one.
pub fn build_kit(workspace: &Workspace, problem: &Problem) -> Result<Option<PathBuf>> {
    let cargo = quick_build([&problem.package], Profile::default());
    let build = |kit| executable(&compile(workspace, cargo, problem, [kit])?, kit);
    problem.kit().map(build).transpose()
}

/// Builds the solver to be timed, just as `cargo build --release` does.
pub fn build_solver(workspace: &Workspace, problem: &Problem) -> Result<PathBuf> {
    refuse_mixed_printing(workspace, problem)?;
    build_in_full(workspace, problem, problem.binary()?)
}

/// The same for an example.
pub fn build_example(workspace: &Workspace, problem: &Problem, name: &str) -> Result<PathBuf> {
    let example = problem.package.targets.iter().find(|it| it.is_example() && it.name == name);
    let example = example.with_context(|| format!("there is no example `{name}`"))?;
    build_in_full(workspace, problem, example)
}

fn build_in_full(workspace: &Workspace, problem: &Problem, target: &Target) -> Result<PathBuf> {
    let mut cargo = command();
    cargo.args(["build", "--release"]);
    executable(&compile(workspace, cargo, problem, [target])?, target)
}

/// Builds all solvers side by side, so that their own builds find the work done. It leaves what
/// fails to those.
pub fn build_ahead(workspace: &Workspace) {
    let solvers = &workspace.solvers;
    let mut cargo = quick_build(solvers, Profile::default());
    cargo.arg("--bins").args(solvers.iter().map(|package| format!("--package={}", package.id)));
    let code = solvers.iter().flat_map(|it| Sources::of_package(workspace, it).code).collect();
    let _ = fresh::build(workspace, cargo, Sources { code, ..Sources::default() });
}

/// The cargo that started xtask.
pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Where xtask keeps what it knows of earlier builds. It may be deleted at any time.
pub fn notes_folder(workspace: &Workspace) -> PathBuf {
    workspace.target.join("xtask")
}

/// An optimised build in which an edit to one of the `solvers` compiles only what it has changed.
/// Their libraries are those of any release build. Whatever the user's profile says, the functions
/// keep their names, by which [`printing`] knows them.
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
    workspace: &Workspace,
    mut cargo: Command,
    problem: &Problem,
    targets: impl IntoIterator<Item = &'a Target>,
) -> Result<Vec<Artifact>> {
    let package = &problem.package;
    cargo.args(["--manifest-path", package.manifest_path.as_str()]);
    for target in targets {
        cargo.args([if target.is_example() { "--example" } else { "--bin" }, &target.name]);
    }
    let (outcome, read) = fresh::build(workspace, cargo, Sources::of_package(workspace, package))?;
    eprint!("{}", outcome.messages);
    sources::remember(workspace, package, &read)?;
    Ok(outcome.artifacts)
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
