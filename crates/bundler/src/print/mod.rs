//! Writes a library's code in one of two forms. The solver keeps its own layout.

pub mod compact;
mod readable;

use anyhow::Result;

use crate::crates::Role;
use crate::macro_set::MacroSet;
use crate::part::{all_tokens, Part};
use crate::tokens::{RustToken, Tokens};

/// Formats each library among `parts`.
pub fn format(parts: &mut [Part]) -> Result<()> {
    rewrite_libraries(parts, readable::print)
}

/// Takes the white space out of each library among `parts`, and changes nothing else.
pub fn compact(parts: &mut [Part]) -> Result<()> {
    rewrite_libraries(parts, |code, quoting| {
        Ok(compact::print(syn::parse_str(code)?, &|name| quoting.contains(name)))
    })
}

fn rewrite_libraries(
    parts: &mut [Part],
    rewrite: fn(&str, &MacroSet) -> Result<String>,
) -> Result<()> {
    // These macros may turn their arguments into a string, so the spaces in those must stay.
    let quotes = |rules: &[RustToken]| rules.flat().iter().any(|it| it.text == "stringify");
    let quoting = MacroSet::whose_rules(&all_tokens(&*parts)?, quotes).with("stringify");
    for part in parts.iter_mut().filter(|part| part.origin.role == Role::Library) {
        part.code = rewrite(&part.code, &quoting)?;
    }
    Ok(())
}
