//! What a file must suit: the edition, size limit and crates of a judge in `xtask/judges.toml`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::Edition;
use itertools::Itertools;
use serde::Deserialize;

use crate::workspace::Problem;

/// What a bundle is made for.
pub struct Destination {
    pub edition: Edition,
    /// The most bytes that the file may have.
    pub limit: Option<usize>,
    /// The packages that need not be in the file.
    pub crates: BTreeMap<String, Version>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Judge {
    editions: Vec<Edition>,
    limit: Option<usize>,
    #[serde(default)]
    crates: BTreeMap<String, Version>,
    #[serde(default)]
    elsewhere: BTreeMap<String, String>,
}

impl Destination {
    /// Any judge that has nothing but rustc.
    pub fn plain(edition: Edition) -> Self {
        Self { edition, limit: None, crates: BTreeMap::new() }
    }

    /// The judge `name` of the workspace at `root`, in the edition `wanted` if there is one.
    pub fn judge(
        root: &Path,
        name: &str,
        problem: &Problem,
        wanted: Option<Edition>,
    ) -> Result<Self> {
        let path = root.join("xtask/judges.toml");
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let judges: BTreeMap<String, Judge> =
            toml::from_str(&text).with_context(|| format!("bad {}", path.display()))?;
        let Some((_, judge)) = judges.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)) else {
            bail!(
                "no judge is named `{name}`; {} has: {}",
                path.display(),
                judges.keys().join(", ")
            )
        };
        let Some(&first) = judge.editions.first() else {
            match judges.values().find_map(|judge| judge.elsewhere.get(&problem.name)) {
                Some(place) => bail!("{name} takes no Rust; submit {} at {place}", problem.name),
                None => bail!(
                    "{name} takes no Rust, and judges.toml names no other judge that has {}",
                    problem.name
                ),
            }
        };
        let own = Some(problem.package.edition).filter(|own| judge.editions.contains(own));
        let edition = wanted.or(own).unwrap_or(first);
        let offered = judge.editions.iter().join(" and ");
        ensure!(
            judge.editions.contains(&edition),
            "{name} offers edition {offered}, not {edition}"
        );
        Ok(Self { edition, limit: judge.limit, crates: judge.crates.clone() })
    }
}
