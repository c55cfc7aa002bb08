//! A throwaway workspace, in a path with a space, whose crate `solver` is bundled.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use bundler::{Bundle, Compiler, Options};
use cargo_metadata::{Edition, MetadataCommand};
use tempfile::TempDir;

pub struct CaseWorkspace(TempDir);

/// For a file of this `edition` that has nothing but the local rustc.
fn options(edition: Edition) -> Options {
    let compiler = Compiler::new("rustc".as_ref()).unwrap();
    Options { edition, compiler, provided: BTreeMap::new(), cfg: Vec::new() }
}

impl CaseWorkspace {
    /// From an archive, in which each `--- crate/path` line starts a file under `crates/`. A
    /// manifest gets its `[package]` table, in edition 2021 unless it starts by naming another.
    pub fn new(archive: &str) -> Self {
        let workspace = Self(TempDir::with_prefix("scratch space ").unwrap());
        workspace.write("Cargo.toml", "[workspace]\nmembers = ['crates/*']\nresolver = '2'\n");
        workspace.write(".cargo/config.toml", "net.offline = true\n");
        for file in archive.split("\n--- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap_or((file, ""));
            let text = match path.strip_suffix("/Cargo.toml") {
                Some(name) => {
                    let edition =
                        if text.starts_with("edition") { "" } else { "edition = '2021'\n" };
                    format!("[package]\nname = '{name}'\nversion = '1.2.3'\n{edition}{text}")
                }
                None => text.replace('␍', "\r"),
            };
            workspace.write(&format!("crates/{path}"), &text);
        }
        workspace
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, path: &str, contents: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// What the solver prints when cargo builds it.
    pub fn run_with_cargo(&self) -> String {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(self.path("")).env("CARGO_TARGET_DIR", self.path("target"));
        cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        output_of(cargo.args(["run", "--release", "--quiet", "--package", "solver"]))
    }

    /// The solver's bundle, made with the options for its own edition as `adjust` leaves them.
    pub fn bundle(&self, adjust: impl FnOnce(&mut Options)) -> Result<Bundle> {
        let metadata = MetadataCommand::new().current_dir(self.path("")).no_deps().exec()?;
        let solver = metadata.packages.iter().find(|package| package.name == "solver").unwrap();
        let binary = solver.targets.iter().find(|target| target.is_bin()).unwrap();
        let mut options = options(solver.edition);
        adjust(&mut options);
        bundler::bundle(solver, binary, &options, &self.path("scratch"))
    }
}

/// The standard output of a `command` that must succeed.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
