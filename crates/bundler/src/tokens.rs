//! Tokens in a form that is easy to match on.
//!
//! syn leaves the inside of a macro unparsed. Whatever must hold there too, such as paths and
//! `cfg` tests, is therefore found in tokens, by one piece of code for macros and plain source.

use std::ops::Range;

use proc_macro2::{Delimiter, LexError, Spacing, Span, TokenStream, TokenTree};

/// The `#`, the `!` and the brackets of `#![…]`.
pub const INNER_ATTRIBUTE_TOKENS: usize = 3;

/// The standard macros that take their arguments as plain code.
#[rustfmt::skip]
pub const PLAIN_MACROS: &[&str] = &[
    "assert", "assert_eq", "assert_ne", "eprint", "eprintln", "format", "format_args", "matches",
    "panic", "print", "println", "unreachable", "vec", "write", "writeln",
];

/// A word, literal, lifetime, punctuation mark or bracketed group.
#[derive(Clone)]
pub struct RustToken {
    /// As written. For a group, its opening bracket.
    pub text: String,
    /// What a group holds.
    pub inner: Vec<RustToken>,
    pub span: Span,
}

/// Converts `stream`, joining lifetimes, `::`, `..`, `->` and `$crate` into one token each.
pub fn tokens(stream: TokenStream) -> Vec<RustToken> {
    let mut list: Vec<RustToken> = Vec::new();
    let mut joint = false;
    for tree in stream {
        let (text, inner) = match &tree {
            TokenTree::Group(group) => {
                (brackets(group.delimiter()).0.into(), tokens(group.stream()))
            }
            other => (other.to_string(), Vec::new()),
        };
        let joins = |last: &str| match (last, text.as_str()) {
            (":", ":") | (".", ".") | ("-", ">") => joint,
            ("'", _) | ("$", "crate") => true,
            _ => false,
        };
        match list.last_mut() {
            Some(last) if joins(&last.text) => {
                last.text += &text;
                last.span = last.span.join(tree.span()).unwrap_or(last.span);
            }
            _ => list.push(RustToken { text, inner, span: tree.span() }),
        }
        joint = matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    }
    list
}

/// The tokens of source text.
pub fn lex(source: &str) -> syn::Result<Vec<RustToken>> {
    stream(source).map(tokens)
}

/// The same in syn's form, so that text which is also parsed is read only once.
pub fn stream(source: &str) -> syn::Result<TokenStream> {
    source.parse().map_err(|error: LexError| {
        syn::Error::new(error.span(), "a stray character, or a bracket or quote left open")
    })
}

/// The runs of letters, digits and `_` in any `text`.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it != '_' && !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The opening and closing bracket of a group.
pub fn brackets(delimiter: Delimiter) -> (&'static str, &'static str) {
    match delimiter {
        Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
        Delimiter::Brace => ("{", "}"),
        Delimiter::Bracket => ("[", "]"),
    }
}

impl RustToken {
    /// The identifier that this token is, without `r#`. Of the keywords, only those that can start
    /// a path count, such as `self` and `crate`.
    pub fn name(&self) -> Option<&str> {
        let name = self.text.strip_prefix("r#").unwrap_or(&self.text);
        let is_word = !name.starts_with(|c: char| c.is_ascii_digit())
            && name.chars().all(|c| c == '_' || c.is_alphanumeric() || !c.is_ascii());
        match self.text.as_str() {
            "$crate" => Some("crate"),
            "as" | "break" | "const" | "dyn" | "else" | "enum" | "extern" | "fn" | "for" | "if"
            | "impl" | "in" | "let" | "match" | "mod" | "move" | "mut" | "pub" | "ref"
            | "return" | "static" | "struct" | "trait" | "type" | "unsafe" | "use" | "where"
            | "while" => None,
            _ => is_word.then_some(name),
        }
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        let quoted = self.text.ends_with(['"', '#']);
        Some(syn::parse_str::<syn::LitStr>(quoted.then_some(&self.text)?).ok()?.value())
    }

    /// The names in the placeholders of a literal, such as `"{name:width$}"`.
    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        let insides = self.text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let words = insides.flat_map(words_in);
        words.map(|word| word.trim_start_matches('0')).filter(|name| !name.is_empty())
    }

    pub fn is_group(&self) -> bool {
        matches!(self.text.as_str(), "(" | "[" | "{")
    }
}

