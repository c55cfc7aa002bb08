//! Shows rustc's lint on drop order a case that it overlooks.
//!
//! The lint only sees a temporary that changes places with a variable of its block. But in
//! `f({ guard().value })` it changes places with the call. So in a copy of the code, each block
//! amid an expression gets a variable whose drop matters.

use anyhow::Result;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt, Token};

use crate::edits::Edits;

const PROBE: &str = " let _rest_of_the_expression = ::std::io::stdin().lock();";

/// `code` with the probes in it.
pub fn add_probes(code: &str) -> Result<String> {
    let mut prober = Prober(Edits::new(code));
    prober.visit_file(&syn::parse_str(code)?);
    Ok(prober.0.apply())
}

struct Prober<'a>(Edits<'a>);

impl Prober<'_> {
    /// Visits an expression that no other is evaluated after, before its temporaries are dropped.
    fn visit_outermost(&mut self, expression: &Expr) {
        visit::visit_expr(self, expression);
    }
}

impl Visit<'_> for Prober<'_> {
    fn visit_expr(&mut self, expression: &Expr) {
        if let Expr::Block(syn::ExprBlock { block, .. })
        | Expr::Unsafe(syn::ExprUnsafe { block, .. }) = expression
        {
            self.0.insert(block.brace_token.span.open().byte_range().end, PROBE);
        }
        visit::visit_expr(self, expression);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(expression, _) => self.visit_outermost(expression),
            Stmt::Local(syn::Local { init: Some(init), .. }) => self.visit_outermost(&init.expr),
            _ => visit::visit_stmt(self, statement),
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.visit_outermost(&arm.body);
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.visit_outermost(&closure.body);
    }

    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        self.visit_expr(&choice.cond);
        self.visit_block(&choice.then_branch);
        choice.else_branch.iter().for_each(|(_, branch)| self.visit_outermost(branch));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }

    // A probe would not compile in a constant.
    fn visit_item_const(&mut self, _: &syn::ItemConst) {}
    fn visit_item_static(&mut self, _: &syn::ItemStatic) {}
    fn visit_impl_item_const(&mut self, _: &syn::ImplItemConst) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
}
