//! Chooses the compiler that a bundle is tested with. It never downloads one.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use bundler::{Compiler, Release};

/// The compiler that is `named`, or that `RUSTC` names. Failing that, one of the `wanted` version
/// if rustup has it, and else the usual one.
pub fn choose(named: Option<&Path>, wanted: Option<&Release>) -> Result<Compiler> {
    let variable = env::var_os("RUSTC").filter(|name| !name.is_empty()).map(PathBuf::from);
    if let Some(program) = named.or(variable.as_deref()) {
        return Compiler::new(program);
    }
    let usual = Compiler::new("rustc".as_ref())?;
    let wanted = wanted.filter(|release| !release.covers(usual.version()));
    Ok(wanted.and_then(installed).unwrap_or(usual))
}

/// A toolchain's name, such as `stable`, need not tell its version, so each is asked.
fn installed(release: &Release) -> Option<Compiler> {
    let list = rustup(&["toolchain", "list"])?;
    let names = list.lines().filter_map(|line| line.split_whitespace().next());
    let paths = names.filter_map(|name| rustup(&["which", "--toolchain", name, "rustc"]));
    let mut compilers = paths.filter_map(|path| Compiler::new(path.trim_end().as_ref()).ok());
    compilers.find(|compiler| release.covers(compiler.version()))
}

/// What rustup prints, if it is there and succeeds.
fn rustup(arguments: &[&str]) -> Option<String> {
    let output = Command::new("rustup").args(arguments).env("RUSTUP_AUTO_INSTALL", "0").output();
    String::from_utf8(output.ok().filter(|output| output.status.success())?.stdout).ok()
}
