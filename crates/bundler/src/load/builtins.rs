//! The macros that look outside the source: at features, cargo's variables and files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use proc_macro2::Literal;

use super::cfg::{self, Truth};
use crate::crates::{Crate, Role};
use crate::tokens::{RustToken, Tokens};

/// The value of `name!(arguments)` in `file`, unless the judge's compiler can work it out alone.
pub fn expand(
    name: &str,
    arguments: &[RustToken],
    file: &Path,
    owner: &Crate,
) -> Result<Option<String>> {
    let bytes = || {
        let path = path(arguments, file, owner)?;
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    Ok(match name {
        "cfg" => match cfg::evaluate(arguments, &owner.features) {
            Truth::Known(value) => Some(value.to_string()),
            Truth::Open(_) => None,
        },
        "env" => Some(format!("{:?}", required(arguments, owner)?)),
        "option_env" => {
            let value = variable_name(arguments, owner).ok().and_then(|it| variable(&it, owner));
            value.map(|value| format!("Some({value:?})"))
        }
        "include_str" => Some(Literal::string(&String::from_utf8(bytes()?)?).to_string()),
        "include_bytes" => Some(Literal::byte_string(&bytes()?).to_string()),
        _ => None,
    })
}

/// The file that the arguments of `include!`, `include_str!` or `include_bytes!` name in `file`.
pub fn path(arguments: &[RustToken], file: &Path, owner: &Crate) -> Result<PathBuf> {
    let name = constant(arguments.parts().first().context("a file name is missing")?, owner)?;
    Ok(file.with_file_name("").join(name))
}

/// The value of `env!(arguments)`.
fn required(arguments: &[RustToken], owner: &Crate) -> Result<String> {
    let name = variable_name(arguments, owner)?;
    match variable(&name, owner) {
        Some(value) => Ok(value),
        None if name == "OUT_DIR" => bail!("cannot bundle a build script's output (OUT_DIR)"),
        None => bail!("cannot bundle `env!(\"{name}\")`: its value belongs to this machine"),
    }
}

/// Evaluates a string made of literals, `concat!` and `env!`.
fn constant(tokens: &[RustToken], owner: &Crate) -> Result<String> {
    let name = tokens.len().saturating_sub(3);
    match (tokens.text(name), tokens.macro_arguments(name)) {
        ("concat", Some(pieces)) => pieces.parts().iter().map(|it| constant(it, owner)).collect(),
        ("env", Some(name)) if variable_name(name, owner)? == "CARGO_MANIFEST_DIR" => {
            Ok(owner.package.manifest_path.with_file_name("").into_string())
        }
        ("env", Some(name)) => required(name, owner),
        _ => tokens.first().and_then(RustToken::string).with_context(|| {
            format!("cannot bundle `{}`: only a fixed string will do here", cfg::source(tokens))
        }),
    }
}

fn variable_name(arguments: &[RustToken], owner: &Crate) -> Result<String> {
    constant(&arguments[..arguments.seek(0, &[","])], owner)
}

fn variable(name: &str, owner: &Crate) -> Option<String> {
    fn or_empty(value: &Option<impl ToString>) -> String {
        value.as_ref().map(ToString::to_string).unwrap_or_default()
    }
    let package = &owner.package;
    Some(match name.strip_prefix("CARGO_")? {
        "BIN_NAME" if owner.role == Role::Solver => owner.target.name.clone(),
        "CRATE_NAME" => owner.name(),
        "PKG_NAME" => package.name.to_string(),
        "PKG_VERSION" => package.version.to_string(),
        "PKG_VERSION_MAJOR" => package.version.major.to_string(),
        "PKG_VERSION_MINOR" => package.version.minor.to_string(),
        "PKG_VERSION_PATCH" => package.version.patch.to_string(),
        "PKG_VERSION_PRE" => package.version.pre.to_string(),
        "PKG_AUTHORS" => package.authors.join(":"),
        "PKG_DESCRIPTION" => or_empty(&package.description),
        "PKG_HOMEPAGE" => or_empty(&package.homepage),
        "PKG_LICENSE" => or_empty(&package.license),
        "PKG_REPOSITORY" => or_empty(&package.repository),
        "PKG_RUST_VERSION" => or_empty(&package.rust_version),
        _ => return None,
    })
}
