//! The whole program, cut into the smallest pieces that can be left out.

use std::collections::BTreeSet;
use std::mem::take;

use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use syn::ext::IdentExt;
use syn::{ImplItem, Item, TraitItem, UseTree};

use crate::imports::{imports, Import};
use crate::obstacles::MARKER;
use crate::tokens::{tokens, RustToken, Tokens};

/// An index into [`Tree::nodes`].
pub type Id = usize;

/// The top level of the file, which is the solver's.
pub const ROOT: Id = 0;

#[derive(Clone)]
pub struct Tree {
    pub nodes: Vec<ItemNode>,
    /// What the compiler found unused, although its name or its type is mentioned.
    pub unused: BTreeSet<Id>,
}

#[derive(Clone)]
pub struct ItemNode {
    pub kind: Kind,
    /// What its module, type or trait calls it.
    pub name: Option<String>,
    pub is_private: bool,
    pub parent: Id,
    pub children: Vec<Id>,
    /// Its code, without its children and the braces around them.
    pub code: TokenStream,
    /// The same code, in the form that is easy to match on.
    pub tokens: Vec<RustToken>,
    /// For a leaf of a `use`, its path. Its `code` ends with the word `use`.
    pub segments: Vec<TokenStream>,
}

#[derive(Clone)]
pub enum Kind {
    Module,
    /// A struct, union or enum.
    Type {
        variants: Vec<String>,
    },
    Alias,
    /// A function, constant or static.
    Value,
    MacroRules,
    /// A macro call that stands for items.
    MacroCall,
    /// Its children are its members.
    Trait,
    /// Its children are its members.
    InherentImpl,
    /// Its children are its members.
    TraitImpl,
    /// A member of a trait impl, which stays unless the trait itself has lost that member.
    Implementing,
    /// A member that is needed only if it is named.
    Optional,
    /// A member that is needed whenever its trait or type is.
    Required,
    /// One leaf of a `use` declaration, or an `extern crate`.
    Import(Vec<String>),
    Glob(Vec<String>),
    /// An item that may act without being named.
    Effect,
}

impl Kind {
    /// What an import or a glob leads to.
    pub fn path(&self) -> Option<&[String]> {
        match self {
            Self::Import(path) | Self::Glob(path) => Some(path),
            _ => None,
        }
    }

    /// Whether it lies in a trait or an impl, and so has no name in its module.
    pub fn is_member(&self) -> bool {
        matches!(self, Self::Implementing | Self::Optional | Self::Required)
    }
}

impl Tree {
    /// A tree whose top level holds `items`.
    pub fn new(items: Vec<Item>) -> Self {
        let mut tree = Self { nodes: Vec::new(), unused: BTreeSet::new() };
        tree.push(ROOT, Kind::Module, None, TokenStream::new());
        tree.nodes[ROOT].children.clear();
        items.into_iter().for_each(|item| tree.add(ROOT, item));
        tree
    }

    /// Adds `item` to the module `parent`.
    pub fn add(&mut self, parent: Id, item: Item) {
        match item {
            Item::Mod(syn::ItemMod { attrs, vis, ident, content: Some((_, items)), .. }) => {
                // Inner attributes become outer ones.
                let metas = attrs.iter().map(|attribute| &attribute.meta);
                let id = self.push(
                    parent,
                    Kind::Module,
                    Some(&ident),
                    quote!(#(#[#metas])* #vis mod #ident),
                );
                items.into_iter().for_each(|item| self.add(id, item));
            }
            Item::Trait(item) => self.add_trait(parent, item),
            Item::Impl(item) => self.add_impl(parent, item),
            Item::Use(declaration) => self.add_imports(parent, &declaration),
            item => self.add_whole(parent, &item),
        }
    }

    fn add_whole(&mut self, parent: Id, item: &Item) {
        let (kind, name) = match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => {
                (Kind::Type { variants: Vec::new() }, Some(ident))
            }
            Item::Enum(it) => {
                let variants = it.variants.iter().map(|it| it.ident.unraw().to_string()).collect();
                (Kind::Type { variants }, Some(&it.ident))
            }
            Item::Type(it) => (Kind::Alias, Some(&it.ident)),
            Item::Fn(it) => (Kind::Value, Some(&it.sig.ident)),
            Item::Static(it) => (Kind::Value, Some(&it.ident)),
            Item::Const(it) => (Kind::Value, Some(&it.ident).filter(|name| *name != "_")),
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => (Kind::MacroRules, Some(name)),
            Item::Macro(_) => (Kind::MacroCall, None),
            Item::ExternCrate(it) => {
                let name = it.rename.as_ref().map_or(&it.ident, |(_, alias)| alias);
                (Kind::Import(vec![String::new(), it.ident.to_string()]), Some(name))
            }
            _ => (Kind::Effect, None),
        };
        self.push(parent, kind, name, item.to_token_stream());
    }

