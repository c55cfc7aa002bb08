//! The whole program, cut into the smallest pieces that can be left out.

use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use syn::ext::IdentExt;
use syn::{Attribute, ImplItem, Item, TraitItem, UseTree, Visibility};

use crate::bundle::tokens::{imports, tokens, Import, Token, Tokens};

/// An index into [`Tree::nodes`].
pub type Id = usize;

/// The top level of the file, which is the solver's.
pub const ROOT: Id = 0;

pub struct Tree {
    pub nodes: Vec<Node>,
}

pub struct Node {
    pub kind: Kind,
    /// What its module, type or trait calls it.
    pub name: Option<String>,
    pub is_private: bool,
    pub parent: Id,
    pub children: Vec<Id>,
    /// Its code, less its children and the braces around them.
    pub tokens: Vec<Token>,
    code: TokenStream,
}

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
    /// It is never taken apart, since any method may override a default.
    TraitImpl,
    /// A member that is needed only if it is named.
    Optional,
    /// A member that is needed whenever its trait or type is.
    Required,
    /// A `use` declaration, whose children are its leaves.
    Use(UseTree),
    Import(Vec<String>),
    Glob(Vec<String>),
    /// An item that may act without being named.
    Effect,
}

impl Tree {
    /// A tree whose top level holds `items`.
    pub fn new(items: Vec<Item>) -> Self {
        let mut tree = Self { nodes: Vec::new() };
        tree.push(ROOT, Kind::Module, None, TokenStream::new());
        tree.nodes[ROOT].children.clear();
        items.into_iter().for_each(|item| _ = tree.add(ROOT, item));
        tree
    }

    /// Adds `item` to the module `parent`.
    pub fn add(&mut self, parent: Id, item: Item) -> Id {
        let (kind, name) = match &item {
            Item::Mod(syn::ItemMod { attrs, vis, ident, content: Some((_, items)), .. }) => {
                let attrs = outer(attrs);
                let id =
                    self.push(parent, Kind::Module, Some(ident), quote!(#attrs #vis mod #ident));
                items.iter().for_each(|item| _ = self.add(id, item.clone()));
                return id;
            }
            Item::Trait(whole) => {
                let head = syn::ItemTrait { items: Vec::new(), ..whole.clone() };
                let id = self.push(parent, Kind::Trait, Some(&whole.ident), without_body(head));
                for member in &whole.items {
                    let (kind, name) = match member {
                        TraitItem::Fn(it) if it.default.is_some() => {
                            (Kind::Optional, Some(&it.sig.ident))
                        }
                        TraitItem::Fn(it) => (Kind::Required, Some(&it.sig.ident)),
                        TraitItem::Const(it) => (Kind::Required, Some(&it.ident)),
                        _ => (Kind::Required, None),
                    };
                    self.push(id, kind, name, member.to_token_stream());
                }
                return id;
            }
            Item::Impl(whole) if whole.trait_.is_none() => {
                let head = syn::ItemImpl { items: Vec::new(), ..whole.clone() };
                let id = self.push(parent, Kind::InherentImpl, None, without_body(head));
                for member in &whole.items {
                    let (kind, name) = match member {
                        ImplItem::Fn(it) => (Kind::Optional, Some(&it.sig.ident)),
                        ImplItem::Const(it) => (Kind::Optional, Some(&it.ident)),
                        _ => (Kind::Required, None),
                    };
                    self.push(id, kind, name, member.to_token_stream());
                }
                return id;
            }
            Item::Use(declaration) => return self.add_use(parent, declaration),
            Item::Impl(_) => (Kind::TraitImpl, None),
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
        self.push(parent, kind, name, item.to_token_stream())
    }

    /// The module that `id` lies in.
    pub fn module_of(&self, id: Id) -> Id {
        self.ancestors(id).find(|&id| matches!(self.nodes[id].kind, Kind::Module)).unwrap_or(ROOT)
    }

    /// The nodes around `id`, innermost first, but for the root.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        let parent = |&id: &Id| Some(self.nodes[id].parent).filter(|&parent| parent != ROOT);
        std::iter::successors(parent(&id), parent)
    }

    /// The code of those children of `id` that are `live`.
    pub fn contents(&self, id: Id, live: &[bool]) -> TokenStream {
        let children = self.nodes[id].children.iter().filter(|&&child| live[child]);
        let code = children.map(|&child| {
            let Node { kind, code, children, .. } = &self.nodes[child];
            match kind {
                Kind::Module | Kind::Trait | Kind::InherentImpl => {
                    let contents = self.contents(child, live);
                    quote!(#code { #contents })
                }
                Kind::Use(tree) => {
                    let tree = retain(tree, &mut children.iter().map(|&leaf| live[leaf]));
                    quote!(#code #tree;)
                }
                _ => code.clone(),
            }
        });
        code.collect()
    }

    fn add_use(&mut self, parent: Id, declaration: &syn::ItemUse) -> Id {
        let syn::ItemUse { attrs, vis, leading_colon, tree, .. } = declaration;
        let id = self.push(
            parent,
            Kind::Use(tree.clone()),
            None,
            quote!(#(#attrs)* #vis use #leading_colon),
        );
        for Import { path, name } in imports(&tokens(declaration.to_token_stream())) {
            let kind = if name == "*" { Kind::Glob(path) } else { Kind::Import(path) };
            let leaf = self.push(id, kind, None, TokenStream::new());
            self.nodes[leaf].name = Some(name);
            self.nodes[leaf].is_private = matches!(vis, Visibility::Inherited);
        }
        id
    }

    fn push(&mut self, parent: Id, kind: Kind, name: Option<&syn::Ident>, code: TokenStream) -> Id {
        let (id, tokens) = (self.nodes.len(), tokens(code.clone()));
        let is_macro = matches!(kind, Kind::MacroCall | Kind::MacroRules);
        let is_private = !is_macro && tokens.seek(0, &["pub"]) == tokens.len();
        let name = name.map(|name| name.unraw().to_string());
        self.nodes.push(Node {
            kind,
            name,
            is_private,
            parent,
            children: Vec::new(),
            tokens,
            code,
        });
        self.nodes[parent].children.push(id);
        id
    }
}

/// `attributes`, inner ones too, as they would be written before an item.
fn outer(attributes: &[Attribute]) -> TokenStream {
    let metas = attributes.iter().map(|attribute| &attribute.meta);
    quote!(#(#[#metas])*)
}

fn without_body(item: impl ToTokens) -> TokenStream {
    let mut trees = Vec::from_iter(item.into_token_stream());
    trees.pop();
    trees.into_iter().collect()
}

/// `tree` with only the leaves for which `live` yields true.
fn retain(tree: &UseTree, live: &mut impl Iterator<Item = bool>) -> Option<TokenStream> {
    match tree {
        UseTree::Path(syn::UsePath { ident, tree, .. }) => {
            retain(tree, live).map(|rest| quote!(#ident::#rest))
        }
        UseTree::Group(group) => {
            let kept: Vec<_> = group.items.iter().filter_map(|tree| retain(tree, live)).collect();
            match &kept[..] {
                [] => None,
                [only] if tokens(only.clone()).text(0) != "self" => Some(only.clone()),
                _ => Some(quote!({ #(#kept),* })),
            }
        }
        leaf => live.next()?.then(|| leaf.to_token_stream()),
    }
}
