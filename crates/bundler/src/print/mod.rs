//! Writes a library's code in one of two forms. The solver keeps its own layout.

pub mod compact;
mod quoting;
mod readable;

use anyhow::Result;

use self::compact::Gaps;
pub use self::quoting::Quoting;
use crate::crates::Role;
use crate::options::Form;
use crate::part::Part;

/// `parts` with each library in this `form`. The two forms differ only in white space.
pub fn print<'a>(parts: &[Part<'a>], form: Form) -> Result<Vec<Part<'a>>> {
    let quoting = Quoting::among(parts)?;
    let mut parts = parts.to_vec();
    for part in parts.iter_mut().filter(|part| part.origin.role == Role::Library) {
        part.code = readable::print(&part.code, &quoting)?;
        if form == Form::Compact {
            part.code = compact::print(syn::parse_str(&part.code)?, Gaps::Closed, &quoting);
        }
    }
    Ok(parts)
}
