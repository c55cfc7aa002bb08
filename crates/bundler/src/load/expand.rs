//! Expands a call of a `macro_rules!` macro by one step, as the compiler would.
//!
//! The bundler does this only to find the modules that a macro declares:
//!
//! ```text
//! macro_rules! days { ($($day:ident)*) => { $(pub mod $day;)* } }
//! days!(one two);        becomes        pub mod one; pub mod two;
//! ```

use std::collections::HashMap;

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};

use crate::tokens::{tokens, Tokens};

/// A piece of a rule's pattern, or of its template.
enum RulePiece {
    Plain(TokenTree),
    Group(Delimiter, Vec<RulePiece>),
    /// `$name:kind`. In a template the kind is empty.
    Variable {
        name: String,
        kind: String,
    },
    /// `$(pieces) separator operator`, where the operator is `*`, `+` or `?`.
    Repeat {
        pieces: Vec<RulePiece>,
        separator: Vec<TokenTree>,
        operator: char,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum RuleHalf {
    Pattern,
    Template,
}

/// What a variable matched.
#[derive(Clone)]
enum Capture {
    Fragment(TokenStream),
    /// Inside a repeat, once for each round.
    Rounds(Vec<Capture>),
}

type Captures = HashMap<String, Capture>;

/// What the macro with these `rules` makes of `arguments`. `$crate` becomes `home`.
pub fn expand(rules: &TokenStream, arguments: &TokenStream, home: &str) -> Result<TokenStream> {
    let arguments = Vec::from_iter(arguments.clone());
    let groups = rules.clone().into_iter().filter_map(|tree| match tree {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    for (pattern, template) in groups.tuples() {
        let home = Capture::Fragment(home.parse().ok().context("a crate has an odd name")?);
        let mut captures = Captures::from([("crate".into(), home)]);
        let rest = take(&parse(pattern, RuleHalf::Pattern), &arguments, &mut captures);
        if rest.is_some_and(<[_]>::is_empty) {
            refuse_shared_variable(&template, &arguments)?;
            return write(&parse(template, RuleHalf::Template), &captures);
        }
    }
    bail!("no rule of the macro matches")
}

/// The compiler keeps a macro's local variables apart from its caller's, and plain text cannot.
fn refuse_shared_variable(template: &TokenStream, arguments: &[TokenTree]) -> Result<()> {
    let (template, arguments) =
        (tokens(template.clone()), tokens(arguments.iter().cloned().collect()));
    for (before, word) in template.flat().into_iter().tuple_windows() {
        let is_bound = ["let", "mut", "for", "|"].contains(&&*before.text) && word.name().is_some();
        let is_shared = is_bound && arguments.flat().iter().any(|given| given.text == word.text);
        ensure!(!is_shared, "both the macro and its arguments use the name `{}`", word.text);
    }
    Ok(())
}

fn parse(stream: TokenStream, half: RuleHalf) -> Vec<RulePiece> {
    let mut trees = stream.into_iter().peekable();
    let mut pieces = Vec::new();
    while let Some(tree) = trees.next() {
        let after_dollar = trees.next_if(|_| is_mark(&tree, "$"));
        pieces.push(match (tree, after_dollar) {
            (_, Some(TokenTree::Group(group))) => {
                let separator = trees.peeking_take_while(|it| !is_mark(it, "*+?")).collect();
                let operator = trees.next().and_then(|it| it.to_string().pop()).unwrap_or('*');
                RulePiece::Repeat { pieces: parse(group.stream(), half), separator, operator }
            }
            (_, Some(name)) => {
                let colon = trees.next_if(|it| half == RuleHalf::Pattern && is_mark(it, ":"));
                let kind = colon.and_then(|_| trees.next()).map(|kind| kind.to_string());
                RulePiece::Variable { name: name.to_string(), kind: kind.unwrap_or_default() }
            }
            (TokenTree::Group(group), None) => {
                RulePiece::Group(group.delimiter(), parse(group.stream(), half))
            }
            (tree, None) => RulePiece::Plain(tree),
        });
    }
    pieces
}

/// Matches `pattern` to the start of `input`, and returns the rest.
fn take<'a>(
    pattern: &[RulePiece],
    mut input: &'a [TokenTree],
    captures: &mut Captures,
) -> Option<&'a [TokenTree]> {
    for piece in pattern {
        input = match piece {
            RulePiece::Plain(tree) => skip(std::slice::from_ref(tree), input)?,
            RulePiece::Group(delimiter, pieces) => {
                let [TokenTree::Group(group), rest @ ..] = input else { return None };
                let fits = group.delimiter() == *delimiter
                    && take(pieces, &Vec::from_iter(group.stream()), captures)?.is_empty();
                fits.then_some(rest)?
            }
            RulePiece::Variable { name, kind } => {
                let (fragment, rest) = input.split_at(fragment_length(kind, input)?);
                let mut stream: TokenStream = fragment.iter().cloned().collect();
                if kind.starts_with("expr") && fragment.len() > 1 {
                    stream = TokenTree::from(Group::new(Delimiter::Parenthesis, stream)).into();
                }
                captures.insert(name.clone(), Capture::Fragment(stream));
                rest
            }
            RulePiece::Repeat { pieces, separator, operator } => {
                let mut rounds = Vec::new();
                while *operator != '?' || rounds.is_empty() {
                    let start =
                        if rounds.is_empty() { Some(input) } else { skip(separator, input) };
                    let mut round = Captures::new();
                    match start.and_then(|start| take(pieces, start, &mut round)) {
                        Some(rest) if rest.len() < input.len() => input = rest,
                        _ => break,
                    }
                    rounds.push(round);
                }
                for name in variables(pieces) {
                    let each = rounds.iter_mut().filter_map(|round| round.remove(name));
                    captures.insert(name.into(), Capture::Rounds(each.collect()));
                }
                (*operator != '+' || !rounds.is_empty()).then_some(input)?
            }
        };
    }
    Some(input)
}

/// The rest of `input`, if it starts with `expected`.
fn skip<'a>(expected: &[TokenTree], input: &'a [TokenTree]) -> Option<&'a [TokenTree]> {
    let (start, rest) = input.split_at_checked(expected.len())?;
    start.iter().zip(expected).all(|(a, b)| a.to_string() == b.to_string()).then_some(rest)
}

