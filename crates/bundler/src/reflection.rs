//! Code that looks at its own source, and so would see something else in a bundle.
//!
//! It is refused, unless what it sees only goes into an error message or a debugging line.

use anyhow::{bail, Result};
use itertools::Itertools;

use crate::macro_set::MacroSet;
use crate::part::{all_tokens, Part};
use crate::tokens::{lex, RustToken, Tokens};

/// The macros of std that tell where they stand.
const PLACE_MACROS: &[&str] = &["column", "file", "line", "module_path"];

/// The functions of std that tell where a type is defined.
const TYPE_NAMERS: &[&str] = &["type_name", "type_name_of_val"];

/// The macros and functions whose arguments make a message.
#[rustfmt::skip]
const MESSAGES: &[&str] = &[
    "dbg", "eprint", "eprintln", "panic", "todo", "unimplemented", "unreachable",
    "assert", "assert_eq", "assert_ne", "debug_assert", "debug_assert_eq", "debug_assert_ne",
    "Err", "expect", "map_err", "ok_or", "ok_or_else",
];

/// The macros in `code` that may turn their arguments into a string, so that the spaces in those
/// must stay.
pub fn quoting_macros(code: &[RustToken]) -> MacroSet {
    let quotes = |rules: &[RustToken]| rules.flat().iter().any(|it| it.text == "stringify");
    MacroSet::whose_rules(code, quotes).with("stringify")
}

/// Fails if one of the finished `parts` asks where it is, or quotes code that had to be changed.
pub fn refuse(parts: &[Part]) -> Result<()> {
    let program = all_tokens(parts)?;
    let quoting = MacroSet::whose_rules(&program, quotes_more_than_names).with("stringify");
    let definitions = program.flat().into_iter().tuple_windows();
    let own_names = definitions
        .filter(|(first, second, _)| first.text == "macro_rules" || second.text == "fn")
        .map(|(_, _, name)| name.text.as_str())
        .collect_vec();
    for Part { origin, code, written, .. } in parts {
        let tokens = lex(code)?;
        for rest in outside_messages(&tokens) {
            let name = rest.text(0);
            let is_changed = |arguments: &[RustToken]| !written.contains(&code[arguments.range()]);
            let fault = if tells_a_place(rest) && !own_names.contains(&name) {
                "would describe the bundle, and not your sources. Use it only within a message, \
                 such as that of `eprintln!` or `panic!`"
            } else if quoting.contains(name) && rest.macro_arguments(0).is_some_and(is_changed) {
                "turns its arguments into text, and a bundle must change them. Import what they \
                 name, so that they hold no path into a crate"
            } else {
                continue;
            };
            let line = code.lines().nth(rest[0].span.start().line - 1).unwrap_or_default();
            bail!("cannot bundle {}: `{name}` {fault}:\n    {}", origin.name(), line.trim());
        }
    }
    Ok(())
}

/// Whether `tokens` start with a call that tells a place in the source.
fn tells_a_place(tokens: &[RustToken]) -> bool {
    match [0, 1, 2].map(|at| tokens.text(at)) {
        ["Location", "::", "caller"] => true,
        [name, "::" | "(" | "as", _] => TYPE_NAMERS.contains(&name),
        [name, ..] => {
            PLACE_MACROS.contains(&name) && tokens.macro_arguments(0).is_some_and(<[_]>::is_empty)
        }
    }
}

/// Whether a macro's `rules` hand `stringify!` more than a `$name:ident`, which no bundle changes.
fn quotes_more_than_names(rules: &[RustToken]) -> bool {
    let is_name = |variable: &RustToken| {
        let declarations = rules.flat().into_iter().tuple_windows();
        declarations
            .filter(|(name, colon, _)| name.text == variable.text && colon.text == ":")
            .any(|(_, _, kind)| kind.text == "ident")
    };
    let calls = outside_messages(rules).into_iter().filter(|rest| rest.text(0) == "stringify");
    let quoted = calls.filter_map(|call| call.macro_arguments(0)).flat_map(Tokens::flat);
    quoted.filter(|word| word.name().is_some()).any(|word| !is_name(word))
}

/// The rest of its run from each token on, at any depth but within a message.
fn outside_messages(tokens: &[RustToken]) -> Vec<&[RustToken]> {
    let mut rests = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let callee = tokens.before(at, 1 + usize::from(tokens.before(at, 1) == "!"));
        let writes_to_stderr = ["write", "writeln"].contains(&callee)
            && token.inner.iter().any(|word| word.text == "stderr");
        rests.push(&tokens[at..]);
        if !MESSAGES.contains(&callee) && !writes_to_stderr {
            rests.extend(outside_messages(&token.inner));
        }
    }
    rests
}
