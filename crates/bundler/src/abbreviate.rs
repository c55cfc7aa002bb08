//! The last resort for a file that short names leave too large: each library becomes the body of a
//! macro, whose parameters stand for what it repeats most, keywords and std's names included.
//!
//! ```text
//! fn a(b:[usize;2])->[usize;2]{…}    macro_rules!abbreviated{($a:ty,)=>{fn a(b:$a)->$a{…}}}
//!                                    abbreviated!{[usize;2],}
//! ```
//!
//! The compiler gets the same code back, but for hygiene: a variable in a macro's body is not the
//! one of that name among its arguments. So a word moves to the arguments everywhere or nowhere,
//! along with the format strings that capture it, and nothing else that moves can name a variable.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::ptr;

use anyhow::Result;
use cargo_metadata::Edition;
use itertools::{iproduct, Itertools};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::edits::Edits;
use crate::link::{draft, rewrite_libraries, Part};
use crate::print::compact::{self, Gaps};
use crate::print::Quoting;
use crate::rustc::Rustc;
use crate::tokens::{lex, RustToken, Tokens};

/// The name of the macro.
const MACRO: &str = "abbreviated";

/// As long as the names of most parameters.
const USUAL_NAME: &str = "aB";

/// The compacted `parts`, with each library abbreviated that gets shorter by it. If they would not
/// compile then, they stay as they are: a macro's output may not shadow some names, for one.
pub fn abbreviate<'a>(
    parts: &[Part<'a>],
    edition: Edition,
    rustc: &Rustc,
) -> Result<Vec<Part<'a>>> {
    let quoting = Quoting::among(parts)?;
    let shorter = rewrite_libraries(parts, |code| {
        // Quoted code would be spaced otherwise, and no path leads to a macro that a macro exports.
        let is_unfit = |word: &String| quoting.contains(word) || word == "macro_export";
        if lex(code)?.words().iter().any(is_unfit) {
            return Ok(code.into());
        }
        let wrapped = compact::print(syn::parse_str(&wrap(code)?)?, Gaps::Closed, &quoting);
        Ok(if wrapped.len() < code.len() { wrapped } else { code.into() })
    })?;
    let errors = rustc.check(&draft(&shorter), edition)?.errors;
    Ok(if errors.is_empty() { shorter } else { parts.to_vec() })
}

/// The items of the `library`, which lie in a macro if it is abbreviated.
pub fn items(library: &[RustToken]) -> &[RustToken] {
    let is_ours = |&at: &usize| library.is_macro_rules(at) && library.before(at, 1) == MACRO;
    let body = (0..library.len()).find(is_ours).and_then(|at| library[at].inner.last());
    body.map_or(library, |body| &body.inner)
}

/// What a parameter of the macro may stand for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Phrase<'a> {
    text: &'a str,
    /// What a macro matches it as: `tt`, `ty` or `vis`.
    fragment: &'static str,
}

impl<'a> Phrase<'a> {
    fn token(text: &'a str) -> Self {
        Self { text, fragment: "tt" }
    }
}

/// The bytes of the code that a phrase covers, once for each time that it occurs.
type Places = Vec<Range<usize>>;

/// `code` as a macro and its one call.
fn wrap(code: &str) -> Result<String> {
    let (head, code) = code.split_at(lex(code)?.inner_attributes().range().end);
    let (mut parameters, mut arguments) = (String::new(), String::new());
    let mut body = Edits::new(code);
    for ((Phrase { text, fragment }, places), name) in choose(code)?.into_iter().zip(names()) {
        // A single token needs nothing to show where it ends.
        let end = if fragment == "tt" { " " } else { "," };
        parameters += &format!("${name}:{fragment}{end}");
        arguments += &format!("{text}{end}");
        places.into_iter().for_each(|place| body.replace(place, format!(" ${name} ")));
    }
    let rule = format!("({parameters})=>{{{}}}", body.apply());
    Ok(format!("{head}macro_rules!{MACRO}{{{rule}}}{MACRO}!{{{arguments}}}"))
}

/// Names for the parameters, the shortest first. No keyword is among them.
fn names() -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    let pairs = iproduct!(letters(), 'A'..='Z').map(|(first, second)| format!("{first}{second}"));
    letters().map(String::from).chain(pairs).chain((0..).map(|number| format!("_{number}")))
}

/// What gets a parameter, in the order of [`names`].
fn choose(code: &str) -> Result<Vec<(Phrase<'_>, Places)>> {
    let long = long_phrases(code)?;
    let Singles { words, formats, dollars } = Singles::find(code, &long)?;
    let by_count = long.into_iter().chain(words).sorted_by_key(|(_, it)| Reverse(it.len()));
    let mut chosen = Vec::new();
    let mut names = names().peekable();
    for (phrase, places) in by_count {
        if names.next_if(|name| pays(code, &places, name)).is_some() {
            chosen.push((phrase, places));
        }
    }
    let moved: BTreeSet<_> = chosen.iter().map(|(phrase, _)| phrase.text).collect();
    let following = formats.into_iter().filter(|(word, _)| moved.contains(word.as_str()));
    chosen.extend(following.map(|(_, place)| (Phrase::token(&code[place.clone()]), vec![place])));
    chosen.extend((!dollars.is_empty()).then_some((Phrase::token("$"), dollars)));
    Ok(chosen)
}

