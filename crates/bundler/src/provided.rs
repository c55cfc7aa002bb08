//! Builds the crates that are left out of the file, for its compiler to link.
//!
//! They are built as the dependencies of an empty package of their own. So they come in the
//! provided versions, with the provided features and from that very compiler, and none of the
//! workspace's profiles applies.

use std::ffi::OsString;
use std::path::{self, Path};
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Artifact, Message};
use fs_err as fs;
use itertools::Itertools;
use serde_json::{json, Map, Value};

use crate::compiler::output_of;
use crate::crates::{self, Crate, CrateGraph, Role, SOLVER};
use crate::options::{Offer, Options};

#[derive(Default)]
pub struct Built {
    /// The compiler's flags for them.
    pub flags: Vec<String>,
    /// Says so if other versions had to stand in.
    pub warning: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Versions {
    Provided,
    /// Those of the workspace's `Cargo.lock`.
    Locked,
}

#[derive(Clone, Copy, PartialEq)]
enum Network {
    Off,
    On,
}

/// Builds the `needed` crates, in their provided versions if those can be had.
pub fn build(
    needed: &[&Crate],
    graph: &CrateGraph,
    options: &Options,
    scratch: &Path,
) -> Result<Built> {
    if needed.is_empty() {
        return Ok(Built::default());
    }
    let builder =
        Builder { needed, graph, options, folder: &path::absolute(scratch)?.join("provided") };
    let build = |versions| {
        builder.build(versions, Network::Off).or_else(|_| builder.build(versions, Network::On))
    };
    let (built, versions) = match build(Versions::Provided) {
        Ok(built) => (built, Versions::Provided),
        Err(error) => match build(Versions::Locked) {
            Ok(built) => (built, Versions::Locked),
            Err(_) => return Err(error.context("cannot build the provided crates")),
        },
    };
    let mut locked = needed.iter().map(|it| format!("{} {}", it.package.name, it.package.version));
    let warning = (versions == Versions::Locked).then(|| {
        format!("the provided versions cannot be built here, so it links {}", locked.join(", "))
    });
    Ok(Built { flags: builder.flags(&built, versions)?, warning })
}

struct Builder<'a> {
    needed: &'a [&'a Crate],
    graph: &'a CrateGraph,
    options: &'a Options,
    /// Where the empty package goes.
    folder: &'a Path,
}

impl Builder<'_> {
    fn build(&self, versions: Versions, network: Network) -> Result<Vec<Artifact>> {
        let manifest = self.folder.join("Cargo.toml");
        fs::create_dir_all(self.folder)?;
        fs::write(&manifest, self.manifest(versions)?)?;
        fs::write(self.folder.join("lib.rs"), "")?;
        let mut common = vec![OsString::from("--manifest-path"), manifest.into()];
        common.extend((network == Network::Off).then(|| "--offline".into()));

        // The usual cargo can choose indirect dependencies that an old compiler still builds.
        let solver = self.graph.crates[SOLVER].package.manifest_path.as_std_path();
        let mut resolve = crates::cargo(solver, &["generate-lockfile"]);
        output_of(
            resolve.args(&common).env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback"),
        )?;

        // But it may pass flags that an old compiler does not know, so that one's own cargo builds.
        let compiler = &self.options.compiler;
        let mut build =
            Command::new(compiler.tool("cargo").unwrap_or(resolve.get_program().into()));
        build.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]);
        build.args(&common).arg("--target-dir").arg(self.graph.target_folder.join("provided"));
        // Not rustup's proxy, which would obey a `rust-toolchain` file in a crate's own folder.
        let rustc = compiler.tool("rustc").unwrap_or(compiler.program.clone());
        build.current_dir(solver.with_file_name("")).env("RUSTC", rustc);
        let log = output_of(build.env("CARGO_PROFILE_RELEASE_LTO", "false"))?;
        let built = Message::parse_stream(log.as_bytes()).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        });
        Ok(built.collect())
    }

    fn manifest(&self, versions: Versions) -> Result<String> {
        let dependency = |it: &&Crate| {
            let features = &self.offer(it).features;
            let mut table = json!({ "package": it.package.name, "features": features });
            if it.is_published() {
                table["version"] = format!("={}", self.version(it, versions)).into();
            } else {
                table["path"] = it.package.manifest_path.with_file_name("").as_str().into();
            }
            (it.name(), table)
        };
        let dependencies: Map<String, Value> = self.needed.iter().map(dependency).collect();
        let rust = self.options.compiler.version();
        Ok(toml::to_string(&json!({
            "package": {
                "name": "provided-crates",
                "version": "0.0.0",
                "edition": "2021",
                "rust-version": format!("{}.{}", rust.major, rust.minor),
            },
            "lib": { "path": "lib.rs" },
            "dependencies": dependencies,
            "workspace": {},
        }))?)
    }

    fn offer(&self, needed: &Crate) -> &Offer {
        &self.options.provided[needed.package.name.as_str()]
    }

    fn version(&self, needed: &Crate, versions: Versions) -> String {
        match versions {
            Versions::Provided => self.offer(needed).version.to_string(),
            Versions::Locked => needed.package.version.to_string(),
        }
    }

    /// Fails if the code in the file asks for a feature of `needed` that its `artifact` lacks.
    fn refuse_lacking_features(&self, needed: &Crate, artifact: &Artifact) -> Result<()> {
        for user in self.graph.crates.iter().filter(|it| it.role != Role::Provided) {
            for feature in user.features_asked_of(&needed.package) {
                ensure!(
                    artifact.features.iter().any(|it| it == feature),
                    "the judge's {} lacks the feature `{feature}`, which {} asks for",
                    needed.package.name,
                    user.package.manifest_path
                );
            }
        }
        Ok(())
    }

    fn flags(&self, built: &[Artifact], versions: Versions) -> Result<Vec<String>> {
        let files = built.iter().filter_map(|artifact| artifact.filenames.first());
        let folders = files.map(|file| file.with_file_name("")).unique();
        let mut flags = folders.map(|folder| format!("-Ldependency={folder}")).collect_vec();
        for it in self.needed {
            // Cargo unpacks a published package into a folder `name-version`.
            let unpacked = format!("{}-{}", it.package.name, self.version(it, versions));
            let is_it = |artifact: &&Artifact| {
                artifact.target.name.replace('-', "_") == it.name()
                    && (!it.is_published() || artifact.manifest_path.as_str().contains(&unpacked))
            };
            // A copy that was built for a procedural macro's use is the unoptimised one.
            let artifact = built.iter().filter(is_it).max_by_key(|it| it.profile.opt_level != "0");
            let artifact =
                artifact.with_context(|| format!("cargo did not build {}", it.name()))?;
            self.refuse_lacking_features(it, artifact)?;
            let file = &artifact.filenames[0];
            flags.push(format!("--extern={}={file}", it.name()));
        }
        Ok(flags)
    }
}
