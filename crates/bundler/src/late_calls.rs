//! Finds calls that need a newer prelude than a judge may have.
//!
//! `mem::size_of` is as old as Rust, so clippy lets it pass. But only since 1.80 can it be called
//! with no import.

use anyhow::Result;
use cargo_metadata::semver::Version;

use crate::imports::{imports, Import};
use crate::part::Part;
use crate::tokens::{lex, RustToken, Tokens};

/// The functions of `std::mem` that joined the prelude.
const FUNCTIONS: [&str; 4] = ["size_of", "size_of_val", "align_of", "align_of_val"];

/// The release in which they did.
pub const SINCE: Version = Version::new(1, 80, 0);

/// A line for each of those functions that one of `parts` calls, and nowhere imports or defines.
pub fn find(parts: &[Part]) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for part in parts {
        for name in FUNCTIONS.into_iter().filter(|name| part.code.contains(name)) {
            let tokens = lex(&part.code)?;
            let runs = tokens.runs();
            if runs.iter().any(|run| calls(run, name))
                && !runs.iter().any(|run| declares(run, name))
            {
                let caller = part.origin.name();
                lines.push(format!("{caller} calls `{name}` with no `use std::mem::{name};`"));
            }
        }
    }
    Ok(lines)
}

/// Whether `tokens` call `name` with no path before it, and not as a method.
fn calls(tokens: &[RustToken], name: &str) -> bool {
    (0..tokens.len()).any(|at| {
        tokens.text(at) == name
            && ["(", "::"].contains(&tokens.text(at + 1))
            && !["::", "."].contains(&tokens.before(at, 1))
    })
}

/// Whether `tokens` import `name`, or make a function or a variable of that name.
fn declares(tokens: &[RustToken], name: &str) -> bool {
    let brings_it = |import: &Import| {
        import.name == name || import.name == "*" && import.path.ends_with(&["mem".into()])
    };
    let makes_it =
        |at| tokens.text(at) == name && ["fn", "let", "mut"].contains(&tokens.before(at, 1));
    imports(tokens).iter().any(brings_it) || (0..tokens.len()).any(makes_it)
}
