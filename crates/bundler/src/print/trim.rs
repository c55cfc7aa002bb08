//! Takes out of a syntax tree what a release build does not miss.

use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};

/// Takes trailing commas and debug assertions out of a syntax tree.
pub struct Trim;

macro_rules! trim_lists {
    ($($method:ident($node:ident.$list:ident $(, longer than $least:literal)?)),*) => {$(
        fn $method(&mut self, node: &mut syn::$node) {
            if true $(&& node.$list.len() > $least)? {
                Punctuated::pop_punct(&mut node.$list);
            }
            visit_mut::$method(self, node);
        }
    )*};
}

impl VisitMut for Trim {
    trim_lists!(
        visit_angle_bracketed_generic_arguments_mut(AngleBracketedGenericArguments.args),
        visit_expr_array_mut(ExprArray.elems),
        visit_expr_call_mut(ExprCall.args),
        visit_expr_method_call_mut(ExprMethodCall.args),
        visit_expr_tuple_mut(ExprTuple.elems, longer than 1),
        visit_fields_named_mut(FieldsNamed.named),
        visit_fields_unnamed_mut(FieldsUnnamed.unnamed),
        visit_generics_mut(Generics.params),
        visit_item_enum_mut(ItemEnum.variants),
        visit_pat_struct_mut(PatStruct.fields),
        visit_signature_mut(Signature.inputs),
        visit_where_clause_mut(WhereClause.predicates)
    );

    fn visit_expr_struct_mut(&mut self, node: &mut syn::ExprStruct) {
        if node.dot2_token.is_none() {
            node.fields.pop_punct();
        }
        visit_mut::visit_expr_struct_mut(self, node);
    }

    fn visit_expr_match_mut(&mut self, node: &mut syn::ExprMatch) {
        if let Some(last) = node.arms.last_mut() {
            last.comma = None;
        }
        visit_mut::visit_expr_match_mut(self, node);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let names = ["debug_assert", "debug_assert_eq", "debug_assert_ne"];
        block.stmts.retain(|statement| match statement {
            syn::Stmt::Macro(call) => !names.iter().any(|name| call.mac.path.is_ident(name)),
            _ => true,
        });
        visit_mut::visit_block_mut(self, block);
    }
}
