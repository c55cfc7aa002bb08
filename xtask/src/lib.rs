//! The tasks that check, stress, time, bundle and submit the solvers under `crates/`. Two binaries
//! run them: `xtask` in a clone, and `cargo-gridcore` once it is installed.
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
mod version;
mod workspace;

use std::any::Any;
use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use anyhow::{anyhow, Result};
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::tasks::{bench, bundle, check, init, listen, new, stress, submit};

/// Checks, stresses, times, bundles and submits the solvers under crates/.
#[derive(Parser)]
#[command(name = "gridcore", version, no_binary_name = true)]
enum Task {
    /// Run every solver on its fixtures
    CheckAll(check::SnapshotArgs),
    /// Run one solver on its fixtures, or on a judge's test data
    Check(check::CheckArgs),
    /// Make a workspace of your own, which takes gridcore from git
    Init(init::InitArgs),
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

/// Runs the task that `args` name. `command` is what the user typed before them.
pub fn main(command: &'static str, args: impl Iterator<Item = OsString>) -> ExitCode {
    let matches = Task::command().bin_name(command).get_matches_from(args);
    // `println!` tells of a full disk by panicking. Unwinding cleans up, as an error would.
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match failed_print(panic.payload()) {
        Some(message) => print_error(&anyhow!("{message}")),
        None => report_bug(panic),
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| run(Task::from_arg_matches(&matches)?))) {
        Ok(result) => result.inspect_err(print_error).unwrap_or(ExitCode::FAILURE),
        Err(payload) if failed_print(&*payload).is_some() => ExitCode::FAILURE,
        Err(payload) => panic::resume_unwind(payload),
    }
}

fn failed_print(payload: &(dyn Any + Send)) -> Option<&String> {
    payload.downcast_ref::<String>().filter(|message| message.starts_with("failed printing to"))
}

fn run(task: Task) -> Result<ExitCode> {
    process::handle_signals()?;
    match task {
        Task::CheckAll(args) => check::run_all(&args),
        Task::Check(args) => check::run(&args),
        Task::Init(args) => init::run(&args),
        Task::New(args) => new::run(&args),
        Task::Listen(args) => listen::run(&args),
        Task::Stress(args) => stress::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Bundle(args) => bundle::run(&args),
        Task::Submit(args) => submit::run(&args),
    }
}

fn print_error(error: &anyhow::Error) {
    let label = console::style("error:").for_stderr().red().bold();
    // If this fails too, there is nowhere to say so.
    let _ = writeln!(io::stderr(), "{label} {error:#}");
}