/// How many trees at the start of `input` make up a fragment of this `kind`.
fn fragment_length(kind: &str, input: &[TokenTree]) -> Option<usize> {
    fn pass<T: Parse>(stream: ParseStream) -> syn::Result<()> {
        stream.parse::<T>().map(drop)
    }
    if kind == "tt" {
        // A lifetime, `::`, `->` and `=>` are one token to a macro, and two trees here.
        let is_pair = matches!(input, [TokenTree::Punct(first), second, ..]
            if first.spacing() == Spacing::Joint
                && (first.as_char() == '\'' || ["::", "->", "=>"].contains(&&*format!("{first}{second}"))));
        return input.first().map(|_| 1 + usize::from(is_pair));
    }
    let count_rest = |stream: ParseStream| {
        match kind {
            "ident" => stream.call(syn::Ident::parse_any).map(drop),
            "pat" => stream.call(syn::Pat::parse_multi_with_leading_vert).map(drop),
            "pat_param" => stream.call(syn::Pat::parse_single).map(drop),
            "expr" | "expr_2021" => pass::<syn::Expr>(stream),
            "block" => pass::<syn::Block>(stream),
            "item" => pass::<syn::Item>(stream),
            "lifetime" => pass::<syn::Lifetime>(stream),
            "literal" => pass::<syn::Lit>(stream),
            "meta" => pass::<syn::Meta>(stream),
            "path" => pass::<syn::Path>(stream),
            "stmt" => pass::<syn::Stmt>(stream),
            "ty" => pass::<syn::Type>(stream),
            "vis" => pass::<syn::Visibility>(stream),
            _ => Err(stream.error("an unknown kind of fragment")),
        }?;
        Ok(stream.parse::<TokenStream>()?.into_iter().count())
    };
    input.len().checked_sub(count_rest.parse2(input.iter().cloned().collect()).ok()?)
}

/// `template` with its variables filled in.
fn write(template: &[RulePiece], captures: &Captures) -> Result<TokenStream> {
    let mut code = TokenStream::new();
    for piece in template {
        match piece {
            RulePiece::Plain(tree) => code.extend([tree.clone()]),
            RulePiece::Group(delimiter, pieces) => {
                code.extend([TokenTree::from(Group::new(*delimiter, write(pieces, captures)?))]);
            }
            RulePiece::Variable { name, .. } => match captures.get(name) {
                Some(Capture::Fragment(fragment)) => code.extend(fragment.clone()),
                Some(Capture::Rounds(_)) => bail!("`${name}` is still repeating"),
                // It belongs to a macro that this one defines.
                None => code.extend(format!("${name}").parse::<TokenStream>().ok()),
            },
            RulePiece::Repeat { pieces, separator, .. } => {
                for (number, round) in rounds(pieces, captures)?.iter().enumerate() {
                    code.extend(separator.iter().filter(|_| number > 0).cloned());
                    code.extend(write(pieces, round)?);
                }
            }
        }
    }
    Ok(code)
}

/// The captures as each round of a repeat over `pieces` sees them.
fn rounds(pieces: &[RulePiece], captures: &Captures) -> Result<Vec<Captures>> {
    let repeating = variables(pieces).into_iter().filter_map(|name| match captures.get(name)? {
        Capture::Rounds(rounds) => Some((name, rounds)),
        Capture::Fragment(_) => None,
    });
    let repeating = repeating.collect_vec();
    let count = repeating.iter().map(|(_, rounds)| rounds.len()).all_equal_value();
    let count = count.ok().context("the variables of a repeat do not repeat alike")?;
    let round = |number: usize| {
        let mut round = captures.clone();
        round.extend(repeating.iter().map(|(name, all)| (name.to_string(), all[number].clone())));
        round
    };
    Ok((0..count).map(round).collect())
}

/// The names of the variables among `pieces`, at any depth.
fn variables(pieces: &[RulePiece]) -> Vec<&str> {
    let names = pieces.iter().flat_map(|piece| match piece {
        RulePiece::Plain(_) => Vec::new(),
        RulePiece::Variable { name, .. } => vec![name.as_str()],
        RulePiece::Group(_, pieces) | RulePiece::Repeat { pieces, .. } => variables(pieces),
    });
    names.collect()
}

/// Whether `tree` is one of the characters of `marks`.
fn is_mark(tree: &TokenTree, marks: &str) -> bool {
    matches!(tree, TokenTree::Punct(punct) if marks.contains(punct.as_char()))
}