/// Looking around in a run of tokens without falling off its ends.
pub trait Tokens {
    /// The text of the token at `at`, or nothing.
    fn text(&self, at: usize) -> &str;
    /// The text of the token `steps` before `at`, or nothing.
    fn before(&self, at: usize, steps: usize) -> &str;
    /// The name at `at`, if there is one.
    fn name(&self, at: usize) -> Option<&str>;
    /// The arguments of the macro whose name is at `at`.
    fn macro_arguments(&self, at: usize) -> Option<&[RustToken]>;
    /// Whether `at` is the group of `mod name { … }`.
    fn is_module_body(&self, at: usize) -> bool;
    /// Whether `at` is the group of `macro_rules! name { … }`.
    fn is_macro_rules(&self, at: usize) -> bool;
    /// Whether the group at `at` holds a macro's arguments or rules.
    fn is_macro_body(&self, at: usize) -> bool;
    /// The index of the first token from `at` on that is one of `texts`, or the length.
    fn seek(&self, at: usize, texts: &[&str]) -> usize;
    /// The index after the `>` that closes the `<` at `at`.
    fn after_generics(&self, at: usize) -> usize;
    /// The `#![…]` attributes that the run starts with.
    fn inner_attributes(&self) -> &[RustToken];
    /// The parts between commas.
    fn parts(&self) -> Vec<&[RustToken]>;
    /// Every token, at any depth.
    fn flat(&self) -> Vec<&RustToken>;
    /// The run itself, and then what each group holds, at any depth.
    fn runs(&self) -> Vec<&[RustToken]>;
    /// Every name, at any depth and in placeholders too.
    fn words(&self) -> Vec<String>;
    /// The bytes that the run covers in its source.
    fn range(&self) -> Range<usize>;
}

impl Tokens for [RustToken] {
    fn text(&self, at: usize) -> &str {
        self.get(at).map_or("", |token| &token.text)
    }

    fn before(&self, at: usize, steps: usize) -> &str {
        self.text(at.wrapping_sub(steps))
    }

    fn name(&self, at: usize) -> Option<&str> {
        self.get(at)?.name()
    }

    fn macro_arguments(&self, at: usize) -> Option<&[RustToken]> {
        let group = self.get(at.checked_add(2)?)?;
        (self.text(at + 1) == "!" && group.is_group() && self.name(at).is_some())
            .then_some(&group.inner)
    }

    fn is_module_body(&self, at: usize) -> bool {
        self.text(at) == "{" && self.before(at, 2) == "mod"
    }

    fn is_macro_rules(&self, at: usize) -> bool {
        self.before(at, 3) == "macro_rules"
    }

    fn is_macro_body(&self, at: usize) -> bool {
        self.macro_arguments(at.wrapping_sub(2)).is_some() || self.is_macro_rules(at)
    }

    fn seek(&self, at: usize, texts: &[&str]) -> usize {
        (at..self.len()).find(|&at| texts.contains(&self.text(at))).unwrap_or(self.len())
    }

    fn after_generics(&self, at: usize) -> usize {
        let mut depth = 0;
        let close = (at..self.len()).find(|&at| {
            depth += i32::from(self.text(at) == "<") - i32::from(self.text(at) == ">");
            depth == 0
        });
        close.map_or(self.len(), |close| close + 1)
    }

    fn inner_attributes(&self) -> &[RustToken] {
        let is_attribute = |it: &&[RustToken]| it.text(0) == "#" && it.text(1) == "!";
        let count = self.chunks(INNER_ATTRIBUTE_TOKENS).take_while(is_attribute).count();
        &self[..self.len().min(count * INNER_ATTRIBUTE_TOKENS)]
    }

    fn parts(&self) -> Vec<&[RustToken]> {
        self.split(|token| token.text == ",").filter(|part| !part.is_empty()).collect()
    }

    fn flat(&self) -> Vec<&RustToken> {
        let (mut all, mut waiting) = (Vec::new(), Vec::from_iter(self.iter().rev()));
        while let Some(token) = waiting.pop() {
            all.push(token);
            waiting.extend(token.inner.iter().rev());
        }
        all
    }

    fn runs(&self) -> Vec<&[RustToken]> {
        let groups = self.flat().into_iter().filter(|token| token.is_group());
        [self].into_iter().chain(groups.map(|group| &group.inner[..])).collect()
    }

    fn words(&self) -> Vec<String> {
        let words =
            self.flat().into_iter().flat_map(|it| it.name().into_iter().chain(it.placeholders()));
        words.map(String::from).collect()
    }

    fn range(&self) -> Range<usize> {
        let ends = self.first().zip(self.last());
        ends.map_or(0..0, |(first, last)| first.span.byte_range().start..last.span.byte_range().end)
    }
}
