//! The part of loading that needs a syntax tree: where a disabled item ends, and which file holds
//! a module.

use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::Item;

use super::cfg::{self, Truth};
use crate::crates::Crate;
use crate::tokens::{tokens, Token, Tokens};

/// What a file holds that must be cut out or filled in.
#[derive(Default)]
pub struct Outline {
    /// Items, statements, fields and arms that a release build leaves out.
    pub disabled: Vec<Range<usize>>,
    pub modules: Vec<Declaration>,
    /// Each `include!` that stands for items, not for a value.
    pub includes: Vec<Range<usize>>,
}

/// A `mod name;`.
pub struct Declaration {
    /// Its tokens after its attributes.
    pub tokens: Vec<Token>,
    /// Each file that the judge's compiler may choose, after the attribute that chooses it.
    pub files: Vec<(String, ModuleFile)>,
}

/// A source file, with the folder that holds its child modules.
pub struct ModuleFile {
    pub path: PathBuf,
    pub children: PathBuf,
}

impl ModuleFile {
    /// A file like `lib.rs` or `mod.rs`, whose children lie beside it.
    pub fn root(path: PathBuf) -> Self {
        Self { children: path.with_file_name(""), path }
    }
}

pub fn outline(syntax: &syn::File, file: &ModuleFile, owner: &Crate) -> Outline {
    let (paths, children) = (file.path.with_file_name(""), file.children.clone());
    let mut finder = Finder { owner, paths, children, outline: Outline::default() };
    finder.visit_file(syntax);
    finder.outline
}

struct Finder<'a> {
    owner: &'a Crate,
    /// The folder that `#[path]` starts from.
    paths: PathBuf,
    children: PathBuf,
    outline: Outline,
}

impl Finder<'_> {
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
            let tokens = tokens(node.to_token_stream());
            if cfg::is_disabled(&tokens, &self.owner.features) {
                self.outline.disabled.push(tokens.range());
            } else {
                visit::$method(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Finder<'_> {
    unless_disabled!(
        visit_item(Item),
        visit_impl_item(ImplItem),
        visit_trait_item(TraitItem),
        visit_stmt(Stmt),
        visit_arm(Arm),
        visit_field(Field),
        visit_field_value(FieldValue),
        visit_variant(Variant)
    );

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if item.mac.path.segments.last().is_some_and(|last| last.ident == "include") {
            self.outline
                .includes
                .push(item.mac.span().byte_range().start..item.span().byte_range().end);
        } else if item.ident.is_none() {
            self.visit_arguments(item.mac.tokens.clone());
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let tokens = tokens(module.to_token_stream());
        let attributes = cfg::leading(&tokens, &self.owner.features);
        let name = module.ident.unraw().to_string();
        let (fixed, open): (Vec<_>, Vec<_>) = (attributes.iter())
            .filter(|it| it.meta.text(0) == "path")
            .filter_map(|it| {
                Some((it.conditions.join(", "), self.paths.join(it.meta.get(2)?.string()?)))
            })
            .partition(|(conditions, _)| conditions.is_empty());
        let fixed = fixed.into_iter().next().map(|(_, path)| path);

        if module.content.is_some() {
            let folder = fixed.unwrap_or(self.children.join(name));
            let outer = (self.paths.clone(), self.children.clone());
            (self.paths, self.children) = (folder.clone(), folder);
            visit::visit_item_mod(self, module);
            (self.paths, self.children) = outer;
        } else {
            let tests =
                attributes.iter().filter(|it| it.meta.text(0) == "cfg" && it.meta.len() == 2);
            let tests = tests.map(|it| cfg::evaluate(&it.meta[1].inner, &self.owner.features));
            let guards = tests.filter(|it| *it != Truth::Known(true)).map(|it| it.to_string());
            let usual = fixed.map_or_else(|| by_name(&self.children, &name), ModuleFile::root);
            let start = tokens.iter().rposition(|it| it.text == "[").map_or(0, |at| at + 1);
            let files = choices(guards.collect(), open, usual);
            self.outline.modules.push(Declaration { tokens: tokens[start..].to_vec(), files });
        }
    }
}

/// The files of a module under the predicates `guards`: those whose own predicate is still `open`,
/// or else the `usual` one. A file that only some machines need may be missing.
fn choices(
    mut guards: Vec<String>,
    open: Vec<(String, PathBuf)>,
    usual: ModuleFile,
) -> Vec<(String, ModuleFile)> {
    if open.is_empty() {
        return Vec::from_iter(
            (guards.is_empty() || usual.path.exists()).then_some((String::new(), usual)),
        );
    }
    let mut files = Vec::new();
    for (predicate, path) in open {
        files.push((guards.iter().chain([&predicate]).join(", "), ModuleFile::root(path)));
        guards.push(format!("not(all({predicate}))"));
    }
    files.push((guards.join(", "), usual));
    let found = files.into_iter().filter(|(_, file)| file.path.exists());
    found.map(|(predicates, file)| (format!("#[cfg(all({predicates}))]\n"), file)).collect()
}

fn by_name(folder: &Path, name: &str) -> ModuleFile {
    let children = folder.join(name);
    let nested = children.join("mod.rs");
    ModuleFile {
        path: if nested.exists() { nested } else { children.with_extension("rs") },
        children,
    }
}
