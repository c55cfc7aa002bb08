//! How one problem is to be bundled and compiled: for which judge, and with which compiler.

use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use bundler::{Bundle, Executable, Form, Options, Release};
use cargo_metadata::Edition;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::toolchain;
use crate::judges::{self, Judge};
use crate::workspace::{Problem, Workspace};

/// The bytes that a bundle should fit where no limit is known. No listed judge takes less.
const USUAL_LIMIT: usize = 64_000;

/// Past this, `--compact` shortens and abbreviates too. It leaves a solver room to grow under that limit.
const COMPACT_BYTES: usize = 48_000;

/// The flags that bear on the plan.
#[derive(Default, clap::Args)]
pub struct Wishes {
    /// Suit a judge in xtask/judges.toml [default: the one that the problem was imported from]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Suit no judge, not even the one that the problem was imported from
    #[arg(long, conflicts_with = "judge")]
    no_judge: bool,
    /// The Rust edition of the file [default: the judge's, or the crate's own]
    #[arg(long, value_name = "YEAR", value_parser = edition_parser())]
    edition: Option<Edition>,
    /// The compiler to test with [default: $RUSTC, or the judge's if rustup has it, or rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Format the libraries [default: if the file then fits]
    #[arg(long)]
    readable: bool,
    /// Write the libraries in few bytes
    #[arg(long, conflicts_with = "readable")]
    compact: bool,
}

#[derive(Debug)]
pub struct Plan {
    pub judge: Option<Judge>,
    pub options: Options,
}

impl Plan {
    pub fn new(workspace: &Workspace, problem: &Problem, wishes: &Wishes) -> Result<Self> {
        let judge = match &wishes.judge {
            Some(name) => Some(judges::named(&workspace.root, name, problem)?),
            None if wishes.no_judge => None,
            None => judges::home_of(&workspace.root, problem)?,
        };
        let (own, known) = (problem.package.edition, judge.as_ref());
        let limit = known.and_then(|judge| judge.limit).unwrap_or(USUAL_LIMIT);
        let (forms, room) = if wishes.readable {
            (vec![Form::Readable], limit)
        } else if wishes.compact {
            (vec![Form::Compact, Form::Shortened, Form::Abbreviated], limit.min(COMPACT_BYTES))
        } else {
            (vec![Form::Readable, Form::Compact, Form::Shortened, Form::Abbreviated], limit)
        };
        let rust = known.and_then(|judge| judge.rust.as_ref());
        let options = Options {
            edition: match known {
                Some(judge) => judge.edition(wishes.edition, own)?,
                None => wishes.edition.unwrap_or(own),
            },
            compiler: toolchain::choose(wishes.rustc.as_deref(), rust)?,
            provided: known.map(|judge| judge.crates.clone()).unwrap_or_default(),
            cfg: known.map(|judge| judge.cfg.clone()).unwrap_or_default(),
            forms,
            room,
        };
        Ok(Self { judge, options })
    }

    /// The bundle of `problem`, which must fit the judge's limit.
    pub fn bundle(&self, problem: &Problem, scratch: &Path) -> Result<Bundle> {
        let bundle = bundler::bundle(&problem.package, problem.binary()?, &self.options, scratch)?;
        let (size, sizes) = (bundle.source.len(), &bundle.sizes);
        match self.judge.as_ref().and_then(|judge| judge.limit) {
            Some(limit) if size > limit => {
                // Only code that compiles is pruned in full and shortened, so a typo may be the cause.
                bundle.compile()?;
                bail!("the bundle has {size} bytes, over the judge's limit of {limit}:\n{sizes}")
            }
            _ => Ok(bundle),
        }
    }

    /// Compiles `bundle`. A compiler that is newer than the judge's takes more, so clippy is asked too.
    pub fn compile(&self, bundle: &Bundle) -> Result<Executable> {
        let executable = bundle.compile()?;
        if let Some((name, rust)) = self.judge_on_other_rust() {
            if self.is_newer_than(rust) && self.options.compiler.has_clippy() {
                bundle.refuse_newer_than(rust).with_context(|| format!("too new for {name}"))?;
            }
        }
        Ok(executable)
    }

    /// One line on which compiler is used, and on how to get the judge's if that is another.
    pub fn describe_compiler(&self) -> String {
        let compiler = &self.options.compiler;
        let used = format!("compiler: rustc {}", compiler.version());
        let Some((name, rust)) = self.judge_on_other_rust() else {
            return match &self.judge {
                Some(Judge { name, rust: Some(_), .. }) => format!("{used}, as on {name}"),
                _ => used,
            };
        };
        let gap = match (self.is_newer_than(rust), compiler.has_clippy()) {
            (true, true) => ", so clippy looks for newer calls into std",
            (true, false) => ", and without clippy newer calls into std go unseen",
            (false, _) => "",
        };
        let remedy = format!("`rustup toolchain install {rust}` gets the judge's");
        format!("{used}; {name} has {rust}{gap}; {remedy}")
    }

    /// The judge's name and version of Rust, if the compiler has another.
    fn judge_on_other_rust(&self) -> Option<(&str, &Release)> {
        let Judge { name, rust, .. } = self.judge.as_ref()?;
        Some((name, rust.as_ref().filter(|rust| !rust.covers(self.options.compiler.version()))?))
    }

    fn is_newer_than(&self, rust: &Release) -> bool {
        *self.options.compiler.version() > rust.first()
    }
}

fn edition_parser() -> impl TypedValueParser<Value = Edition> {
    let years = PossibleValuesParser::new(bundler::EDITIONS.map(|edition| edition.as_str()));
    years.try_map(|year| serde_json::from_value(year.into()))
}
