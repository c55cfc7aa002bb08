//! The part of loading that needs a syntax tree: where a disabled item ends, and which file holds
//! a module.

use std::mem;
use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::Item;

use super::cfg::{self, Truth};
use super::macros::Macro;
use crate::crates::Crate;
use crate::tokens::{tokens, RustToken, Tokens};

/// What a file holds that must be cut out or filled in.
#[derive(Default)]
pub struct Outline {
    /// Items, statements, fields and arms that a release build leaves out.
    pub disabled: Vec<Range<usize>>,
    /// In the order of the text, which is the order in which macros come into scope.
    pub entries: Vec<Entry>,
    /// Each `include!` that stands for items, not for a value.
    pub includes: Vec<Range<usize>>,
}

/// An item that can declare a module.
pub enum Entry {
    Module(Declaration),
    Macro(Macro, Span),
    Call(Box<Call>),
}

/// A macro call that stands for items.
pub struct Call {
    pub item: syn::ItemMacro,
    /// The file, with the folders that hold at the place of the call.
    pub file: ModuleFile,
    /// What its arguments hold, if the macro passes them on as they are, as `cfg_if!` does.
    pub inner: Vec<Entry>,
}

/// A `mod name;`.
pub struct Declaration {
    /// Its tokens after its attributes.
    pub tokens: Vec<RustToken>,
    pub choices: Vec<Choice>,
}

/// A file that the bundle's compiler may choose for a module.
pub struct Choice {
    /// The `#[cfg]` line that chooses it. Empty if it is the only choice.
    pub guard: String,
    pub file: ModuleFile,
}

/// A source file, with the folders in which its child modules are looked for.
#[derive(Clone)]
pub struct ModuleFile {
    pub path: PathBuf,
    /// Where a `#[path]` starts from.
    pub base: PathBuf,
    /// Where a module is found by its name.
    pub children: PathBuf,
}

impl ModuleFile {
    /// A file like `lib.rs` or `mod.rs`, whose children lie beside it.
    pub fn root(path: PathBuf) -> Self {
        Self { base: path.with_file_name(""), children: path.with_file_name(""), path }
    }
}

pub fn outline(
    syntax: &syn::File,
    words: &[RustToken],
    file: &ModuleFile,
    owner: &Crate,
) -> Outline {
    let may_disable =
        words.flat().iter().any(|it| ["cfg", "cfg_attr", "test", "bench"].contains(&&*it.text));
    let mut finder =
        ModuleFinder { owner, may_disable, file: file.clone(), outline: Outline::default() };
    finder.visit_file(syntax);
    finder.outline
}

struct ModuleFinder<'a> {
    owner: &'a Crate,
    /// Its folders follow the inline module that is being visited.
    file: ModuleFile,
    outline: Outline,
    /// Whether the file has an attribute that can disable something. Most have none.
    may_disable: bool,
}

impl ModuleFinder<'_> {
    fn range_if_disabled(&self, node: &impl ToTokens) -> Option<Range<usize>> {
        let mut trees = self.may_disable.then(|| node.to_token_stream())?.into_iter().peekable();
        trees.peek().filter(|first| matches!(first, TokenTree::Punct(_)))?;
        let tokens = tokens(trees.collect());
        cfg::is_disabled(&tokens, &self.owner.features).then(|| tokens.range())
    }

    /// Finds the modules among the items that a macro is given, as by `cfg_if!`.
    fn visit_arguments(&mut self, arguments: TokenStream) {
        if let Ok(items) = syn::parse2::<syn::File>(arguments.clone()) {
            let nested =
                items.items.iter().filter(|item| matches!(item, Item::Mod(_) | Item::Macro(_)));
            return nested.for_each(|item| self.visit_item(item));
        }
        for tree in arguments {
            if let TokenTree::Group(group) = tree {
                self.visit_arguments(group.stream());
            }
        }
    }
}

/// Visits each kind of node only if its attributes leave it in the build.
macro_rules! unless_disabled {
    ($($method:ident($node:ident)),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            match self.range_if_disabled(node) {
                Some(range) => self.outline.disabled.push(range),
                None => visit::$method(self, node),
            }
        }
    )*};
}

