//! `cargo gridcore`: the same tasks as `cargo xtask`, installed once for every workspace.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut args = env::args_os().skip(1).peekable();
    // Cargo passes the name of its subcommand first.
    args.next_if(|first| first == "gridcore");
    xtask::main("cargo gridcore", args)
}
