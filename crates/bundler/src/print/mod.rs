//! Writes a library's code in one of two forms. The solver is never rewritten.

pub mod compact;
mod quoting;
mod readable;
mod trim;

use anyhow::Result;

use self::compact::Gaps;
pub use self::quoting::Quoting;
pub use self::trim::Trim;
use crate::crates::Role;
use crate::link::Part;

/// How the libraries in a bundle are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Formatted, for a person to read.
    Readable,
    /// In few bytes.
    Compact,
    /// Readable if the file then has at most this many bytes, and compact otherwise.
    ReadableWithin(usize),
}

/// `parts` with each library formatted.
pub fn readable<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    rewrite_libraries(parts, readable::print)
}

/// `parts` with each library compacted.
pub fn compact<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    rewrite_libraries(parts, |code, quoting| {
        Ok(compact::print(syn::parse_str(code)?, Gaps::Closed, quoting))
    })
}

fn rewrite_libraries<'a>(
    parts: &[Part<'a>],
    print: fn(&str, &Quoting) -> Result<String>,
) -> Result<Vec<Part<'a>>> {
    let quoting = Quoting::among(parts)?;
    let mut parts = parts.to_vec();
    for part in parts.iter_mut().filter(|part| part.origin.role == Role::Library) {
        part.code = print(&part.code, &quoting)?;
    }
    Ok(parts)
}
