//! The `[package.metadata]` tables in which a problem says what it is and how it is judged.

use std::path::Path;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Error, Result};
use cargo_metadata::Package;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::{Limits, Program, MB};

const DEFAULT_TIME_MS: u32 = 2000;
const DEFAULT_MEMORY_MB: u32 = 256;
const OUTPUT_MB: u64 = 64;

/// Reads `[package.metadata.<key>]`, or gives the default where there is none.
pub fn table<T: DeserializeOwned + Default>(package: &Package, key: &str) -> Result<T> {
    let table = package.metadata.get(key).map_or_else(|| Ok(T::default()), T::deserialize);
    table.with_context(|| bad_table(package, key))
}

fn bad_table(package: &Package, key: &str) -> String {
    format!("bad [package.metadata.{key}] in {}", package.manifest_path)
}

/// `[package.metadata.problem]`: where the problem comes from. Other keys are the user's own.
#[derive(Default, Deserialize, Serialize)]
pub struct ProblemTable {
    pub title: Option<String>,
    pub url: Option<String>,
    pub judge: Option<String>,
    pub contest: Option<String>,
}

/// `[package.metadata.limits]`.
#[derive(Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct LimitsTable {
    pub time_ms: u32,
    pub memory_mb: u32,
}

impl Default for LimitsTable {
    fn default() -> Self {
        Self { time_ms: DEFAULT_TIME_MS, memory_mb: DEFAULT_MEMORY_MB }
    }
}

impl From<LimitsTable> for Limits {
    fn from(table: LimitsTable) -> Self {
        let memory = u64::from(table.memory_mb) * MB;
        let time = Duration::from_millis(table.time_ms.into());
        Self { time, memory, stack: memory, output: OUTPUT_MB * MB }
    }
}

/// `[package.metadata.judge]`, as it is written.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct JudgeTable {
    pub compare: Option<CompareKey>,
    pub tolerance: Option<f64>,
    pub checker: Option<String>,
    pub checker_style: Option<CheckerStyle>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub interactive: Option<bool>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CompareKey {
    Exact,
    Lines,
    Tokens,
    Kit,
}

/// How a checker is called, and how it tells its verdict.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckerStyle {
    #[default]
    Testlib,
    Kattis,
}

/// The name of a file, with no folder in it.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl FileName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for FileName {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        let is_special = |c: char| c.is_control() || matches!(c, '/' | '\\' | ':');
        let is_plain = !name.contains(is_special) && !matches!(&*name, "" | "." | "..");
        ensure!(is_plain, "{name:?} is not a plain file name");
        Ok(Self(name))
    }
}

/// What `[package.metadata.judge]` means.
pub struct Judging {
    pub comparison: Comparison,
    pub files: DataFiles,
    /// The solver talks with the judge, so no fixture can run it.
    pub is_interactive: bool,
}

/// What decides whether an output is right.
pub enum Comparison {
    Text(TextRule),
    /// The checker function in the problem's kit.
    Kit,
    Command(Program, CheckerStyle),
}

/// How an output must match the expected text. A tolerance applies to the numbers in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextRule {
    Exact,
    Lines { tolerance: Option<f64> },
    Tokens { tolerance: Option<f64> },
}

/// The files that a solver uses in place of the standard streams.
#[derive(Clone, Default, PartialEq)]
pub struct DataFiles {
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

impl Judging {
    /// `dir` is the package's folder.
    pub fn of(package: &Package, dir: &Path) -> Result<Self> {
        let table: JudgeTable = table(package, "judge")?;
        Ok(Self {
            comparison: table.comparison(dir).with_context(|| bad_table(package, "judge"))?,
            files: DataFiles { input: table.input_file, output: table.output_file },
            is_interactive: table.interactive.unwrap_or(false),
        })
    }
}

impl JudgeTable {
    fn comparison(&self, dir: &Path) -> Result<Comparison> {
        if let Some(line) = &self.checker {
            let program = Program::parse(line, dir).context("`checker` is no command")?;
            return Ok(Comparison::Command(program, self.checker_style.unwrap_or_default()));
        }
        ensure!(self.checker_style.is_none(), "`checker-style` needs a `checker`");
        let tolerance = self.tolerance;
        ensure!(tolerance.is_none_or(|it| it >= 0.0), "`tolerance` must be a number, 0 or more");
        Ok(match (self.compare, tolerance) {
            (Some(CompareKey::Exact) | None, None) => Comparison::Text(TextRule::Exact),
            (Some(CompareKey::Tokens) | None, _) => {
                Comparison::Text(TextRule::Tokens { tolerance })
            }
            (Some(CompareKey::Lines), _) => Comparison::Text(TextRule::Lines { tolerance }),
            (Some(CompareKey::Kit), None) => Comparison::Kit,
            (Some(CompareKey::Exact | CompareKey::Kit), Some(_)) => {
                bail!("`tolerance` needs `compare` to be \"tokens\" or \"lines\"")
            }
        })
    }
}
