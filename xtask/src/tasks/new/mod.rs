//! `cargo xtask new`: a small working problem to edit, copied from `xtask/template/`.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};

use crate::cargo;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The name of the package, its binary and its two folders
    name: String,
}

pub fn run(Args { name }: &Args) -> Result<ExitCode> {
    let root = Workspace::find()?.root;
    check_form(name).with_context(|| format!("`{name}` cannot name a problem"))?;
    check_free(name, &root).with_context(|| format!("the name `{name}` is taken"))?;
    if let Err(error) = create(name, &root) {
        // Half a crate would break every cargo command. Both folders are known to be ours.
        for parent in PARENTS {
            let _ = fs::remove_dir_all(root.join(parent).join(name));
        }
        return Err(error);
    }
    println!(
        "\
Created crates/{name} and fixtures/{name}. Next:

1. Put the statement's sample in fixtures/{name}/sample.in and sample.out.
2. Write the solver in crates/{name}/src/main.rs, and its limits in Cargo.toml.
     cargo xtask check {name} --accept
3. Fit the generator and the oracle in crates/{name}/kit/main.rs to the problem.
     cargo xtask stress {name}
4. Make the file to submit.
     cargo xtask bundle {name} -o submission.rs"
    );
    Ok(ExitCode::SUCCESS)
}

/// The folders that get a subfolder of the problem's name.
const PARENTS: [&str; 2] = ["crates", "fixtures"];

/// Each file's path and text. `PROBLEM` stands for the name in both.
const TEMPLATE: [(&str, &str); 6] = [
    ("crates/PROBLEM/Cargo.toml", include_str!("../../../template/Cargo.toml.in")),
    ("crates/PROBLEM/src/main.rs", include_str!("../../../template/maze/solver.rs")),
    ("crates/PROBLEM/kit/main.rs", include_str!("../../../template/maze/kit.rs")),
    ("crates/PROBLEM/snapshots/sample.snap", include_str!("../../../template/maze/sample.snap")),
    ("fixtures/PROBLEM/sample.in", include_str!("../../../template/maze/sample.in")),
    ("fixtures/PROBLEM/sample.out", include_str!("../../../template/maze/sample.out")),
];

fn create(name: &str, root: &Path) -> Result<()> {
    for (path, text) in TEMPLATE {
        let path = root.join(path.replace("PROBLEM", name));
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, text.replace("PROBLEM", name)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let status = cargo::command().args(["update", "--workspace", "--quiet"]).status()?;
    ensure!(status.success(), "cannot add {name} to Cargo.lock");
    Ok(())
}

fn check_form(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(name.chars().all(is_allowed), "use only ASCII letters, digits, `-` and `_`");
    ensure!(name.starts_with(|c: char| c.is_ascii_alphabetic()), "start with a letter");
    ensure!(name.len() <= 64, "use at most 64 characters");

    let name = folded(name);
    ensure!(syn::parse_str::<syn::Ident>(&name).is_ok() && name != "gen", "it is a Rust keyword");
    match (name.as_str(), name.as_bytes()) {
        ("alloc" | "core" | "proc_macro" | "std" | "test", _) => bail!("Rust has such a crate"),
        ("build" | "deps" | "examples" | "incremental", _) => bail!("cargo has such a folder"),
        ("aux" | "con" | "nul" | "prn", _)
        | (_, [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']) => {
            bail!("Windows allows no such folder")
        }
        _ => Ok(()),
    }
}

fn check_free(name: &str, root: &Path) -> Result<()> {
    let is_twin = |other: &str| folded(other) == folded(name);
    for parent in PARENTS {
        for entry in fs::read_dir(root.join(parent)).into_iter().flatten() {
            let other = entry?.file_name().to_string_lossy().into_owned();
            ensure!(!is_twin(&other), "{parent}/{other} exists");
        }
    }
    // A second package of one name would make `cargo run -p <name>` ambiguous.
    let lock = fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
    for other in lock.lines().filter_map(|line| line.strip_prefix("name = ")) {
        ensure!(!is_twin(other.trim_matches('"')), "the workspace uses the package {other}");
    }
    Ok(())
}

/// Some file systems ignore case, and cargo takes `-` for `_`.
fn folded(name: &str) -> String {
    name.to_ascii_lowercase().replace('-', "_")
}
