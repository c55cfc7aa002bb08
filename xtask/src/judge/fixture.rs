//! A folder of fixtures: `<case>.in` beside `<case>.out`, and `invalid/<case>.in`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

/// One case. Either file may be missing, which is for the judge to report.
pub struct Fixture {
    /// Its path in the folder, with `/` and no extension: `invalid/two-starts`.
    pub name: String,
    pub input: PathBuf,
    /// Those of `<case>.out` and `<case>.ans` that exist.
    pub expected: Vec<PathBuf>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The problem's own folder, where every byte counts.
    Project,
    /// Any other folder, whose expected files may have CRLF line ends.
    User,
}

impl Fixture {
    pub fn is_invalid(&self) -> bool {
        self.name.starts_with("invalid/")
    }
}

/// The fixtures at any depth under `dir`, the valid ones first. A missing folder has none.
pub fn find(dir: &Path, origin: Origin) -> Result<Vec<Fixture>> {
    let files = files_under(dir)?;
    let names = files.iter().filter_map(|file| match file.rsplit_once('.')? {
        (name, "in" | "out" | "ans") => Some(name),
        _ => None,
    });
    let fixtures = names.unique().map(|name| {
        let [input, out, ans] = ["in", "out", "ans"].map(|kind| dir.join(format!("{name}.{kind}")));
        let expected = [out, ans].into_iter().filter(|file| file.exists()).collect();
        Fixture { name: name.to_owned(), input, expected, origin }
    });
    Ok(fixtures.sorted_by_key(Fixture::is_invalid).collect())
}

/// The sorted relative paths, with `/`, of all files under `dir` but the hidden ones.
pub fn files_under(dir: &Path) -> Result<Vec<String>> {
    let mut files = Vec::new();
    if dir.exists() {
        for entry in fs::read_dir(dir).with_context(|| format!("cannot list {}", dir.display()))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') {
                continue;
            } else if entry.path().is_dir() {
                files.extend(files_under(&entry.path())?.iter().map(|f| format!("{name}/{f}")));
            } else {
                files.push(name);
            }
        }
    }
    files.sort();
    Ok(files)
}
