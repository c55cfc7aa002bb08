//! Shortens the names of the libraries' functions, types, modules and fields.
//!
//! A word is replaced everywhere or nowhere. That is sound unless it also names something from
//! outside, as `len` may. Mostly the file then stops compiling, and the word is put back. But a
//! call of std's method could fall to a library's method of the same name, and compile. So each
//! function is first marked `#[deprecated]`, which makes the compiler point out every call of it.

use std::collections::{BTreeSet, HashSet};
use std::mem;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::Edition;
use itertools::{iproduct, Itertools};
use quote::{quote, ToTokens};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, ImplItem, Item, TraitItem};

use super::{assign, Renames};
use crate::crates::Role;
use crate::edits::Edits;
use crate::link::{draft, rewrite_libraries, Part};
use crate::rustc::{CrateType, Rustc};
use crate::tokens::{lex, tokens, RustToken, Tokens, PLAIN_MACROS};

/// An item with one of these keeps all its words. `Debug` prints them, the compiler does not check
/// what is under a `cfg` that fails here, and the linker goes by names.
const PINNING: &[&str] = &["cfg", "cfg_attr", "Debug", "extern", "no_mangle"];

/// Tells these marks from those on items of std.
const NOTE: &str = "defined in this file";

/// `parts` with short names, or `None` if they do not compile whatever is put back.
pub fn shorten<'a>(
    parts: &[Part<'a>],
    edition: Edition,
    rustc: &Rustc,
) -> Result<Option<Vec<Part<'a>>>> {
    let mut renames = choose(parts, edition, rustc)?;
    loop {
        let shorter = rewrite_libraries(parts, |code| rename(code, &renames))?;
        let checked = rustc.check(&draft(&shorter), edition)?;
        if checked.errors.is_empty() {
            return Ok(Some(shorter));
        }
        let (blamed, before) = (checked.blamed_words(), renames.len());
        renames.retain(|_, new| !blamed.contains(new.as_str()));
        if renames.len() == before {
            return Ok(None);
        }
    }
}

fn choose(parts: &[Part], edition: Edition, rustc: &Rustc) -> Result<Renames> {
    let source = draft(parts);
    let mut survey = Survey::new(&source);
    survey.visit_file(&syn::parse_str(&source)?);
    let Survey { defined, functions, mut pinned, marks, .. } = survey;
    pinned
        .extend(called_outside(&marks.apply(), edition, rustc)?.intersection(&functions).cloned());
    for part in parts {
        pinned.insert(part.module.clone());
        let code = lex(&part.code)?;
        if part.origin.role == Role::Library {
            // The report on what takes the room goes by the outermost modules.
            let bodies = (0..code.len()).filter(|&at| code.is_module_body(at));
            pinned.extend(bodies.map(|at| code.before(at, 1).into()));
        } else {
            pinned.extend(code.words());
        }
    }

    let words = lex(&source)?.words();
    let taken: HashSet<_> = words.iter().collect();
    // No keyword, and no name in std's prelude or among its methods, looks like `B` or `aB`.
    // A glob may bring in the constant `E`.
    let capitals = ('A'..='Z').filter(|&letter| letter != 'E').map(String::from);
    let pairs = iproduct!('a'..='z', 'A'..='Z').map(|(first, second)| format!("{first}{second}"));
    let fresh = capitals.chain(pairs);
    let free = words.iter().filter(|word| defined.contains(*word) && !pinned.contains(*word));
    Ok(assign(free.map(String::as_str), fresh.filter(|name| !taken.contains(name))))
}

/// The words of `marked` that are somewhere called, or end a path, without drawing a warning.
fn called_outside(marked: &str, edition: Edition, rustc: &Rustc) -> Result<BTreeSet<String>> {
    let warnings = rustc.lint(marked, CrateType::Binary, edition, &["deprecated"])?.warnings;
    let is_marked = |warning: &&Diagnostic| warning.message.ends_with(NOTE);
    let spans = warnings.iter().filter(is_marked).flat_map(|warning| &warning.spans);
    let ours: HashSet<_> = spans.map(|span| span.byte_end as usize).collect();
    let tokens = lex(marked)?;
    let mut words = BTreeSet::new();
    for group in tokens.runs() {
        for (at, token) in group.iter().enumerate() {
            let is_member = match (group.before(at, 1), group.text(at + 1)) {
                (".", "(" | "::") => true,
                ("::", "::") => group.text(at + 2) == "<",
                (before, _) => before == "::",
            };
            if is_member && !ours.contains(&token.span.byte_range().end) {
                words.insert(token.text.clone());
            }
        }
    }
    Ok(words)
}

