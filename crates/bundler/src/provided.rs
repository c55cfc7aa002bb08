//! Builds the crates that are left out of the file, for its compiler to link.

use anyhow::{Context, Result};
use cargo_metadata::{Message, Package};
use itertools::Itertools;

use crate::crates::{self, Crate};

/// The compiler's flags for the `provided` crates, which cargo builds here.
pub fn build(solver: &Package, provided: &[&Crate]) -> Result<Vec<String>> {
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let log = crates::cargo(
        solver.manifest_path.as_ref(),
        &["build", "--release", "--message-format=json-render-diagnostics"],
    )?;
    let built = Message::parse_stream(log.as_bytes()).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    });
    let built = built.collect_vec();
    let flags = provided.iter().map(|it| {
        let artifact = built.iter().rfind(|built| {
            built.package_id == it.package.id && built.target.name == it.target.name
        });
        let file = artifact
            .and_then(|it| it.filenames.first())
            .with_context(|| format!("cargo did not build {}", it.name()))?;
        Ok([
            format!("--extern={}={file}", it.name()),
            format!("-Ldependency={}", file.with_file_name("")),
        ])
    });
    flags.flatten_ok().collect()
}
