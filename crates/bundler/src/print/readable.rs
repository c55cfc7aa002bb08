//! Formats code for a person to read, with prettyplease.

use std::mem;
use std::panic::{self, AssertUnwindSafe};

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Stmt};

use super::compact::{is_digits, CLINGING};
use crate::edits::Edits;
use crate::macro_set::MacroSet;
use crate::tokens::{lex, RustToken, Tokens};

/// One level of prettyplease's indentation. As a tab it takes a quarter of the bytes.
const INDENT: &str = "    ";

/// A last statement that stands in for the end of the one before it: no `;`, or one.
const ENDS: [&str; 2] = ["__no_semicolon", "__semicolon"];

pub fn print(code: &str, quoting: &MacroSet) -> Result<String> {
    // What must keep its spaces waits behind a numbered string while the rest is formatted.
    let mut hidden = Vec::new();
    let mut edits = Edits::new(code);
    hide(&lex(code)?, quoting, &mut edits, &mut hidden);
    let syn::File { attrs, items, .. } = syn::parse_file(&edits.apply())?;
    let text = unparse(attrs, Vec::new()) + &format_items(items);
    let restore = |text: String, (number, code)| text.replace(&stand_in(number), code);
    Ok(hidden.into_iter().enumerate().fold(text, restore))
}

/// A blank line stands before and after each item of several lines.
fn format_items(items: Vec<syn::Item>) -> String {
    let is_long = |item: &str| item.lines().count() > 1;
    let items = items.into_iter().map(format_item).collect_vec();
    let gaps =
        items.iter().tuple_windows().map(|(a, b)| if is_long(a) || is_long(b) { "\n" } else { "" });
    items.iter().map(String::as_str).interleave(gaps).collect()
}

fn format_item(mut item: syn::Item) -> String {
    // A module's items get the full width, as they had in a file of their own.
    if let syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) = &mut item {
        let body = format_items(mem::take(items));
        let indent = |line| if line == "\n" { "\n".into() } else { format!("\t{line}") };
        let body: String = body.split_inclusive('\n').map(indent).collect();
        let empty = unparse(Vec::new(), vec![item]);
        return format!("{}\n{body}}}\n", empty.trim_end().trim_end_matches('}'));
    }
    if let syn::Item::Macro(item) = &item {
        if let Some(text) = macro_as_written(item) {
            return text;
        }
    }
    let written = item.to_token_stream().to_string();
    EndKeeper.visit_item_mut(&mut item);
    // prettyplease is meant for display. It may drop what it does not expect, or panic.
    let formatted = panic::catch_unwind(AssertUnwindSafe(|| unparse(Vec::new(), vec![item])));
    let formatted = formatted.map(|text| restore_ends(&text));
    formatted.ok().filter(|text| substance(text).eq(substance(&written))).unwrap_or(written + "\n")
}

/// prettyplease adds a `;` to some last expressions of a block, and takes it from others. That
/// decides whether their temporaries outlive the block's variables, so one of [`ENDS`] keeps it.
struct EndKeeper;

impl VisitMut for EndKeeper {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        visit_mut::visit_block_mut(self, block);
        let end = match block.stmts.last() {
            Some(Stmt::Expr(Expr::If(_) | Expr::ForLoop(_) | Expr::While(_), Some(_))) => ENDS[1],
            Some(Stmt::Expr(last, None)) if gains_semicolon(last) => ENDS[0],
            _ => return,
        };
        let end = quote::format_ident!("{end}");
        block.stmts.push(Stmt::Expr(syn::parse_quote!(#end), None));
    }
}

/// Whether prettyplease may put a `;` after `last`, and that may have temporaries.
fn gains_semicolon(last: &Expr) -> bool {
    match last {
        Expr::Binary(it) => {
            let operator = it.op.to_token_stream().to_string();
            operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&&*operator)
        }
        Expr::Return(syn::ExprReturn { expr, .. }) | Expr::Break(syn::ExprBreak { expr, .. }) => {
            !matches!(expr.as_deref(), None | Some(Expr::Lit(_) | Expr::Path(_)))
        }
        _ => matches!(last, Expr::Assign(_)),
    }
}

fn restore_ends(text: &str) -> String {
    let mut restored = String::new();
    for line in text.split_inclusive('\n') {
        if let Some(semicolons) = ENDS.iter().position(|&end| end == line.trim()) {
            restored.truncate(restored.trim_end_matches([';', '\n']).len());
            restored += &(";".repeat(semicolons) + "\n");
        } else {
            restored += line;
        }
    }
    restored
}

/// prettyplease cannot know what a macro's tokens are, so their author's layout is the better one.
fn macro_as_written(item: &syn::ItemMacro) -> Option<String> {
    let body = item.mac.delimiter.span().join().source_text()?;
    let last_line = body.lines().last()?;
    let margin = &last_line[..last_line.len() - last_line.trim_start().len()];
    let is_comment = |line: &&str| line.trim_start().starts_with("// ") && !line.contains("*/");
    let lines = body.lines().filter(|line| !is_comment(line));
    let body = lines.map(|line| with_tabs(line.strip_prefix(margin).unwrap_or(line))).join("\n");

    let mut head = item.clone();
    head.mac.tokens = TokenStream::new();
    let head = unparse(Vec::new(), vec![head.into()]);
    let head = head.trim_end().trim_end_matches(['(', ')', '[', ']', '{', '}', ';']);
    Some(format!("{head}{body}{}\n", item.semi_token.map_or("", |_| ";")))
}

fn unparse(attrs: Vec<syn::Attribute>, items: Vec<syn::Item>) -> String {
    let text = prettyplease::unparse(&syn::File { shebang: None, attrs, items });
    text.lines().map(|line| with_tabs(line) + "\n").collect()
}

fn with_tabs(line: &str) -> String {
    let rest = line.trim_start_matches(INDENT);
    "\t".repeat((line.len() - rest.len()) / INDENT.len()) + rest
}

/// All of `code` but the white space and the marks that formatting may add or take away.
fn substance(code: &str) -> impl Iterator<Item = char> + '_ {
    code.chars().filter(|&it| !it.is_whitespace() && !",;(){}".contains(it))
}

/// Hides literals of several lines, and what must stay as it is inside macros.
fn hide<'a>(
    tokens: &[RustToken],
    quoting: &MacroSet,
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
fn is_fragile(tokens: &[RustToken], at: usize, quoting: &MacroSet) -> bool {
    let (name, inner) = (tokens.before(at, 2), &tokens[at].inner);
    // To a macro, `& &` is two tokens and `&&` is one. So with `0 .1` and `0.1`.
    let would_join = |(left, right): (&RustToken, &RustToken)| {
        left.span.end() != right.span.start()
            && (CLINGING.contains(&&*(left.text.clone() + &right.text))
                || is_digits(&left.text) && right.text == ".")
    };
    tokens.is_macro_body(at)
        && (quoting.contains(name)
            || inner.runs().into_iter().any(|run| run.iter().tuple_windows().any(would_join)))
}

fn stand_in(number: usize) -> String {
    format!("\"hidden from the formatter: {number}\"")
}
