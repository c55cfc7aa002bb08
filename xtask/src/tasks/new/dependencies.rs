//! The crates that each new problem depends on: ours, and those that the user lists.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{ensure, Result};
use itertools::Itertools;
use serde::Deserialize;

use crate::tasks::new::name::is_allowed;
use crate::text;

const FILE: &str = "template/dependencies.toml";

type Crates = BTreeMap<String, toml::Value>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
struct Listed {
    dependencies: Crates,
    dev_dependencies: Crates,
}

/// The manifest's two tables, for a new problem in the workspace at `root`.
pub fn tables(root: &Path) -> Result<[String; 2]> {
    let listed = text::parse_if_there(&root.join(FILE), parse)?.unwrap_or_default();
    Ok([
        table("dependencies", &["gridcore"], &listed.dependencies),
        table("dev-dependencies", &["itertools", "stresskit"], &listed.dev_dependencies),
    ])
}

fn parse(text: &str) -> Result<Listed> {
    let listed: Listed = toml::from_str(text)?;
    for name in listed.dependencies.keys().chain(listed.dev_dependencies.keys()) {
        ensure!(name.chars().all(is_allowed), "{name:?} is not the name of a crate");
    }
    Ok(listed)
}

/// A listed crate replaces ours of the same name.
fn table(title: &str, ours: &[&str], listed: &Crates) -> String {
    let ours = ours.iter().filter(|&&name| !listed.contains_key(name));
    let lines = (ours.map(|name| format!("{name}.workspace = true\n")))
        .chain(listed.iter().map(|(name, value)| format!("{name} = {value}\n")));
    format!("[{title}]\n{}", lines.sorted().format(""))
}
