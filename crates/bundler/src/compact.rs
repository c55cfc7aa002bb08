//! Writes code in as few bytes as keep its tokens apart, in lines of moderate length.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};

use crate::tokens::{brackets, tokens, Token, Tokens};

/// A line ends at the first good place after this many bytes.
const LINE_BYTES: usize = 400;

/// Marks that would be read as one token, or as a comment, with no space between them.
const CLINGING: &[&str] = &[
    "&&", "||", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "..", ".=", "::", "->", "=>", "<-", "//", "/*", "##",
];

pub fn print(code: TokenStream) -> String {
    let mut quoting = vec!["stringify".to_owned()];
    find_quoting_macros(&tokens(code.clone()), &mut quoting);
    let mut printer = Printer { text: String::new(), line_start: 0, quoting };
    printer.stream(code, Region::Code);
    printer.text.trim_end().to_owned() + "\n"
}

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

struct Printer {
    text: String,
    line_start: usize,
    /// The macros that may turn their arguments into a string, spaces and all.
    quoting: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Code,
    /// Here `> >` and `>>` are different tokens.
    Macro,
}

impl Printer {
    fn stream(&mut self, stream: TokenStream, region: Region) {
        let trees = Vec::from_iter(stream);
        for (at, tree) in trees.iter().enumerate() {
            let before = |steps: usize| trees.get(at.wrapping_sub(steps));
            let TokenTree::Group(group) = tree else {
                if before(1).is_some_and(|previous| needs_space(previous, tree, region)) {
                    self.text.push(' ');
                }
                self.push(&tree.to_string());
                continue;
            };
            let is_bang =
                |steps| matches!(before(steps), Some(TokenTree::Punct(it)) if it.as_char() == '!');
            let is_quoted = is_bang(1)
                && before(2).is_some_and(|name| self.quoting.contains(&name.to_string()));
            if let Some(source) = is_quoted.then(|| group.span().source_text()).flatten() {
                self.push(&source);
            } else if group.delimiter() == Delimiter::None {
                self.stream(group.stream(), region);
            } else {
                let (open, close) = brackets(group.delimiter());
                self.push(open);
                self.stream(
                    group.stream(),
                    if is_bang(1) || is_bang(2) { Region::Macro } else { region },
                );
                self.push(close);
            }
        }
    }

    fn push(&mut self, token: &str) {
        self.text += token;
        if self.text.len() - self.line_start >= LINE_BYTES && [";", ",", "{"].contains(&token) {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }
}

fn find_quoting_macros(tokens: &[Token], names: &mut Vec<String>) {
    for (at, token) in tokens.iter().enumerate() {
        if !tokens.is_macro_rules(at) {
            find_quoting_macros(&token.inner, names);
        } else if token.inner.flat().iter().any(|word| names.contains(&word.text)) {
            names.push(tokens.before(at, 1).into());
        }
    }
}

fn needs_space(left: &TokenTree, right: &TokenTree, region: Region) -> bool {
    use TokenTree::{Group, Ident, Literal, Punct};
    match (left, right) {
        (Group(_), _) | (_, Group(_)) => false,
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        // `word#` and `word'` are reserved, and `1. ..` is not `1...`.
        (Ident(_), Punct(right)) => matches!(right.as_char(), '#' | '\''),
        (Literal(left), Punct(right)) => {
            right.as_char() == '#' || right.as_char() == '.' && left.to_string().ends_with('.')
        }
        (Punct(left), Punct(right)) => {
            let pair = String::from_iter([left.as_char(), right.as_char()]);
            let closes_generics = region == Region::Code
                && right.spacing() == Spacing::Alone
                && [">>", ">="].contains(&pair.as_str());
            let touched = || {
                !left.span().byte_range().is_empty() && left.span().end() == right.span().start()
            };
            left.spacing() == Spacing::Alone
                && CLINGING.contains(&pair.as_str())
                && !closes_generics
                && !touched()
        }
        (Punct(left), _) => left.as_char() == '#',
    }
}