/// Whether `code` gets shorter with the parameter `name` in these `places`.
fn pays(code: &str, places: &Places, name: &str) -> bool {
    let Some(first) = places.first() else { return false };
    // No space is needed before a `$`.
    let spaces = places.iter().filter(|place| code[..place.start].ends_with(' ')).count();
    let declaration = format!("${name}:tt ").len() + first.len();
    places.len() * first.len() + spaces > places.len() * ("$".len() + name.len()) + declaration
}

/// The types, attributes and visibilities that are worth a parameter. None lies within another.
fn long_phrases(code: &str) -> Result<BTreeMap<Phrase<'_>, Places>> {
    let mut finder = PhraseFinder { code, found: BTreeMap::new() };
    finder.visit_file(&syn::parse_str(code)?);
    let by_length = finder.found.into_iter().sorted_by_key(|(it, _)| Reverse(it.text.len()));
    let mut chosen = BTreeMap::new();
    let mut is_taken = vec![false; code.len()];
    for (phrase, mut places) in by_length {
        places.retain(|place| !is_taken[place.start]);
        if pays(code, &places, USUAL_NAME) {
            places.iter().for_each(|place| is_taken[place.clone()].fill(true));
            chosen.insert(phrase, places);
        }
    }
    Ok(chosen)
}

/// The tokens that may get a parameter each.
#[derive(Default)]
struct Singles<'a> {
    words: BTreeMap<Phrase<'a>, Places>,
    /// Each format string that captures a word, after that word.
    formats: Vec<(String, Range<usize>)>,
    /// The `$` of the library's own macros. It must move, or it would be read as this macro's.
    dollars: Places,
}

impl<'a> Singles<'a> {
    /// Those of `code` that lie in none of the `long` phrases.
    fn find(code: &'a str, long: &BTreeMap<Phrase, Places>) -> Result<Self> {
        let taken: BTreeSet<_> = long.values().flatten().cloned().flatten().collect();
        let (mut this, mut pinned, tokens) = (Self::default(), BTreeSet::new(), lex(code)?);
        for run in tokens.runs() {
            for (at, token) in run.iter().enumerate() {
                let place = token.span.byte_range();
                // `1.$a()` would start with a float. A member is no variable, so it can stay.
                let follows_a_number = run.before(at, 1) == "."
                    && run.before(at, 2).starts_with(|first: char| first.is_ascii_digit());
                // The report on what takes the room goes by the outermost modules.
                let heads_a_module = ptr::eq(run, &tokens[..])
                    && (run.is_module_body(at + 1) || run.is_module_body(at + 2));
                if follows_a_number || heads_a_module || taken.contains(&place.start) {
                    continue;
                }
                let word = token.text.strip_prefix("r#").filter(|_| token.name().is_some());
                match token.placeholders().unique().collect_vec()[..] {
                    [word] => this.formats.push((word.into(), place)),
                    // These could only move together.
                    ref words @ [_, ..] => pinned.extend(words.iter().copied()),
                    [] if token.text.starts_with('$') => {
                        this.dollars.push(place.start..place.start + "$".len());
                    }
                    // `r#name` is `name` under another spelling.
                    [] if word.is_some() => pinned.extend(word),
                    [] if token.name().is_some() || token.text.chars().all(char::is_lowercase) => {
                        let phrase = Phrase::token(&code[place.clone()]);
                        this.words.entry(phrase).or_default().push(place);
                    }
                    [] => {}
                }
            }
        }
        this.words.retain(|word, _| !pinned.contains(word.text));
        Ok(this)
    }
}

/// Finds the phrases of several tokens in which no variable from around them can be named.
struct PhraseFinder<'a> {
    code: &'a str,
    found: BTreeMap<Phrase<'a>, Places>,
}

impl PhraseFinder<'_> {
    fn note(&mut self, fragment: &'static str, node: &impl Spanned) {
        let place = node.span().byte_range();
        let text = &self.code[place.clone()];
        if !text.chars().all(|it| it.is_alphanumeric() || it == '_') {
            self.found.entry(Phrase { text, fragment }).or_default().push(place);
        }
    }
}

impl Visit<'_> for PhraseFinder<'_> {
    fn visit_type(&mut self, node: &syn::Type) {
        self.note("ty", node);
        visit::visit_type(self, node);
    }

    /// The type of `&self` is made up by syn.
    fn visit_receiver(&mut self, _: &syn::Receiver) {}

    fn visit_attribute(&mut self, node: &syn::Attribute) {
        self.note("tt", &node.bracket_token.span.join());
    }

    fn visit_visibility(&mut self, node: &syn::Visibility) {
        self.note("vis", node);
    }
}
