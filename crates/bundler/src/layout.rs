//! Puts the parts together: the solver, then each library as a module under its licence.

use std::cmp::Reverse;
use std::fs;

use anyhow::Result;
use cargo_metadata::Package;
use itertools::Itertools;

use crate::crates::{Crate, Role};
use crate::part::Part;
use crate::tokens::{lex, Tokens};

/// Where a licence's text is looked for. A crate that offers a choice is taken under MIT.
#[rustfmt::skip]
const LICENCE_FILES: &[&str] = &[
    "LICENSE-MIT", "LICENSE-MIT.md", "LICENSE-MIT.txt", "LICENSE", "LICENSE.md", "LICENSE.txt",
    "COPYING", "LICENSE-APACHE",
];

/// The text of the file. The first of `parts` is the solver.
pub fn join(parts: &[Part]) -> Result<String> {
    let solver = parts[0].code.trim_end();
    let lints = ["warnings".into()].into_iter().chain(denied_lints(solver)?).unique().join(", ");
    let mut text = format!("{solver}\n");
    for Part { origin, module, code, .. } in &parts[1..] {
        text += &format!("\n// {}\n", heading(origin));
        for line in licence_text(&origin.package).lines() {
            text += format!("// {line}").trim_end();
            text += "\n";
        }
        // Edition 2024 made this warning an error.
        let more = if code.contains("static mut ") { ", static_mut_refs" } else { "" };
        text += &format!("#[allow({lints}{more})]\npub mod {module} {{\n{code}}}\n");
    }
    Ok(text)
}

/// What takes the room in `parts`: a line for each crate.
pub fn sizes(parts: &[Part]) -> String {
    let largest_first = parts.iter().sorted_by_key(|part| Reverse(part.code.len()));
    largest_first
        .map(|part| format!("{:>8} bytes  {}", part.code.len(), part.origin.name()))
        .join("\n")
}

/// The lints that the solver makes errors for the whole file. Each library must allow them.
fn denied_lints(solver: &str) -> Result<Vec<String>> {
    let tokens = lex(solver)?;
    let denials = tokens.inner_attributes().iter().filter(|it| it.inner.text(0) == "deny");
    let lints = denials.flat_map(|it| it.inner[1].inner.parts()).filter(|lint| lint.len() == 1);
    Ok(lints.map(|lint| lint.text(0).into()).collect())
}

/// Names a library and its licence.
fn heading(library: &Crate) -> String {
    let Package { name, version, license, license_file, .. } = &library.package;
    let licence = match (license, license_file) {
        (Some(expression), _) => format!("licence: {}", expression.split_whitespace().join(" ")),
        (None, Some(_)) => "licence below".into(),
        (None, None) => "no licence stated".into(),
    };
    match library.role {
        Role::Library => format!("{name} {version} ({licence}): only the parts in use."),
        _ => format!("The library of {name} ({licence})."),
    }
}

/// The terms on which other people's code is copied. For a crate on a local path, which is the
/// user's own, the name of a standard licence will do.
fn licence_text(package: &Package) -> String {
    if package.source.is_none() && (package.license.is_some() || package.license_file.is_none()) {
        return String::new();
    }
    let usual = LICENCE_FILES.iter().map(|name| package.manifest_path.with_file_name(name));
    let mut files = package.license_file().into_iter().chain(usual);
    files.find_map(|file| fs::read_to_string(file).ok()).unwrap_or_default()
}
