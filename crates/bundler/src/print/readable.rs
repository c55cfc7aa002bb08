//! Formats code for a person to read, with prettyplease.

use anyhow::Result;
use itertools::Itertools;

use super::compact::CLINGING;
use super::quoting::Quoting;
use crate::edits::Edits;
use crate::tokens::{lex, RustToken, Tokens};

/// One level of prettyplease's indentation. As a tab it takes a quarter of the bytes.
const INDENT: &str = "    ";

pub fn print(code: &str, quoting: &Quoting) -> Result<String> {
    // What must keep its spaces waits behind a numbered string while the rest is formatted.
    let mut hidden = Vec::new();
    let mut edits = Edits::new(code);
    hide(&lex(code)?, quoting, &mut edits, &mut hidden);
    let formatted = prettyplease::unparse(&syn::parse_file(&edits.apply())?);

    let mut text = String::new();
    for line in formatted.lines() {
        let rest = line.trim_start_matches(INDENT);
        text += &"\t".repeat((line.len() - rest.len()) / INDENT.len());
        text += rest;
        text += "\n";
    }
    let restore = |text: String, (number, code)| text.replace(&stand_in(number), code);
    let text = hidden.into_iter().enumerate().fold(text, restore);
    // prettyplease is meant for display, and may drop what it does not expect.
    Ok(if letters(&text).eq(letters(code)) { text } else { code.into() })
}

/// What no formatting changes: the letters and digits of `code`.
fn letters(code: &str) -> impl Iterator<Item = char> + '_ {
    code.chars().filter(|it| it.is_alphanumeric())
}

/// Hides literals of several lines, and what must stay as it is inside macros.
fn hide<'a>(
    tokens: &[RustToken],
    quoting: &Quoting,
    edits: &mut Edits<'a>,
    hidden: &mut Vec<&'a str>,
) {
    for (at, token) in tokens.iter().enumerate() {
        let ranges = if token.text.contains('\n') {
            vec![token.span.byte_range()]
        } else if is_open_float(&token.text) && tokens.text(at + 1).starts_with('.') {
            // With the space after it, so that `1. ..2.` does not become `1...2.`.
            let range = token.span.byte_range().start..tokens[at + 1].span.byte_range().start;
            vec![range]
        } else if !is_fragile(tokens, at, quoting) {
            hide(&token.inner, quoting, edits, hidden);
            continue;
        } else if tokens.is_macro_rules(at) {
            // The rules must still look like rules.
            token.inner.iter().map(|side| side.inner.range()).collect()
        } else {
            vec![token.inner.range()]
        };
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            edits.replace(range.clone(), stand_in(hidden.len()));
            hidden.push(&edits.source[range]);
        }
    }
}

/// Whether `text` is a number like `1.`.
fn is_open_float(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit()) && text.ends_with('.')
}

/// Whether the group at `at` belongs to a macro whose meaning prettyplease would change.
fn is_fragile(tokens: &[RustToken], at: usize, quoting: &Quoting) -> bool {
    let (name, inner) = (tokens.before(at, 2), &tokens[at].inner);
    // To a macro, `& &` is two tokens and `&&` is one.
    let would_join = |(left, right): (&RustToken, &RustToken)| {
        left.span.end() != right.span.start()
            && CLINGING.contains(&&*(left.text.clone() + &right.text))
    };
    // A last declaration with no `;` would be lost.
    let is_open_ended = name == "thread_local" && inner.before(inner.len(), 1) != ";";
    tokens.is_macro_body(at)
        && (quoting.contains(name)
            || is_open_ended
            || inner.flat().into_iter().tuple_windows().any(would_join))
}

fn stand_in(number: usize) -> String {
    format!("\"hidden from the formatter: {number}\"")
}
