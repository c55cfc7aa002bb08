//! `cargo xtask new`: a problem to edit, either a small working one or one that is imported.

pub mod companion;
mod dependencies;
pub mod import;
mod name;
mod revisit;
mod staging;
mod template;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};

use crate::workspace::Workspace;
use staging::Staging;
use template::Draft;

#[derive(clap::Args)]
pub struct NewArgs {
    /// The name of the package, its binary and its two folders [default with --from: one made
    /// from the problem's URL or title]
    #[arg(required_unless_present = "from")]
    name: Option<String>,
    /// Import a problem, or a list of them, from a file of Competitive Companion's JSON
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

pub fn run(args: &NewArgs) -> Result<ExitCode> {
    match (args.name.as_deref(), &args.from) {
        (name, Some(file)) => import_file(file, name),
        (name, None) => start_from_maze(name.context("a new problem needs a name")?),
    }
}

fn import_file(file: &Path, name: Option<&str>) -> Result<ExitCode> {
    let pages = companion::parse(&fs_err::read(file)?)
        .with_context(|| format!("cannot import {}", file.display()))?;
    let count = pages.len();
    ensure!(name.is_none() || count == 1, "the file has {count} problems, so leave the name out");
    let is_stored = import::import_all(&Workspace::find()?.root, &pages, name);
    Ok(if is_stored { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn start_from_maze(name: &str) -> Result<ExitCode> {
    let root = Workspace::find()?.root;
    let staging = Staging::open(&root)?;
    name::check(name, &root)?;
    staging.add(&Draft::maze(&root, name)?).with_context(|| format!("cannot add {name}"))?;
    println!(
        "\
Created crates/{name} and fixtures/{name}. Next:

1. Put the statement's sample in fixtures/{name}/sample.in and sample.out.
2. Write the solver in crates/{name}/src/main.rs, and its limits in Cargo.toml.
     cargo xtask check {name}
3. Fit the generator and the oracle in crates/{name}/kit/main.rs to the problem.
     cargo xtask stress {name}
4. Make the file to submit.
     cargo xtask bundle {name} -o submission.rs"
    );
    Ok(ExitCode::SUCCESS)
}
