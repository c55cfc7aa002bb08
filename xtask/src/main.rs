//! `cargo xtask`: checks, stresses, times, bundles and submits the solvers under `crates/`.
//!
//! Each command is one module of `tasks`. They share one way to find a problem (`workspace`), read
//! its `settings`, build it (`cargo`), run it (`process`) and judge it (`judge`), one table of online
//! `judges`, and one way to write a user's `files`.

mod cargo;
mod files;
mod judge;
mod judges;
mod process;
mod progress;
mod settings;
mod tasks;
mod text;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::tasks::{bench, bundle, check, listen, new, stress, submit};

/// Checks, stresses, times, bundles and submits the solvers under crates/.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every solver on its fixtures
    CheckAll(check::SnapshotArgs),
    /// Run one solver on its fixtures, or on a judge's test data
    Check(check::CheckArgs),
    /// Start a new problem from a small working solver, or import it from a file
    New(new::NewArgs),
    /// Import the problems that the Competitive Companion browser extension posts
    Listen(listen::ListenArgs),
    /// Run a solver beside its oracle on random inputs, and shrink one that fails
    Stress(stress::StressArgs),
    /// Time the solvers beside a baseline
    Bench(bench::BenchArgs),
    /// Join a solver and its libraries into one file for an online judge
    Bundle(bundle::Args),
    /// Bundle and test a solver, and hand it to its judge's own client
    Submit(submit::SubmitArgs),
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        print_error(&error);
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    process::handle_signals()?;
    match task {
        Task::CheckAll(args) => check::run_all(&args),
        Task::Check(args) => check::run(&args),
        Task::New(args) => new::run(&args),
        Task::Listen(args) => listen::run(&args),
        Task::Stress(args) => stress::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Bundle(args) => bundle::run(&args),
        Task::Submit(args) => submit::run(&args),
    }
}

fn print_error(error: &anyhow::Error) {
    eprintln!("{} {error:#}", console::style("error:").for_stderr().red().bold());
}
