//! For a file that is too large even when compact: short names in its libraries.
//!
//! Each step changes names only where it knows what they stand for, and is kept only if the file
//! still compiles.

mod items;
mod locals;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;

use crate::link::{draft, rewrite_libraries, Part};
use crate::rustc::Rustc;

/// From an old name to its new one.
type Renames = BTreeMap<String, String>;

pub fn shorten<'a>(parts: &[Part<'a>], edition: Edition, rustc: &Rustc) -> Result<Vec<Part<'a>>> {
    let constants = locals::constants(&syn::parse_file(&draft(parts))?);
    let shorter = rewrite_libraries(parts, |code| locals::shorten(code, &constants))?;
    // This step checks the result of both.
    Ok(items::shorten(&shorter, edition, rustc)?.unwrap_or_else(|| parts.to_vec()))
}

/// Gives the first of the `fresh` names to the word that is `used` most often, and so on.
fn assign<'a>(used: impl Iterator<Item = &'a str>, fresh: impl Iterator<Item = String>) -> Renames {
    let counts = used.counts().into_iter().sorted_by_key(|&(word, count)| (Reverse(count), word));
    let pairs = counts.map(|(word, _)| word.to_owned()).zip(fresh);
    pairs.filter(|(old, new)| new.len() < old.len()).collect()
}
