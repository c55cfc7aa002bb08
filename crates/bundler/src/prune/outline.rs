//! What an impl is for, and what a macro call defines, read off their tokens.
//!
//! Macros are not expanded. A call is taken to define everything that any rule of its macro does.

use std::collections::BTreeSet;

use super::mentions::paths;
use super::tree::{Kind, Tree};
use crate::tokens::{Token, Tokens};

/// The paths in the header of an impl, less its own parameters: one list for the trait, if there
/// is one, and one for the type.
pub type Header = Vec<Vec<Vec<String>>>;

/// The items that a macro call may stand for.
#[derive(Default)]
pub struct Outline {
    pub names: BTreeSet<String>,
    pub impls: Vec<Header>,
    /// The words handed to the macro, and by it to others.
    pub arguments: BTreeSet<String>,
    /// Whether it holds something that acts without being named: a module, an import or a trait.
    pub is_opaque: bool,
    /// The keywords that are followed by a macro variable, as in `struct $name`.
    keywords: BTreeSet<String>,
    macros: BTreeSet<String>,
}

/// The header of the first impl among `tokens`.
pub fn header(tokens: &[Token]) -> Header {
    let generics = tokens.seek(0, &["impl"]) + 1;
    let start =
        if tokens.text(generics) == "<" { tokens.after_generics(generics) } else { generics };
    let is_parameter = |name: &str| {
        (generics..start).any(|at| {
            tokens.text(at) == name && ["<", ",", "const"].contains(&tokens.before(at, 1))
        })
    };
    let sides = tokens[start..tokens.seek(start, &["where", "{"])].splitn(2, |it| it.text == "for");
    sides
        .map(|side| paths(side).into_iter().filter(|path| !is_parameter(&path[0])).collect())
        .collect()
}

/// The outline of the macro `call`, whose rules may be anywhere in `tree`.
pub fn outline(call: &[Token], tree: &Tree) -> Outline {
    let mut outline = Outline::default();
    outline.scan(call, tree);
    outline.is_opaque |= outline.names.contains("_")
        || outline.names.is_empty() && outline.impls.is_empty() && outline.keywords.is_empty();
    let has = |keywords: &[&str]| keywords.iter().any(|&it| outline.keywords.contains(it));
    let (lower, upper) =
        (has(&["fn", "macro_rules"]), has(&["struct", "enum", "type", "const", "static"]));
    let is_name = |word: &&String| {
        outline.is_opaque || if word.starts_with(char::is_uppercase) { upper } else { lower }
    };
    let names: Vec<_> = outline.arguments.iter().filter(is_name).cloned().collect();
    outline.names.extend(names);
    outline
}

impl Outline {
    fn scan(&mut self, tokens: &[Token], tree: &Tree) {
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let at = next;
            next += 1;
            match token.text.as_str() {
                // A macro variable may be named like a keyword.
                _ if tokens.before(at, 1) == "$" && !token.is_group() => continue,
                "impl" => self.impls.push(header(&tokens[at..])),
                "const" | "static" if ["fn", "unsafe"].contains(&tokens.text(next)) => continue,
                "struct" | "enum" | "type" | "const" | "static" | "fn" | "macro_rules"
                | "trait" | "mod" | "use" | "extern" | "union" => {
                    self.is_opaque |=
                        ["trait", "mod", "use", "extern", "union"].contains(&token.text.as_str());
                    let name = next + usize::from(["mut", "ref", "!"].contains(&tokens.text(next)));
                    match tokens.name(name) {
                        Some(name) => self.names.insert(name.into()),
                        None => self.keywords.insert(token.text.clone()),
                    };
                }
                _ => {
                    if let Some(arguments) = tokens.macro_arguments(at) {
                        self.call(&token.text, arguments, tree);
                    }
                    self.scan(&token.inner, tree);
                    continue;
                }
            }
            // The inside of an item defines nothing for the module.
            next = tokens.seek(at, &["{", ";"]) + 1;
        }
    }

    fn call(&mut self, name: &str, arguments: &[Token], tree: &Tree) {
        self.arguments
            .extend(arguments.flat().into_iter().filter_map(Token::name).map(String::from));
        if self.macros.insert(name.into()) {
            let named = tree.nodes.iter().filter(|node| node.name.as_deref() == Some(name));
            for rules in named.filter(|node| matches!(node.kind, Kind::MacroRules)) {
                rules.tokens.iter().for_each(|token| self.scan(&token.inner, tree));
            }
        }
    }
}