impl Visit<'_> for ModuleFinder<'_> {
    unless_disabled!(
        visit_item(Item),
        visit_impl_item(ImplItem),
        visit_trait_item(TraitItem),
        visit_stmt(Stmt),
        visit_arm(Arm),
        visit_field(Field),
        visit_field_value(FieldValue),
        visit_field_pat(FieldPat),
        visit_fn_arg(FnArg),
        visit_variant(Variant)
    );

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if item.mac.path.segments.last().is_some_and(|last| last.ident == "include") {
            self.outline
                .includes
                .push(item.mac.span().byte_range().start..item.span().byte_range().end);
        } else if let Some(name) = &item.ident {
            let attributes = tokens(item.to_token_stream());
            let attributes = cfg::leading(&attributes, &self.owner.features);
            let definition = Macro {
                name: name.to_string(),
                rules: item.mac.tokens.clone(),
                is_exported: attributes.iter().any(|it| it.meta.text(0) == "macro_export"),
                home: self.owner.name(),
            };
            self.outline.entries.push(Entry::Macro(definition, item.mac.path.span()));
        } else {
            let outer = mem::take(&mut self.outline.entries);
            self.visit_arguments(item.mac.tokens.clone());
            let inner = mem::replace(&mut self.outline.entries, outer);
            let call = Call { item: item.clone(), file: self.file.clone(), inner };
            self.outline.entries.push(Entry::Call(Box::new(call)));
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let tokens = tokens(module.to_token_stream());
        let attributes = cfg::leading(&tokens, &self.owner.features);
        let name = module.ident.unraw().to_string();
        let (fixed, open): (Vec<_>, Vec<_>) = (attributes.iter())
            .filter(|it| it.meta.text(0) == "path")
            .filter_map(|it| {
                let path = self.file.base.join(it.meta.get(2)?.string()?);
                Some(PathAttribute { predicate: it.conditions.join(", "), path })
            })
            .partition(|it| it.predicate.is_empty());
        let fixed = fixed.into_iter().next().map(|it| it.path);

        if module.content.is_some() {
            let folder = fixed.unwrap_or(self.file.children.join(name));
            let outer = self.file.clone();
            (self.file.base, self.file.children) = (folder.clone(), folder);
            visit::visit_item_mod(self, module);
            self.file = outer;
        } else {
            let tests =
                attributes.iter().filter(|it| it.meta.text(0) == "cfg" && it.meta.len() == 2);
            let tests = tests.map(|it| cfg::evaluate(&it.meta[1].inner, &self.owner.features));
            let guards = tests.filter(|it| *it != Truth::Known(true)).map(|it| it.to_string());
            let usual = fixed.map_or_else(|| by_name(&self.file.children, &name), ModuleFile::root);
            let start = tokens.iter().rposition(|it| it.text == "[").map_or(0, |at| at + 1);
            let choices = choices(guards.collect(), open, usual);
            let declaration = Declaration { tokens: tokens[start..].to_vec(), choices };
            self.outline.entries.push(Entry::Module(declaration));
        }
    }
}

/// `#[cfg_attr(predicate, path = "…")]`. A plain `#[path]` has an empty predicate.
struct PathAttribute {
    predicate: String,
    path: PathBuf,
}

/// The files of a module under the predicates `guards`: those whose own predicate is still `open`,
/// or else the `usual` one. A file that only some machines need may be missing.
fn choices(mut guards: Vec<String>, open: Vec<PathAttribute>, usual: ModuleFile) -> Vec<Choice> {
    if open.is_empty() {
        let is_needed = guards.is_empty() || usual.path.is_file();
        return Vec::from_iter(is_needed.then_some(Choice { guard: String::new(), file: usual }));
    }
    let choice = |predicates, file| Choice { guard: format!("#[cfg(all({predicates}))]\n"), file };
    let mut choices = Vec::new();
    for PathAttribute { predicate, path } in open {
        choices.push(choice(guards.iter().chain([&predicate]).join(", "), ModuleFile::root(path)));
        guards.push(format!("not(all({predicate}))"));
    }
    choices.push(choice(guards.join(", "), usual));
    choices.retain(|choice| choice.file.path.is_file());
    choices
}

fn by_name(folder: &Path, name: &str) -> ModuleFile {
    let children = folder.join(name);
    let nested = children.join("mod.rs");
    let path = if nested.is_file() { nested } else { children.with_extension("rs") };
    ModuleFile { children, ..ModuleFile::root(path) }
}
