//! Spells out what edition 2021 added, so that code means the same before it.

use anyhow::Result;
use cargo_metadata::Edition;

use crate::crates::Role;
use crate::edits::Edits;
use crate::link::declared;
use crate::part::{oldest_edition, Part};
use crate::tokens::{lex, RustToken, Tokens};

/// A trait that joined the prelude in edition 2021.
struct PreludeTrait {
    module: &'static str,
    name: &'static str,
    method: &'static str,
}

const PRELUDE: [PreludeTrait; 3] = [
    PreludeTrait { module: "convert", name: "TryFrom", method: "try_from" },
    PreludeTrait { module: "convert", name: "TryInto", method: "try_into" },
    PreludeTrait { module: "iter", name: "FromIterator", method: "from_iter" },
];

/// Adds the imports and format calls that `parts` need, if the file or any part is older than 2021.
pub fn backport(parts: &mut [Part], target: Edition) -> Result<()> {
    let oldest = oldest_edition(parts, target);
    for part in parts.iter_mut().filter(|part| part.origin.edition() >= Edition::E2021) {
        // To migrate an older part, the libraries that it uses are compiled in its edition.
        let edition = if part.origin.role == Role::Library { oldest } else { target };
        if edition < Edition::E2021 {
            let tokens = lex(&part.code)?;
            let mut edits = Edits::new(&part.code);
            import_prelude(&tokens, part.code.len(), &mut edits);
            walk(&tokens, &mut edits);
            part.code = edits.apply();
        }
    }
    Ok(())
}

fn walk(tokens: &[RustToken], edits: &mut Edits) {
    for (at, token) in tokens.iter().enumerate() {
        if tokens.is_module_body(at) {
            import_prelude(&token.inner, token.span.byte_range().end - 1, edits);
        }
        if let Some(message) =
            tokens.macro_arguments(at).and_then(|it| lone_message(&token.text, it))
        {
            let range = message.span.byte_range();
            edits.insert(range.start, "\"{}\", format_args!(");
            edits.insert(range.end, ")");
        }
        walk(&token.inner, edits);
    }
}

/// Adds to the module of `tokens`, which ends at `end`, the traits that it seems to use.
fn import_prelude(tokens: &[RustToken], end: usize, edits: &mut Edits) {
    let is_own = |at: &usize| !tokens.is_module_body(*at);
    let own: Vec<_> =
        (0..tokens.len()).filter(is_own).flat_map(|at| tokens[at..=at].flat()).collect();
    for PreludeTrait { module, name, method } in PRELUDE {
        if own.iter().any(|it| it.text == name || it.text == method)
            && !declared(tokens).contains(name)
        {
            edits.insert(end, format!("#[allow(unused_imports)]\nuse ::std::{module}::{name};\n"));
        }
    }
}

/// The format string of a panic that has no arguments, whose braces older editions would print.
fn lone_message<'a>(name: &str, arguments: &'a [RustToken]) -> Option<&'a RustToken> {
    let parts = arguments.parts();
    let message = match (name, &parts[..]) {
        ("panic" | "unreachable", [[message]])
        | ("assert" | "debug_assert", [_, .., [message]]) => message,
        _ => return None,
    };
    let is_first_string =
        parts.iter().filter(|part| part.len() == 1 && part[0].string().is_some()).count() == 1;
    (is_first_string && message.string()?.contains(['{', '}'])).then_some(message)
}
