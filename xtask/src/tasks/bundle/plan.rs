//! How one problem is to be bundled and compiled: for which judge, and with which compiler.

use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use bundler::{Bundle, Executable, Options, Release};
use cargo_metadata::Edition;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{stamp, toolchain};
use crate::judges::{self, Judge};
use crate::workspace::{Problem, Workspace};

/// The flags that bear on the plan.
#[derive(Default, clap::Args)]
pub struct BundleFlags {
    /// Suit this judge, such as codeforces [default: the one that the problem was imported from]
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
    /// Never compact the libraries: a file over the judge's limit is an error
    #[arg(long)]
    readable: bool,
    /// Remove the libraries' white space [default: only if the judge's limit needs it]
    #[arg(long, conflicts_with = "readable")]
    compact: bool,
}

impl BundleFlags {
    pub fn for_judge(judge: Option<&Judge>) -> Self {
        Self { judge: judge.map(|judge| judge.name.clone()), ..Self::default() }
    }
}

pub struct Plan {
    pub judge: Option<Judge>,
    pub options: Options,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Readable,
    Compact,
    /// Readable, unless that is over the judge's limit.
    Fitting,
}

/// A stamped bundle that is within the judge's limit.
pub struct Fitted {
    pub bundle: Bundle,
    /// The size of the readable one, if that was over the limit.
    pub why_compact: Option<String>,
}

impl Plan {
    pub fn new(workspace: &Workspace, problem: &Problem, flags: &BundleFlags) -> Result<Self> {
        let judge = match &flags.judge {
            Some(name) => Some(judges::named(&workspace.root, name, problem)?),
            None if flags.no_judge => None,
            None => judges::home_of(&workspace.root, problem)?,
        };
        let (own, known) = (problem.package.edition, judge.as_ref());
        let rust = known.and_then(|judge| judge.rust.as_ref());
        let options = Options {
            edition: match known {
                Some(judge) => judge.edition(flags.edition, own)?,
                None => flags.edition.unwrap_or(own),
            },
            compiler: toolchain::choose(flags.rustc.as_deref(), rust)?,
            provided: known.map(|judge| judge.crates.clone()).unwrap_or_default(),
            cfg: known.map(|judge| judge.cfg.clone()).unwrap_or_default(),
        };
        let form = match (flags.readable, flags.compact) {
            (true, _) => Form::Readable,
            (_, true) => Form::Compact,
            _ => Form::Fitting,
        };
        Ok(Self { judge, options, form })
    }

    /// The bundle of `problem`, which must fit the judge's limit.
    pub fn bundle(&self, problem: &Problem, scratch: &Path) -> Result<Fitted> {
        let mut bundle =
            bundler::bundle(&problem.package, problem.binary()?, &self.options, scratch)?;
        bundle.source = stamp::stamped(&bundle.source);
        let why_compact = self.excess(&bundle).filter(|_| self.form == Form::Fitting);
        if self.form == Form::Compact || why_compact.is_some() {
            bundle.source = stamp::stamped(&bundle.compact);
        }
        if let Some(excess) = self.excess(&bundle) {
            // Only code that compiles is pruned in full, so a typo may be the cause.
            bundle.compile()?;
            bail!("the bundle has {excess}:\n{}", bundle.sizes);
        }
        Ok(Fitted { bundle, why_compact })
    }

    /// The size of `bundle` as the judge counts it, if that is over the limit.
    fn excess(&self, bundle: &Bundle) -> Option<String> {
        let Judge { limit, counts, .. } = self.judge.as_ref()?;
        let (size, limit) = (counts.size(&bundle.source), (*limit)?);
        (size > limit).then(|| format!("{size} {counts}, over the judge's limit of {limit}"))
    }

    /// Compiles `bundle`. A compiler that is newer than the judge's takes more, so clippy is asked too.
    pub fn compile(&self, bundle: &Bundle) -> Result<Executable> {
        let ask_clippy = || match self.judge_on_other_rust() {
            Some((name, rust))
                if self.is_newer_than(rust) && self.options.compiler.has_clippy() =>
            {
                bundle.refuse_newer_than(rust).with_context(|| format!("too new for {name}"))
            }
            _ => Ok(()),
        };
        let (executable, age) = bundler::both(|| bundle.compile(), ask_clippy);
        let executable = executable?;
        age.map(|()| executable)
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
