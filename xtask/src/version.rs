//! Whether the tool fits a workspace's gridcore. A user upgrades the two separately.

use std::fs;
use std::path::Path;
use std::sync::Once;

use cargo_metadata::semver::Version;
use itertools::Itertools;

use crate::workspace::LOCK_FILE;

const TOOL: &str = env!("CARGO_PKG_VERSION");

/// Warns, once, unless the two versions differ only in their last number.
pub fn warn_of_misfit(root: &Path) {
    static WARNING: Once = Once::new();
    let tool = Version::parse(TOOL).expect("cargo has checked it");
    let fits = |library: &Version| (library.major, library.minor) == (tool.major, tool.minor);
    let Some(library) = locked_gridcore(root).filter(|library| !fits(library)) else { return };
    let remedy =
        if library < tool { "run `cargo update gridcore`" } else { "install the tool again" };
    WARNING.call_once(|| {
        eprintln!("warning: the tool's version {tool} does not fit gridcore {library}: {remedy}");
    });
}

/// Every task asks this, so only two lines of the file are parsed.
fn locked_gridcore(root: &Path) -> Option<Version> {
    let lock = fs::read_to_string(root.join(LOCK_FILE)).ok()?;
    let (_, line) =
        lock.lines().tuple_windows().find(|(name, _)| *name == r#"name = "gridcore""#)?;
    line.strip_prefix("version = ")?.trim_matches('"').parse().ok()
}
