//! A second import of a problem. What is stored may be the user's own edit, so nothing is replaced.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cargo_metadata::Package;
use serde_json::{json, Value};

use crate::files::{self, Creation};
use crate::tasks::new::companion::Page;
use crate::tasks::new::template::{sample_files, sample_stem, DraftFile};

/// Adds the samples that `package` lacks. Returns a line for each way in which the page differs,
/// which says how to take the page's version.
pub fn changes(root: &Path, package: &Package, page: &Page) -> Result<Vec<String>> {
    let name = package.name.as_str();
    let mut changes = changed_settings(package, page);
    for (number, sample) in (1..).zip(page.samples()) {
        let (stem, files) = (sample_stem(name, number), sample_files(name, number, sample));
        let differs = |file: &DraftFile| {
            fs::read(root.join(&file.path)).is_ok_and(|stored| stored != file.text.as_bytes())
        };
        if files.iter().any(differs) {
            changes.push(format!(
                "sample {number} has changed: to take it, delete {stem}.in and .out, and import again"
            ));
        } else if add_missing(root, &files)? {
            changes.push(format!("sample {number} is new, and was added as {stem}.in and .out"));
        }
    }
    let later = (page.samples().len() + 1..).map(|number| sample_stem(name, number));
    let gone = later.take_while(|stem| root.join(format!("{stem}.in")).exists());
    changes.extend(gone.map(|stem| format!("{stem}.in is not on the page: you may delete it")));
    Ok(changes)
}

/// Returns whether any was missing.
fn add_missing(root: &Path, files: &[DraftFile]) -> Result<bool> {
    let mut is_added = false;
    for file in files {
        let path = root.join(&file.path);
        fs_err::create_dir_all(path.with_file_name(""))?;
        is_added |= files::create(&path, &file.text)? == Creation::Created;
    }
    Ok(is_added)
}

fn changed_settings(package: &Package, page: &Page) -> Vec<String> {
    // A page that states no limit, or is not marked as interactive, tells nothing about that.
    let stated = [
        ("limits", "time-ms", page.time_ms().map(Value::from)),
        ("limits", "memory-mb", page.memory_mb().map(Value::from)),
        ("judge", "interactive", page.is_interactive().then_some(json!(true))),
        ("judge", "input-file", Some(json!(page.input_file()))),
        ("judge", "output-file", Some(json!(page.output_file()))),
    ];
    let changes = stated.into_iter().filter_map(|(table, key, value)| {
        let edit = match value.filter(|value| *value != package.metadata[table][key])? {
            Value::Null => format!("delete `{key}`"),
            value => format!("set `{key} = {value}`"),
        };
        Some(format!("{key} has changed: to take it, {edit} in crates/{}/Cargo.toml", package.name))
    });
    changes.collect()
}
