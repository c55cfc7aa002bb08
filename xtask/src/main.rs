//! `cargo xtask`: checks, stresses, times and bundles the solvers under `crates/`.

mod bundle;

use std::process::ExitCode;

use clap::Parser;

/// Checks, stresses, times and bundles the solvers under crates/.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Join a solver and its libraries into one file for an online judge
    Bundle(bundle::Args),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Bundle(args) => bundle::run(&args),
    }
}