    /// The module that `id` lies in.
    pub fn module_of(&self, id: Id) -> Id {
        self.ancestors(id).find(|&id| matches!(self.nodes[id].kind, Kind::Module)).unwrap_or(ROOT)
    }

    /// The module of the crate that `id` lies in, if that is a library. The solver is live
    /// throughout, so for its nodes any will do.
    pub fn outermost(&self, id: Id) -> Id {
        self.ancestors(id).last().unwrap_or(ROOT)
    }

    /// Whether `id` is a crate or module that could not be loaded.
    pub fn is_missing(&self, id: Id) -> bool {
        matches!(self.nodes[id].children[..], [only] if self.nodes[only].tokens.text(0) == MARKER)
    }

    /// Whether `id` holds a `cfg` test, or lies under one.
    pub fn is_gated(&self, id: Id) -> bool {
        let has_cfg = |id: Id| {
            self.nodes[id].tokens.flat().iter().any(|it| ["cfg", "cfg_attr"].contains(&&*it.text))
        };
        has_cfg(id) || self.ancestors(id).any(has_cfg)
    }

    /// The nodes around `id`, innermost first. The root is left out.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        let parent = |&id: &Id| Some(self.nodes[id].parent).filter(|&parent| parent != ROOT);
        std::iter::successors(parent(&id), parent)
    }

    /// Adds each leaf of `declaration` as a node of its own.
    fn add_imports(&mut self, parent: Id, declaration: &syn::ItemUse) {
        let syn::ItemUse { attrs, vis, leading_colon, tree, .. } = declaration;
        let imports = imports(&tokens(declaration.to_token_stream()));
        for (Import { path, name }, segments) in imports.into_iter().zip(leaves(tree)) {
            let kind = if name == "*" { Kind::Glob(path) } else { Kind::Import(path) };
            let id = self.push(parent, kind, None, quote!(#(#attrs)* #vis use #leading_colon));
            (self.nodes[id].name, self.nodes[id].segments) = (Some(name), segments);
        }
    }

    fn add_trait(&mut self, parent: Id, mut item: syn::ItemTrait) {
        let members = take(&mut item.items);
        item.attrs.iter_mut().for_each(|it| it.style = syn::AttrStyle::Outer);
        let id = self.push(parent, Kind::Trait, Some(&item.ident), without_body(&item));
        for member in &members {
            let (kind, name) = match member {
                TraitItem::Fn(it) => (Kind::Optional, Some(&it.sig.ident)),
                TraitItem::Const(it) => (Kind::Optional, Some(&it.ident)),
                _ => (Kind::Required, None),
            };
            self.push(id, kind, name, member.to_token_stream());
        }
    }

    fn add_impl(&mut self, parent: Id, mut item: syn::ItemImpl) {
        let (members, is_inherent) = (take(&mut item.items), item.trait_.is_none());
        // An inner attribute would be lost with the braces.
        item.attrs.iter_mut().for_each(|it| it.style = syn::AttrStyle::Outer);
        let kind = if is_inherent { Kind::InherentImpl } else { Kind::TraitImpl };
        let id = self.push(parent, kind, None, without_body(&item));
        for member in &members {
            let name = match member {
                ImplItem::Fn(it) => Some(&it.sig.ident),
                ImplItem::Const(it) => Some(&it.ident),
                _ => None,
            };
            let kind = match name {
                _ if !is_inherent => Kind::Implementing,
                Some(_) => Kind::Optional,
                None => Kind::Required,
            };
            self.push(id, kind, name, member.to_token_stream());
        }
    }

    fn push(&mut self, parent: Id, kind: Kind, name: Option<&syn::Ident>, code: TokenStream) -> Id {
        let (id, tokens) = (self.nodes.len(), tokens(code.clone()));
        let is_macro = matches!(kind, Kind::MacroCall | Kind::MacroRules);
        let is_private = !is_macro && tokens.seek(0, &["pub"]) == tokens.len();
        let name = name.map(|name| name.unraw().to_string());
        let (children, segments) = (Vec::new(), Vec::new());
        self.nodes.push(ItemNode {
            kind,
            name,
            is_private,
            parent,
            children,
            code,
            tokens,
            segments,
        });
        self.nodes[parent].children.push(id);
        id
    }
}

fn without_body(item: impl ToTokens) -> TokenStream {
    let mut trees = Vec::from_iter(item.into_token_stream());
    trees.pop();
    trees.into_iter().collect()
}

/// The segments of each path in `tree`. The last one comes with its `as name`.
fn leaves(tree: &UseTree) -> Vec<Vec<TokenStream>> {
    match tree {
        UseTree::Path(syn::UsePath { ident, tree, .. }) => {
            leaves(tree).into_iter().map(|rest| [vec![quote!(#ident)], rest].concat()).collect()
        }
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        leaf => vec![vec![leaf.to_token_stream()]],
    }
}
