//! What cargo knows about a solver and the crates that it may use.
//!
//! `cargo metadata` merges the features of the whole workspace, tests included, so the features
//! come from `cargo tree`, which resolves them as a build of the one package does.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{bail, Context, Result};
use cargo_metadata::{DependencyKind, Edition, Metadata, Package, PackageId, Target, TargetKind};
use serde::Deserialize;

use crate::compiler::{both, output_of};
use crate::options::Options;
use crate::release::Release;

/// A solver's binary, or a library.
#[derive(Clone)]
pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub role: Role,
    pub features: BTreeSet<String>,
    /// The features that are held back from `features` until the program is found to need them.
    pub exit_features: BTreeSet<String>,
    /// Whether its manifest promises that it builds, and does the same, in every edition.
    pub suits_any_edition: bool,
    /// The crates that it can name, by that name, as indices into the list of all crates.
    pub dependencies: BTreeMap<String, usize>,
}

/// How a crate gets into the bundle.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The binary: the top of the file, as written.
    Solver,
    /// The library target of the solver's package: a module, as written.
    OwnLibrary,
    /// A module, pruned.
    Library,
    /// Not at all, since the file's compiler will have it.
    Provided,
}

/// The index of the solver in the list of all crates.
pub const SOLVER: usize = 0;

/// The crates in a build of the solver.
pub struct CrateGraph {
    /// The solver, then every library below it.
    pub crates: Vec<Crate>,
    /// Where cargo builds.
    pub target_folder: PathBuf,
}

/// Asks cargo about the `binary` of `solver`.
pub fn find(solver: &Package, binary: &Target, options: &Options) -> Result<CrateGraph> {
    let manifest = solver.manifest_path.as_std_path();
    let host = options.compiler.host();
    let arguments = ["metadata", "--format-version=1", "--filter-platform", host];
    let (json, tree) = both(|| output_of(&mut cargo(manifest, &arguments)), || tree(manifest));
    let (metadata, tree): (Metadata, _) = (serde_json::from_str(&json?)?, tree?);
    let new = |package: &Package, target: &Target, role| -> Result<Crate> {
        let table = bundle_table(package)?;
        let features = &features(package, &tree) - &table.without_features;
        Ok(Crate {
            package: package.clone(),
            target: target.clone(),
            role,
            features: &features - &table.exit_features,
            exit_features: &features & &table.exit_features,
            suits_any_edition: table.any_edition,
            dependencies: BTreeMap::new(),
        })
    };

    let mut crates = vec![new(solver, binary, Role::Solver)?];
    if let Some(target) = library(solver) {
        let index = crates.len();
        crates[SOLVER].dependencies.insert(target.name.replace('-', "_"), index);
        crates.push(new(solver, target, Role::OwnLibrary)?);
    }
    let nodes = &metadata.resolve.as_ref().context("cargo resolved no dependencies")?.nodes;
    let mut indices: HashMap<&PackageId, usize> = HashMap::new();
    // The list is its own queue: each crate in turn adds those that it depends on.
    let mut user = SOLVER;
    while user < crates.len() {
        let id = crates[user].package.id.clone();
        for edge in nodes.iter().filter(|node| node.id == id).flat_map(|node| &node.deps) {
            let package = &metadata[&edge.pkg];
            let is_normal = edge.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal);
            let Some(target) = library(package).filter(|_| is_normal) else { continue };
            let index = *indices.entry(&edge.pkg).or_insert(crates.len());
            if index == crates.len() {
                let offer = options.provided.get(package.name.as_str());
                let suits = offer.is_some_and(|it| crates[user].accepts(package, &it.version));
                let role = if suits { Role::Provided } else { Role::Library };
                crates.push(new(package, target, role)?);
            }
            crates[user].dependencies.insert(edge.name.clone(), index);
        }
        user += 1;
    }
    Ok(CrateGraph { crates, target_folder: metadata.target_directory.into() })
}

/// The packages and features in a build of the package at `manifest`, one package a line.
fn tree(manifest: &Path) -> Result<String> {
    let arguments = ["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={f} {p}"];
    output_of(&mut cargo(manifest, &arguments))
}

/// A cargo command for the package at `manifest`, whose folder decides which configuration counts.
pub fn cargo(manifest: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(manifest.with_file_name("")).args(arguments);
    // `RUSTC` may name a compiler that is too old for this cargo to question.
    command.args(["--quiet", "--color=never"]).env_remove("RUSTC");
    command
}

impl Crate {
    /// The crate's own name in source code.
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn edition(&self) -> Edition {
        self.target.edition
    }

    /// Whether it comes from a registry, and not from a path or a repository.
    pub fn is_published(&self) -> bool {
        self.package.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"))
    }

    /// The features of `package` that this crate's manifest asks for by name.
    pub fn features_asked_of(&self, package: &Package) -> Vec<&str> {
        let entries = self.package.dependencies.iter();
        let entries =
            entries.filter(|it| it.name == *package.name && it.kind == DependencyKind::Normal);
        let asked = entries.flat_map(|entry| {
            let key = entry.rename.as_ref().unwrap_or(&entry.name);
            let implied = self.features.iter().filter_map(|it| self.package.features.get(it));
            let implied = implied.flatten().filter_map(|it| it.split_once('/'));
            let implied = implied.filter(move |(owner, _)| owner.trim_end_matches('?') == key);
            entry.features.iter().map(String::as_str).chain(implied.map(|(_, feature)| feature))
        });
        asked.collect()
    }

    /// Whether the published `release` can stand in for `package`, which this crate depends on. A
    /// package on a path may only share its name, and so must have that very version.
    fn accepts(&self, package: &Package, release: &Release) -> bool {
        let mut entries = self.package.dependencies.iter().filter(|it| it.name == *package.name);
        release.covers(&package.version)
            || package.source.is_some() && entries.any(|entry| entry.req.matches(&release.first()))
    }
}

/// `[package.metadata.bundle]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct BundleTable {
    /// Features that are off in a bundle, whoever asks for them.
    without_features: BTreeSet<String>,
    /// Features that are off in a bundle that cannot end by `exit`.
    exit_features: BTreeSet<String>,
    any_edition: bool,
}

fn bundle_table(package: &Package) -> Result<BundleTable> {
    let table = package.metadata.get("bundle");
    let settings = table.map_or_else(|| Ok(BundleTable::default()), BundleTable::deserialize);
    let bad_table = || format!("bad [package.metadata.bundle] in {}", package.manifest_path);
    let settings = settings.with_context(bad_table)?;
    for (key, features) in [
        ("without-features", &settings.without_features),
        ("exit-features", &settings.exit_features),
    ] {
        if let Some(unknown) = features.iter().find(|it| !package.features.contains_key(*it)) {
            bail!("{}: `{key}` names `{unknown}`, which is no feature", package.manifest_path);
        }
    }
    Ok(settings)
}

/// The features of `package` in a build. Each line of `tree` reads `a,b name v1.2.3 …`.
fn features(package: &Package, tree: &str) -> BTreeSet<String> {
    let version = format!("v{}", package.version);
    let lists = tree.lines().filter_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        [list, name, number, ..] if name == *package.name && number == version => Some(list),
        _ => None,
    });
    lists.flat_map(|list| list.split_terminator(',')).map(String::from).collect()
}

fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
}
