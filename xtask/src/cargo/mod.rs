//! Release builds. Cargo says where each executable went, so no target folder is guessed.

mod printing;
mod source;

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::{Message, Package, Target};

use crate::workspace::Problem;
pub use printing::refuse_mixed_printing;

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

/// Builds the problem's solver and, in the same run of cargo, its `kit`. The compiler's messages
/// go to standard error. Each problem is built alone, so a broken one cannot hide the others.
pub fn build(problem: &Problem, kit: Option<&Target>, profile: Profile) -> Result<Built> {
    refuse_mixed_printing(problem)?;
    let solver = problem.binary()?;
    let messages = compile(problem, [solver].into_iter().chain(kit), profile)?;
    let solver = executable(&messages, solver)?;
    Ok(Built { solver, kit: kit.map(|kit| executable(&messages, kit)).transpose()? })
}

pub fn build_solver(problem: &Problem) -> Result<PathBuf> {
    Ok(build(problem, None, Profile::default())?.solver)
}

/// Builds the problem's kit, if it has one.
pub fn build_kit(problem: &Problem) -> Result<Option<PathBuf>> {
    problem.kit().map(|kit| build_example(problem, &kit.name)).transpose()
}

pub fn build_example(problem: &Problem, name: &str) -> Result<PathBuf> {
    let example = problem.package.targets.iter().find(|it| it.is_example() && it.name == name);
    let example = example.with_context(|| format!("there is no example `{name}`"))?;
    executable(&compile(problem, [example], Profile::default())?, example)
}

/// Builds these solvers side by side, so that their own builds find the work done. It says
/// nothing, and leaves what fails to those.
pub fn build_ahead(solvers: &[Package]) {
    let mut cargo = command();
    cargo.args(["build", "--release", "--keep-going", "--bins"]);
    cargo.args(solvers.iter().map(|package| format!("--package={}", package.id)));
    let _ = cargo.stdout(Stdio::null()).stderr(Stdio::null()).status();
}

/// The cargo that started xtask.
pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Returns cargo's messages on what it has built.
fn compile<'a>(
    problem: &Problem,
    targets: impl IntoIterator<Item = &'a Target>,
    profile: Profile,
) -> Result<Vec<u8>> {
    let mut cargo = command();
    cargo.args(["build", "--quiet", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args(if profile.debug { &CHECKED_PROFILE[..] } else { &["--release"] });
    cargo.args(["--manifest-path", problem.package.manifest_path.as_str()]);
    for target in targets {
        cargo.args([if target.is_example() { "--example" } else { "--bin" }, &target.name]);
    }
    Ok(cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?.stdout)
}

fn executable(messages: &[u8], target: &Target) -> Result<PathBuf> {
    Message::parse_stream(messages)
        .find_map(|message| match message {
            Ok(Message::CompilerArtifact(built))
                if built.target.name == target.name && built.target.kind == target.kind =>
            {
                built.executable
            }
            _ => None,
        })
        .map(PathBuf::from)
        .with_context(|| format!("{} does not compile", target.name))
}
