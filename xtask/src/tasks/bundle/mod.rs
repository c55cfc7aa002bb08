//! `cargo xtask bundle`: one source file for an online judge, tested before it is handed over.

mod judges;
mod overwrite;
mod trial;

use std::env;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use bundler::{Bundle, Compiler, Options};
use cargo_metadata::Edition;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::workspace::{Problem, Workspace};
use judges::Destination;

#[derive(clap::Args)]
pub struct Args {
    /// The crate under crates/ to bundle
    problem: String,
    /// Write the bundle here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take the edition, size limit and provided crates of a judge in xtask/judges.toml
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// The Rust edition of the file [default: the judge's, or the crate's own]
    #[arg(long, value_name = "YEAR", value_parser = edition_parser())]
    edition: Option<Edition>,
    /// Do not compile the file or run it on the fixtures
    #[arg(long)]
    no_proof: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.problem)?;
    let destination = match &args.judge {
        Some(name) => Destination::judge(&workspace.root, name, problem, args.edition)?,
        None => Destination::plain(args.edition.unwrap_or(problem.package.edition)),
    };
    let (name, edition) = (&problem.name, destination.edition);
    let scratch = tempfile::tempdir()?;
    let bundle = bundle(problem, &destination, scratch.path())?;
    if let Some(path) = &args.output {
        overwrite::refuse_loss(path, &bundle, &workspace)?;
    }
    eprintln!("{name}: {} bytes, edition {edition}\n{}", bundle.source.len(), bundle.sizes);

    if args.no_proof {
        eprintln!("warning: the bundle was neither compiled nor run");
    } else {
        let executable = bundle.compile()?;
        if !executable.warnings.is_empty() {
            eprintln!("{}", executable.warnings);
        }
        match trial::run_fixtures(&executable.path, problem)? {
            0 => eprintln!("warning: the bundle compiles, but was not run: {name} has no fixtures"),
            count => eprintln!(
                "tested: it compiles with rustc alone, and passes {count} of {count} fixtures"
            ),
        }
    }
    match &args.output {
        Some(path) => fs::write(path, bundle.source)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => match io::stdout().write_all(bundle.source.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                bail!("cannot write the bundle: {error}")
            }
            _ => {}
        },
    }
    Ok(ExitCode::SUCCESS)
}

/// Bundles `problem` in its own edition and tests the file, printing nothing. Returns its size.
pub fn check(problem: &Problem) -> Result<usize> {
    let edition = problem.package.edition;
    let scratch = tempfile::tempdir()?;
    let bundle = bundle(problem, &Destination::plain(edition), scratch.path())?;
    trial::run_fixtures(&bundle.compile()?.path, problem)?;
    Ok(bundle.source.len())
}

fn bundle(problem: &Problem, destination: &Destination, scratch: &Path) -> Result<Bundle> {
    let options = Options {
        edition: destination.edition,
        compiler: Compiler::new(env::var_os("RUSTC").unwrap_or("rustc".into()).as_ref())?,
        provided: destination.crates.clone(),
    };
    let bundle = bundler::bundle(&problem.package, problem.binary()?, &options, scratch)?;
    let (size, limit) = (bundle.source.len(), destination.limit.unwrap_or(usize::MAX));
    ensure!(
        size <= limit,
        "the bundle has {size} bytes, over the judge's limit of {limit}:\n{}",
        bundle.sizes
    );
    Ok(bundle)
}

fn edition_parser() -> impl TypedValueParser<Value = Edition> {
    let years = PossibleValuesParser::new(bundler::EDITIONS.map(|edition| edition.as_str()));
    years.try_map(|year| serde_json::from_value(year.into()))
}
