//! Keeps a library's exported macros at the library's own root.
//!
//! `#[macro_export]` would put them at the top of the file, where they would clash with the
//! solver's `use library::name` and with each other. So they move to a module of their own at the
//! start of the library, which imports them from there.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use cargo_metadata::Edition;

use crate::edits::Edits;
use crate::tokens::{lex, RustToken, Tokens};

/// The compiler's own attributes whose names a macro may well have. `use name;` is ambiguous then.
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "allow", "cold", "deny", "deprecated", "doc", "expect", "feature", "forbid", "ignore", "inline",
    "link", "path", "repr", "used", "warn",
];

/// Whether the exported macro `name` is defined under another name, so that each call needs a path.
pub fn is_prefixed(name: &str, edition: Edition) -> bool {
    edition == Edition::E2015 || ATTRIBUTES.contains(&name)
}

/// The names of the macros that `tokens` export.
pub fn exported(tokens: &[RustToken]) -> BTreeSet<String> {
    definitions(tokens).iter().map(|definition| definition.name.text.clone()).collect()
}

/// The names of all the macros that `tokens` define.
pub fn defined(tokens: &[RustToken]) -> Vec<String> {
    let all = tokens.flat();
    all.windows(3).filter(|it| it[0].text == "macro_rules").map(|it| it[2].text.clone()).collect()
}

/// Whether the `macro_rules` at `at` is exported.
pub fn is_exported(tokens: &[RustToken], at: usize) -> bool {
    tokens[attributes_before(tokens, at)..at].iter().any(|it| it.inner.text(0) == "macro_export")
}

/// The `code` of the library in `module`, with its exported macros moved.
pub fn hoist(code: &str, module: &str, edition: Edition) -> Result<String> {
    let tokens = lex(code)?;
    let mut edits = Edits::new(code);
    let (mut moved, mut imports) = (String::new(), String::new());
    for Definition { range, conditions, name, rules } in definitions(&tokens) {
        edits.remove(range);
        let guard: String =
            conditions.iter().map(|it| format!("#{} ", &code[it.span.byte_range()])).collect();
        let (name, rules) = (&name.text, &code[rules.range()]);
        if edition == Edition::E2015 {
            // In 2015 only an exported macro has a path. The prefix keeps its name from clashing.
            moved += &format!("{guard}#[macro_export] macro_rules! {module}_{name} {rules}\n");
            imports += &format!("{guard}pub use crate::{module}_{name} as {name};\n");
        } else {
            let (defined, import) = if is_prefixed(name, edition) {
                (format!("{module}_{name}"), format!("{module}_{name} as {name}"))
            } else {
                (name.clone(), name.clone())
            };
            moved += &format!("{guard}macro_rules! {defined} {rules}\n");
            moved += &format!("{guard}pub(crate) use {import};\n");
            imports += &format!("{guard}pub(crate) use self::exported_macros::{name};\n");
        }
    }
    let start = tokens.inner_attributes().range().end;
    edits.insert(start, format!("\n#[macro_use]\nmod exported_macros {{\n{moved}}}\n{imports}"));
    Ok(edits.apply())
}

/// An exported `macro_rules`.
struct Definition<'a> {
    range: Range<usize>,
    /// The brackets of each `#[cfg]` on it or on a module around it.
    conditions: Vec<&'a RustToken>,
    name: &'a RustToken,
    rules: &'a [RustToken],
}

fn definitions(tokens: &[RustToken]) -> Vec<Definition<'_>> {
    let conditions = |at: usize| {
        tokens[attributes_before(tokens, at)..at].iter().filter(|it| it.inner.text(0) == "cfg")
    };
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "macro_rules" && is_exported(tokens, at) {
            let (name, rules) = (at + 2, at + 3);
            let end = rules + 1 + usize::from(tokens.text(rules + 1) == ";");
            found.push(Definition {
                range: tokens[attributes_before(tokens, at)..end].range(),
                conditions: conditions(at).collect(),
                name: &tokens[name],
                rules: &tokens[rules..end],
            });
        } else if token.text == "{" && !tokens.is_macro_body(at) {
            // The item that owns these braces starts after its attributes, or the item before it.
            let head =
                tokens[..at].iter().rposition(|it| ["[", "{", ";"].contains(&it.text.as_str()));
            for mut definition in definitions(&token.inner) {
                definition.conditions.extend(conditions(head.map_or(0, |at| at + 1)));
                found.push(definition);
            }
        }
    }
    found
}

/// Where the outer attributes that end at `at` start.
pub fn attributes_before(tokens: &[RustToken], mut at: usize) -> usize {
    while tokens.before(at, 2) == "#" && tokens.before(at, 1) == "[" {
        at -= 2;
    }
    at
}
