//! Writes a library's code in one of two forms. The solver keeps its own layout.

pub mod compact;
mod quoting;
mod readable;
mod trim;

use anyhow::Result;

use self::compact::Gaps;
pub use self::quoting::Quoting;
pub use self::trim::Trim;
use crate::link::{rewrite_libraries, Part};

/// `parts` with each library formatted.
pub fn readable<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    let quoting = Quoting::among(parts)?;
    rewrite_libraries(parts, |code| readable::print(code, &quoting))
}

/// `parts` with each library compacted.
pub fn compact<'a>(parts: &[Part<'a>]) -> Result<Vec<Part<'a>>> {
    let quoting = Quoting::among(parts)?;
    rewrite_libraries(parts, |code| {
        Ok(compact::print(syn::parse_str(code)?, Gaps::Closed, &quoting))
    })
}
