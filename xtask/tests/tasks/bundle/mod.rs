//! `cargo xtask bundle`.

mod command;
mod destination;
mod judges;
mod submission;

#[cfg(unix)]
use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf};

use crate::scratch::{Scratch, ECHO};

/// A workspace with one problem, which copies its input.
fn echo(name: &str) -> Scratch {
    let scratch = workspace("");
    scratch.solver(name, "", ECHO);
    scratch
}

/// Writes an executable shell script, and returns its full path.
#[cfg(unix)]
pub fn script(scratch: &Scratch, path: &str, body: &str) -> PathBuf {
    let path = scratch.write(path, format!("#!/bin/sh\n{body}\n")).path(path);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// A workspace from an archive, in which each `--- crate/path` line starts a file under `crates/`.
/// A manifest gets its `[package]` table, in edition 2021 unless it starts by naming another.
fn workspace(archive: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("xtask/judges.toml", include_str!("../../../judges.toml"));
    for file in archive.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        let text = match path.strip_suffix("/Cargo.toml") {
            Some(name) => {
                let edition = if text.starts_with("edition") { "" } else { "edition = \"2021\"\n" };
                format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\n{edition}{text}")
            }
            None => text.replace('␍', "\r"),
        };
        scratch.write(&format!("crates/{path}"), text);
    }
    scratch
}
