//! Gives the variables of each function names of one letter.

use std::collections::BTreeSet;

use anyhow::Result;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Ident, Signature};

use super::assign;
use crate::edits::Edits;
use crate::tokens::{tokens, Tokens};

/// The names in `file` that are no variables when they stand in a pattern, whatever their case.
pub fn constants(file: &syn::File) -> BTreeSet<String> {
    struct Constants(BTreeSet<String>);
    impl Visit<'_> for Constants {
        fn visit_item(&mut self, item: &syn::Item) {
            match item {
                syn::Item::Const(syn::ItemConst { ident, .. })
                | syn::Item::Static(syn::ItemStatic { ident, .. })
                | syn::Item::Struct(syn::ItemStruct { ident, .. }) => {
                    self.0.insert(ident.to_string());
                }
                syn::Item::Enum(it) => {
                    self.0.extend(it.variants.iter().map(|it| it.ident.to_string()))
                }
                _ => {}
            }
            visit::visit_item(self, item);
        }

        fn visit_use_rename(&mut self, import: &syn::UseRename) {
            self.0.insert(import.rename.to_string());
        }
    }
    let mut constants = Constants(BTreeSet::new());
    constants.visit_file(file);
    constants.0
}

/// `code` with its variables renamed. None gets the name of one of the `constants`.
pub fn shorten(code: &str, constants: &BTreeSet<String>) -> Result<String> {
    let mut functions = Functions { constants, edits: Edits::new(code) };
    functions.visit_file(&syn::parse_str(code)?);
    Ok(functions.edits.apply())
}

/// Visits every function, and renames its variables.
struct Functions<'a> {
    constants: &'a BTreeSet<String>,
    edits: Edits<'a>,
}

impl Functions<'_> {
    fn rename(&mut self, signature: &Signature, body: &Block) {
        let mut found = Variables::default();
        found.visit_signature(signature);
        found.visit_block(body);
        let is_free =
            |name: &String| !found.pinned.contains(name) && !self.constants.contains(name);
        let names: Vec<_> =
            found.uses.iter().map(|it| it.name.to_string()).filter(is_free).collect();

        let mut code = signature.to_token_stream();
        body.to_tokens(&mut code);
        let taken = tokens(code).words();
        let fresh = ('a'..='z').map(String::from).chain(('a'..='z').map(|it| format!("_{it}")));
        let fresh = fresh.filter(|name| !taken.contains(name) && !self.constants.contains(name));
        let renames = assign(names.iter().map(String::as_str), fresh);

        for Use { name, shorthand } in found.uses {
            if let Some(new) = renames.get(&name.to_string()) {
                self.edits.replace(name.span().byte_range(), new);
                if let Some(start) = shorthand {
                    self.edits.insert(start, format!("{name}: "));
                }
            }
        }
    }
}

impl Visit<'_> for Functions<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.rename(&function.sig, &function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.rename(&method.sig, &method.block);
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        method.default.iter().for_each(|body| self.rename(&method.sig, body));
        visit::visit_trait_item_fn(self, method);
    }
}

/// A place where a variable is bound or read.
struct Use {
    name: Ident,
    /// Where the field starts, if this is `Point { x }` or `Point { ref x }`, short for `x: x`.
    shorthand: Option<usize>,
}

/// Finds the variables of one function. It follows scopes, since a word may name a variable in one
/// place and a function in another, as in `let moves = moves()`.
#[derive(Default)]
struct Variables {
    uses: Vec<Use>,
    /// Words that keep their spelling: those in the arguments of macros, and in inner items.
    pinned: BTreeSet<String>,
    in_scope: Vec<Ident>,
    /// The start of the shorthand field that is being visited.
    field: Option<usize>,
}

impl Variables {
    /// What `visit` binds is out of scope after it.
    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.in_scope.len();
        visit(self);
        self.in_scope.truncate(outer);
    }

    fn note(&mut self, name: &Ident) {
        self.uses.push(Use { name: name.clone(), shorthand: self.field.take() });
    }
}

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        // With a capital, it is a constant or a variant, such as `None`.
        if !pattern.ident.to_string().starts_with(char::is_uppercase) {
            self.in_scope.push(pattern.ident.clone());
            self.note(&pattern.ident);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Path(syn::ExprPath { qself: None, path, .. }) if path.get_ident().is_some() => {
                let name = &path.segments[0].ident;
                if self.in_scope.contains(name) {
                    self.note(name);
                }
            }
            Expr::Let(it) => {
                self.visit_expr(&it.expr);
                self.visit_pat(&it.pat);
            }
            Expr::If(it) => {
                self.scoped(|this| {
                    this.visit_expr(&it.cond);
                    this.visit_block(&it.then_branch);
                });
                it.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::ForLoop(it) => {
                self.visit_expr(&it.expr);
                self.scoped(|this| {
                    this.visit_pat(&it.pat);
                    this.visit_block(&it.body);
                });
            }
            Expr::Closure(_) | Expr::While(_) => {
                self.scoped(|this| visit::visit_expr(this, expression))
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|value| self.visit_local_init(value));
        self.visit_pat(&local.pat);
    }

    fn visit_block(&mut self, block: &Block) {
        self.scoped(|this| visit::visit_block(this, block));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|this| visit::visit_arm(this, arm));
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.field = field.colon_token.is_none().then(|| field.expr.span().byte_range().start);
        self.visit_expr(&field.expr);
        self.field = None;
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        self.field = field.colon_token.is_none().then(|| field.pat.span().byte_range().start);
        self.visit_pat(&field.pat);
        self.field = None;
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.pinned.extend(tokens(call.tokens.clone()).words());
    }

    /// An inner macro can see the variables, and any inner item may hide one.
    fn visit_item(&mut self, item: &syn::Item) {
        self.pinned.extend(tokens(item.to_token_stream()).words());
    }
}
