//! Leaves out the debug assertions, which a release build never runs.

use std::collections::BTreeSet;
use std::mem;

use itertools::Itertools;
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};

use crate::tokens::{tokens, RustToken, Tokens, PLAIN_MACROS};

const DEBUG_ASSERTIONS: [&str; 3] = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];

/// Takes debug assertions out of a syntax tree.
pub struct AssertionRemover {
    /// Those of [`DEBUG_ASSERTIONS`] that are sure to be std's.
    assertions: Vec<&'static str>,
    /// The variables that the item at hand has bound so far, other than a function's parameters.
    variables: BTreeSet<String>,
}

impl AssertionRemover {
    /// For the items of a `file`, which may define or import a `debug_assert!` of its own.
    pub fn new(file: &[RustToken]) -> Self {
        let pairs = file.flat().into_iter().tuple_windows();
        let uncalled = pairs.filter(|(_, next)| next.text != "!").map(|(word, _)| &*word.text);
        let uncalled: BTreeSet<_> = uncalled.collect();
        let assertions = DEBUG_ASSERTIONS.into_iter().filter(|name| !uncalled.contains(name));
        Self { assertions: assertions.collect(), variables: BTreeSet::new() }
    }

    /// An assertion that never runs still has its types checked. So it may be all that makes a
    /// variable a `u64` and not an `i32`, and one that names a variable stays.
    fn can_spare(&self, statement: &syn::Stmt) -> bool {
        let syn::Stmt::Macro(syn::StmtMacro { mac, .. }) = statement else { return false };
        let words = || tokens(mac.tokens.clone()).words();
        self.assertions.iter().any(|name| mac.path.is_ident(name))
            && !words().iter().any(|word| self.variables.contains(word))
    }
}

impl VisitMut for AssertionRemover {
    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        let outer = mem::take(&mut self.variables);
        visit_mut::visit_item_mut(self, item);
        self.variables = outer;
    }

    fn visit_impl_item_mut(&mut self, member: &mut syn::ImplItem) {
        self.variables.clear();
        visit_mut::visit_impl_item_mut(self, member);
    }

    /// The type of a parameter is written out, so it does not count among the variables.
    fn visit_fn_arg_mut(&mut self, parameter: &mut syn::FnArg) {
        let outer = mem::take(&mut self.variables);
        visit_mut::visit_fn_arg_mut(self, parameter);
        self.variables = outer;
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.variables.insert(pattern.ident.unraw().to_string());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    /// A macro may bind any word that it is given, as `input! { n: usize }` does.
    fn visit_stmt_macro_mut(&mut self, call: &mut syn::StmtMacro) {
        if !PLAIN_MACROS.iter().chain(&self.assertions).any(|name| call.mac.path.is_ident(name)) {
            self.variables.extend(tokens(call.mac.tokens.clone()).words());
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|statement| {
            self.visit_stmt_mut(statement);
            !self.can_spare(statement)
        });
    }
}
