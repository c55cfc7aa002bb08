//! Spells out what edition 2021 added, so that code means the same before it.

use anyhow::Result;
use cargo_metadata::Edition;

use crate::crates::Role;
use crate::edits::Edits;
use crate::link::{declared, Part};
use crate::tokens::{lex, Token, Tokens};

/// The traits that joined the prelude: module, name and method.
const PRELUDE: [[&str; 3]; 3] = [
    ["convert", "TryFrom", "try_from"],
    ["convert", "TryInto", "try_into"],
    ["iter", "FromIterator", "from_iter"],
];

/// Adds the imports and format calls that `parts` need, if the file or any part is older than 2021.
pub fn backport(parts: &mut [Part], target: Edition) -> Result<()> {
    let oldest = parts.iter().map(|part| part.origin.edition()).fold(target, Edition::min);
    for part in parts.iter_mut().filter(|part| part.origin.edition() >= Edition::E2021) {
        // A library may be compiled along with an older part, while that is carried forward.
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

fn walk(tokens: &[Token], edits: &mut Edits) {
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "{" && tokens.before(at, 2) == "mod" {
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
fn import_prelude(tokens: &[Token], end: usize, edits: &mut Edits) {
    let is_own = |at: &usize| tokens.before(*at, 2) != "mod";
    let own: Vec<_> =
        (0..tokens.len()).filter(is_own).flat_map(|at| tokens[at..=at].flat()).collect();
    for [module, name, method] in PRELUDE {
        if own.iter().any(|it| it.text == name || it.text == method)
            && !declared(tokens).contains(name)
        {
            edits.insert(end, format!("#[allow(unused_imports)]\nuse ::std::{module}::{name};\n"));
        }
    }
}

/// The format string of a panic that has no arguments, whose braces older editions would print.
fn lone_message<'a>(name: &str, arguments: &'a [Token]) -> Option<&'a Token> {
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
