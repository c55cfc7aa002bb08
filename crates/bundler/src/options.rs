//! What a bundle is made for.

use std::collections::BTreeMap;

use cargo_metadata::Edition;
use serde::Deserialize;

use crate::compiler::Compiler;
use crate::release::Release;

/// The compiler that a bundle must suit.
#[derive(Clone, Debug)]
pub struct Options {
    /// The edition of the file.
    pub edition: Edition,
    /// The compiler that is asked about the code, and that builds the file.
    pub compiler: Compiler,
    /// The packages that the file's compiler will already have, which are left out of it.
    pub provided: BTreeMap<String, Offer>,
    /// What the compiler is given with `--cfg`, such as `ONLINE_JUDGE`.
    pub cfg: Vec<String>,
}

/// A package that a judge has. It is written as in a `Cargo.toml`: a version, or a table.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WrittenOffer")]
pub struct Offer {
    /// The judge's version.
    pub version: Release,
    /// What is switched on there, besides the default features.
    pub features: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a version, or a table of `version` and `features`")]
enum WrittenOffer {
    Version(Release),
    Table {
        version: Release,
        #[serde(default)]
        features: Vec<String>,
    },
}

impl From<WrittenOffer> for Offer {
    fn from(written: WrittenOffer) -> Self {
        match written {
            WrittenOffer::Version(version) => Self { version, features: Vec::new() },
            WrittenOffer::Table { version, features } => Self { version, features },
        }
    }
}
