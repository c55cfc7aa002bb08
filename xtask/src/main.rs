//! `cargo xtask`, which cargo builds and runs in a clone.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    xtask::main("cargo xtask", env::args_os().skip(1))
}
