//! `cargo xtask bundle`: one source file for an online judge.

use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// The crate under crates/ to bundle
    problem: String,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("cannot bundle {} yet", args.problem)
}