fn rename(code: &str, renames: &Renames) -> Result<String> {
    let mut edits = Edits::new(code);
    for token in lex(code)?.flat() {
        if let Some(new) = token.name().and_then(|name| renames.get(name)) {
            edits.replace(token.span.byte_range(), new);
        }
    }
    Ok(edits.apply())
}

/// One walk over the file, for all that [`choose`] must know.
struct Survey<'a> {
    /// The names of items and fields.
    defined: BTreeSet<String>,
    /// Those of them that are marked: functions, and the constants of impls and traits.
    functions: BTreeSet<String>,
    /// Words that must keep their spelling.
    pinned: BTreeSet<String>,
    /// The file with its functions marked.
    marks: Edits<'a>,
    /// The members of an impl for a trait take their mark from the trait.
    in_trait_impl: bool,
}

impl<'a> Survey<'a> {
    fn new(source: &'a str) -> Self {
        let [defined, functions, pinned] = Default::default();
        Self { defined, functions, pinned, marks: Edits::new(source), in_trait_impl: false }
    }

    fn function(&mut self, name: &Ident, item: &impl Spanned) {
        self.defined.insert(name.to_string());
        self.functions.insert(name.to_string());
        self.marks.insert(item.span().byte_range().start, format!("#[deprecated = {NOTE:?}] "));
    }

    /// Pins the words of `item` if its `telling` part has one of [`PINNING`].
    fn pin_if(&mut self, telling: &[RustToken], item: &impl ToTokens) {
        if telling.flat().iter().any(|token| PINNING.contains(&token.text.as_str())) {
            self.pinned.extend(tokens(item.to_token_stream()).words());
        }
    }

    fn pin_whole(&mut self, item: &impl ToTokens) {
        self.pin_if(&tokens(item.to_token_stream()), item);
    }
}

impl Visit<'_> for Survey<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            // What these hold is weighed by itself.
            Item::Mod(syn::ItemMod { attrs, .. })
            | Item::Impl(syn::ItemImpl { attrs, .. })
            | Item::Trait(syn::ItemTrait { attrs, .. }) => {
                self.pin_if(&tokens(quote!(#(#attrs)*)), item)
            }
            _ => self.pin_whole(item),
        }
        match item {
            Item::Fn(it) => self.function(&it.sig.ident, item),
            Item::Mod(syn::ItemMod { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. })
            | Item::Const(syn::ItemConst { ident, .. }) => {
                self.defined.insert(ident.to_string());
            }
            _ => {}
        }
        let is_trait_impl = matches!(item, Item::Impl(it) if it.trait_.is_some());
        let outer = mem::replace(&mut self.in_trait_impl, is_trait_impl);
        visit::visit_item(self, item);
        self.in_trait_impl = outer;
    }

    fn visit_impl_item(&mut self, member: &ImplItem) {
        self.pin_whole(member);
        match member {
            _ if self.in_trait_impl => {}
            ImplItem::Fn(it) => self.function(&it.sig.ident, member),
            ImplItem::Const(it) => self.function(&it.ident, member),
            _ => {}
        }
        visit::visit_impl_item(self, member);
    }

    fn visit_trait_item(&mut self, member: &TraitItem) {
        self.pin_whole(member);
        match member {
            TraitItem::Fn(it) => self.function(&it.sig.ident, member),
            TraitItem::Const(it) => self.function(&it.ident, member),
            _ => {}
        }
        visit::visit_trait_item(self, member);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.defined.extend(field.ident.iter().map(Ident::to_string));
        visit::visit_field(self, field);
    }

    /// A constant or variant from outside, such as `None`, would turn into a variable, and compile.
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        self.pinned.extend(name.starts_with(char::is_uppercase).then_some(name));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        self.pinned.extend(tokens(attribute.to_token_stream()).words());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let all = tokens(call.to_token_stream());
        let arguments = tokens(call.tokens.clone());
        let inside = arguments.flat();
        let is_plain = PLAIN_MACROS.iter().any(|name| call.path.is_ident(name))
            && !inside
                .iter()
                .tuple_windows()
                .any(|(bang, group)| bang.text == "!" && group.is_group());
        if is_plain {
            self.pinned.insert(all.text(0).into());
            self.pinned.extend(inside.iter().flat_map(|it| it.placeholders()).map(String::from));
        } else {
            self.pinned.extend(all.words());
        }
    }
}
