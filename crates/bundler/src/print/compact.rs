//! Writes code in as few bytes as keep its tokens apart, in lines of moderate length.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::tokens::brackets;

/// A line ends at the first good place after this many bytes.
const LINE_BYTES: usize = 400;

/// Marks that would be read as one token, or as a comment, with no space between them.
pub const CLINGING: &[&str] = &[
    "&&", "||", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "..", ".=", "::", "->", "=>", "<-", "//", "/*", "##",
];

/// The macros whose name `stays_as_written` keep their spaces. For a definition, the name is
/// `macro_rules`.
pub fn print(code: TokenStream, stays_as_written: &dyn Fn(&str) -> bool) -> String {
    let mut printer = Printer { text: String::new(), line_start: 0, stays_as_written };
    printer.stream(code);
    printer.text.trim_end().to_owned() + "\n"
}

struct Printer<'a> {
    text: String,
    line_start: usize,
    stays_as_written: &'a dyn Fn(&str) -> bool,
}

impl Printer<'_> {
    fn stream(&mut self, stream: TokenStream) {
        let trees = Vec::from_iter(stream);
        for (at, tree) in trees.iter().enumerate() {
            let TokenTree::Group(group) = tree else {
                if at > 0 && needs_space(&trees[at - 1], tree) {
                    self.text.push(' ');
                }
                self.push(&tree.to_string());
                continue;
            };
            let stays = macro_before(&trees[..at]).as_deref().is_some_and(self.stays_as_written);
            if let Some(source) = stays.then(|| group.span().source_text()).flatten() {
                self.push(&source);
            } else if group.delimiter() == Delimiter::None {
                self.stream(group.stream());
            } else {
                let (open, close) = brackets(group.delimiter());
                self.push(open);
                self.stream(group.stream());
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

/// The name of the macro that a group after `trees` belongs to.
fn macro_before(trees: &[TokenTree]) -> Option<String> {
    use TokenTree::{Ident, Punct};
    match trees {
        [.., Ident(name), Punct(bang)] if bang.as_char() == '!' => Some(name.to_string()),
        [.., Ident(name), Punct(_), Ident(_)] if name == "macro_rules" => Some(name.to_string()),
        _ => None,
    }
}

fn needs_space(left: &TokenTree, right: &TokenTree) -> bool {
    use TokenTree::{Group, Ident, Literal, Punct};
    let touched =
        || !left.span().byte_range().is_empty() && left.span().end() == right.span().start();
    match (left, right) {
        (Group(_), _) | (_, Group(_)) => false,
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        // `word#` and `word'` are reserved.
        (Ident(_), Punct(right)) => matches!(right.as_char(), '#' | '\''),
        // `1. ..` is not `1...`, and to a macro `0 .1` is not `0.1`.
        (Literal(left), Punct(dot)) if dot.as_char() == '.' => {
            let left = left.to_string();
            left.ends_with('.') || is_digits(&left) && dot.spacing() == Spacing::Alone && !touched()
        }
        (Literal(_), Punct(right)) => right.as_char() == '#',
        (Punct(left), Punct(right)) => {
            let pair = String::from_iter([left.as_char(), right.as_char()]);
            left.spacing() == Spacing::Alone && CLINGING.contains(&pair.as_str()) && !touched()
        }
        (Punct(left), _) => left.as_char() == '#',
    }
}

/// Whether a `.` right after this token would make it a fraction.
pub fn is_digits(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit())
        && token.chars().all(|it| it.is_ascii_digit() || it == '_')
}
