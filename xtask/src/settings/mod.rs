//! The `[package.metadata]` tables in which a problem says what it is and how it is judged.

mod judging;

use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, ensure, Context, Error, Result};
use cargo_metadata::Package;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::{Limits, MB};
use crate::text;
pub use judging::{Comparison, DataFiles, JudgeProgram, Judging, Spacing, TextRule, Tolerance};

const DEFAULT_TIME_MS: u32 = 2000;
const DEFAULT_MEMORY_MB: u32 = 256;
const OUTPUT_MB: u64 = 64;

/// Reads `[package.metadata.<key>]`, or gives the default where there is none.
pub fn table<T: DeserializeOwned + Default>(package: &Package, key: &str) -> Result<T> {
    let table = package.metadata.get(key).map_or_else(|| Ok(T::default()), T::deserialize);
    // The error may quote what the table holds.
    let table = table.map_err(|error| anyhow!(text::escaped(&error.to_string())));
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
    /// Read by [`imported_at`] alone, so that a user's own key of this name is no error.
    #[serde(rename = "imported-at", skip_deserializing)]
    pub imported_at: Option<u64>,
}

/// When the problem was imported, in seconds since 1970. A later import has a larger number.
pub fn imported_at(package: &Package) -> Option<u64> {
    package.metadata["problem"]["imported-at"].as_u64()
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
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct JudgeTable {
    pub compare: Option<CompareKey>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<f64>,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub checker: Option<String>,
    pub checker_style: Option<CheckerStyle>,
    pub interactive: Option<bool>,
    pub interactor: Option<String>,
    pub interactor_style: Option<CheckerStyle>,
    pub validator_flags: Option<String>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CompareKey {
    Exact,
    Lines,
    TokensByLine,
    Tokens,
    Kit,
}

/// How a checker or an interactor is called, and how it tells its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckerStyle {
    #[default]
    Testlib,
    Kattis,
}

/// The name of a file, with no folder in it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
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

/// Reads `[package.metadata.judge]`. `dir` is the package's folder.
pub fn judging(package: &Package, dir: &Path) -> Result<Judging> {
    Judging::new(&table(package, "judge")?, dir).with_context(|| bad_table(package, "judge"))
}
