//! The values that cargo gives a crate at compile time, through `env!`.

use std::path::PathBuf;

use anyhow::{bail, Context, Result};

use super::cfg;
use crate::bundle::crates::{Crate, Role};
use crate::bundle::tokens::{Token, Tokens};

/// What stands for `env!(arguments)` in a bundle.
pub fn required(arguments: &[Token], owner: &Crate) -> Result<String> {
    let name = variable_name(arguments, owner)?;
    match variable(&name, owner) {
        Some(value) => Ok(value),
        None if name == "OUT_DIR" => bail!("cannot bundle a build script's output (OUT_DIR)"),
        None => bail!("cannot bundle `env!(\"{name}\")`: its value belongs to this machine"),
    }
}

/// What stands for `option_env!(arguments)`, unless the judge's environment is to decide.
pub fn optional(arguments: &[Token], owner: &Crate) -> Option<String> {
    variable(&variable_name(arguments, owner).ok()?, owner)
}

/// The file that the arguments of `include!` and its kin name.
pub fn path(arguments: &[Token], owner: &Crate) -> Result<PathBuf> {
    Ok(constant(arguments.parts().first().context("a file name is missing")?, owner)?.into())
}

/// Evaluates a string made of literals, `concat!` and `env!`.
fn constant(tokens: &[Token], owner: &Crate) -> Result<String> {
    let name = tokens.len().saturating_sub(3);
    match (tokens.text(name), tokens.macro_arguments(name)) {
        ("concat", Some(pieces)) => pieces.parts().iter().map(|it| constant(it, owner)).collect(),
        ("env", Some(name)) if variable_name(name, owner)? == "CARGO_MANIFEST_DIR" => {
            Ok(owner.package.manifest_path.with_file_name("").into_string())
        }
        ("env", Some(name)) => required(name, owner),
        _ => tokens.first().and_then(Token::string).with_context(|| {
            format!("cannot bundle `{}`: only a fixed string will do here", cfg::source(tokens))
        }),
    }
}

fn variable_name(arguments: &[Token], owner: &Crate) -> Result<String> {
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
