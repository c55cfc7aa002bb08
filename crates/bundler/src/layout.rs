//! Puts the parts together: the solver, then each library as a module under its licence.

use std::cmp::Reverse;

use anyhow::Result;
use cargo_metadata::Package;
use itertools::Itertools;

use crate::abbreviate;
use crate::crates::Role;
use crate::inputs::Inputs;
use crate::link::Part;
use crate::tokens::{lex, Tokens};

/// Where a licence's text is looked for. A crate that offers a choice is taken under MIT.
#[rustfmt::skip]
const LICENCE_FILES: &[&str] = &[
    "LICENSE-MIT", "LICENSE-MIT.md", "LICENSE-MIT.txt", "LICENSE", "LICENSE.md", "LICENSE.txt",
    "COPYING", "LICENSE-APACHE",
];

/// How the comment above a pruned library ends.
const PRUNED_HEADING: &str = "less what this program does not use.";

/// How the comment above the solver's own library starts.
const OWN_HEADING: &str = "// The library of";

/// How many of a crate's modules [`sizes`] names.
const MODULES_LISTED: usize = 8;

/// Whether `text` has the comment under which a bundle holds a library.
#[must_use]
pub fn holds_a_library(text: &str) -> bool {
    let is_heading = |line: &str| {
        line.starts_with("// ") && line.ends_with(PRUNED_HEADING) || line.starts_with(OWN_HEADING)
    };
    text.lines().any(is_heading)
}

/// The text of the file. The first of `parts` is the solver.
pub fn join(parts: &[Part], inputs: &Inputs) -> Result<String> {
    let solver = parts[0].code.trim_end();
    let lints = ["warnings".into()].into_iter().chain(denied_lints(solver)?).unique().join(", ");
    let mut text = format!("{solver}\n");
    for Part { origin, module, code, .. } in &parts[1..] {
        let Package { name, version, .. } = &origin.package;
        text += &match origin.role {
            Role::Library => {
                format!("\n// {name} {version}, {PRUNED_HEADING}\n")
            }
            _ => format!("\n{OWN_HEADING} {name}.\n"),
        };
        for line in licence(&origin.package, inputs).lines() {
            text += format!("// {line}").trim_end();
            text += "\n";
        }
        // Edition 2024 made this warning an error.
        let more = if code.contains("static mut ") { ", static_mut_refs" } else { "" };
        text += &format!("#[allow({lints}{more})]\npub mod {module} {{\n{code}}}\n");
    }
    Ok(text)
}

/// What takes the room in `parts`: a line for each crate, with its largest modules.
pub fn sizes(parts: &[Part]) -> Result<String> {
    let lines = parts.iter().sorted_by_key(|part| Reverse(part.code.len())).map(|part| {
        let tokens = lex(&part.code)?;
        let tokens = abbreviate::items(&tokens);
        let bodies = (0..tokens.len()).filter(|&at| tokens.is_module_body(at));
        let modules = bodies.map(|at| (tokens[at..=at].range().len(), tokens.before(at, 1)));
        let largest = modules
            .sorted()
            .rev()
            .take(MODULES_LISTED)
            .map(|(size, name)| format!("{name} {size}"))
            .join(", ");
        let detail = if largest.is_empty() { largest } else { format!(" ({largest})") };
        Ok(format!("{:>8} bytes  {}{detail}", part.code.len(), part.origin.name()))
    });
    lines.process_results(|mut lines| lines.join("\n"))
}

/// The lints that the solver makes errors for the whole file. Each library must allow them.
fn denied_lints(solver: &str) -> Result<Vec<String>> {
    let tokens = lex(solver)?;
    let denials = tokens.inner_attributes().iter().filter(|it| it.inner.text(0) == "deny");
    let lints = denials.flat_map(|it| it.inner[1].inner.parts()).filter(|lint| lint.len() == 1);
    Ok(lints.map(|lint| lint.text(0).into()).collect())
}

/// The terms on which other people's code is copied. A crate on a local path is the user's own.
fn licence(package: &Package, inputs: &Inputs) -> String {
    if package.source.is_none() {
        return String::new();
    }
    let usual = LICENCE_FILES.iter().map(|name| package.manifest_path.with_file_name(name));
    let text = package
        .license_file()
        .into_iter()
        .chain(usual)
        .find_map(|file| inputs.read_text(file.as_ref()).ok());
    text.or(package.license.as_ref().map(|name| format!("Licence: {name}"))).unwrap_or_default()
}
