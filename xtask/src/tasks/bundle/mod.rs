//! `cargo xtask bundle`: one source file for an online judge, proved before it is handed over.
//!
//! ```text
//! crates   what cargo knows: crates, features and dependencies
//! load     each crate as one text, with its modules in place and its `cfg`s decided
//! link     each crate as a module, with paths that still hold
//! prune    the libraries without what the solver cannot reach, then `compact`
//! edition  all of it in the one edition of the file, where it is pruned once more
//! layout   the file
//! proof    compiled by rustc alone, and run on the fixtures
//! ```

mod compact;
mod crates;
mod edition;
mod edits;
mod judges;
mod layout;
mod link;
mod load;
mod proof;
mod prune;
mod rustc;
mod tokens;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::Edition;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use crate::workspace::{Problem, Workspace};
use crates::Role;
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
    let bundle = bundle(problem, &destination)?;
    if let Some(old) = args.output.as_ref().and_then(|path| path.canonicalize().ok()) {
        let is_source = bundle.folders.iter().any(|folder| old.starts_with(folder));
        ensure!(!is_source, "{} is among the sources, and is not overwritten", old.display());
    }
    eprintln!("{name}: {} bytes, edition {edition}\n{}", bundle.source.len(), bundle.sizes);

    if args.no_proof {
        eprintln!("warning: the bundle was neither compiled nor run");
    } else {
        let proof = proof::prove(&bundle.source, edition, &bundle.externs, problem)?;
        if !proof.warnings.is_empty() {
            eprintln!("{}", proof.warnings);
        }
        match proof.fixtures {
            0 => eprintln!("warning: the bundle compiles, but was not run: {name} has no fixtures"),
            count => eprintln!(
                "proved: it compiles with rustc alone, and passes {count} of {count} fixtures"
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

/// Bundles `problem` in its own edition and proves the file, printing nothing. Returns its size.
pub fn check(problem: &Problem) -> Result<usize> {
    let edition = problem.package.edition;
    let bundle = bundle(problem, &Destination::plain(edition))?;
    proof::prove(&bundle.source, edition, &bundle.externs, problem)?;
    Ok(bundle.source.len())
}

struct Bundle {
    source: String,
    /// What takes the room in it, as a few lines.
    sizes: String,
    /// The compiler's flags for the crates that were left out.
    externs: Vec<String>,
    /// Where the sources that went into it lie.
    folders: Vec<PathBuf>,
}

fn bundle(problem: &Problem, destination: &Destination) -> Result<Bundle> {
    let crates = crates::find(problem, &destination.crates)?;
    let texts = load::load(&crates)?;
    let provided = texts.keys().map(|&index| &crates[index]).filter(|it| it.role == Role::Provided);
    let externs = proof::externs(problem, &provided.collect_vec())?;

    let mut parts = link::link(&crates, &texts, destination.edition)?;
    edition::backport(&mut parts, destination.edition)?;
    let mut parts = prune::by_name(&parts)?;
    edition::migrate(&mut parts, destination.edition, &externs)?;
    let parts = prune::by_type(parts, destination.edition, &externs)?;

    let (source, sizes) = (layout::join(&parts)?, layout::sizes(&parts)?);
    let (size, limit) = (source.len(), destination.limit.unwrap_or(usize::MAX));
    ensure!(
        size <= limit,
        "the bundle has {size} bytes, over the judge's limit of {limit}:\n{sizes}"
    );
    let roots = texts.keys().map(|&index| crates[index].target.src_path.with_file_name(""));
    let folders = roots.map(|folder| folder.canonicalize()).try_collect()?;
    Ok(Bundle { source, sizes, externs, folders })
}

fn edition_parser() -> impl TypedValueParser<Value = Edition> {
    let years = PossibleValuesParser::new(edition::EDITIONS.map(|edition| edition.as_str()));
    years.try_map(|year| serde_json::from_value(year.into()))
}
