//! What a macro call may define, read off its tokens and those of its rules.
//!
//! Macros are not expanded. A call is taken to define everything that any rule of its macro does.

use std::collections::BTreeSet;

use super::header::{header, Header};
use super::tree::{Kind, Tree};
use crate::tokens::{RustToken, Tokens};

/// The items that a macro call may stand for.
#[derive(Default)]
pub struct Expansion {
    pub names: BTreeSet<String>,
    pub impls: Vec<Header>,
    /// The words handed to the macro, and by it to others.
    pub arguments: BTreeSet<String>,
    /// Whether it holds something that acts without being named: a module, an import or a trait.
    pub is_opaque: bool,
    /// Whether it holds an impl that is not among `impls`, since it lies inside another item.
    pub hides_impls: bool,
    /// Whether it holds a `macro_rules!`.
    pub defines_macros: bool,
    /// Whether an argument may name one of its items, as in `struct $name`.
    names_by_argument: bool,
    /// The macros whose rules were read.
    macros: BTreeSet<String>,
}

/// The expansion of the macro `call`, whose rules may be anywhere in `tree`.
pub fn expansion(call: &[RustToken], tree: &Tree) -> Expansion {
    let mut expansion = Expansion::default();
    expansion.scan(call, tree);
    expansion.is_opaque |= expansion.names.contains("_")
        || expansion.names.is_empty() && expansion.impls.is_empty() && !expansion.names_by_argument;
    if expansion.is_opaque || expansion.names_by_argument {
        expansion.names.extend(expansion.arguments.clone());
    }
    expansion
}

impl Expansion {
    fn scan(&mut self, tokens: &[RustToken], tree: &Tree) {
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
                    self.defines_macros |= token.text == "macro_rules";
                    let name = next + usize::from(["mut", "ref", "!"].contains(&tokens.text(next)));
                    self.names.extend(tokens.name(name).map(String::from));
                    self.names_by_argument |= tokens.name(name).is_none();
                }
                _ => {
                    if let Some(arguments) = tokens.macro_arguments(at) {
                        self.call(&token.text, arguments, tree);
                    }
                    self.scan(&token.inner, tree);
                    continue;
                }
            }
            // The inside of an item defines no name for the module.
            next = tokens.seek(at, &["{", ";"]) + 1;
            if ["mod", "const"].contains(&token.text.as_str()) {
                let inside = tokens[at..next.min(tokens.len())].flat();
                // A macro that is called in there may write one, too.
                self.hides_impls |= inside.iter().any(|it| it.text == "impl" || it.text == "!");
            }
        }
    }

    fn call(&mut self, name: &str, arguments: &[RustToken], tree: &Tree) {
        self.arguments
            .extend(arguments.flat().into_iter().filter_map(RustToken::name).map(String::from));
        if self.macros.insert(name.into()) {
            let named = tree.nodes.iter().filter(|node| node.name.as_deref() == Some(name));
            for node in named {
                match &node.kind {
                    Kind::MacroRules => {
                        node.tokens.iter().for_each(|it| self.scan(&it.inner, tree))
                    }
                    // It may be a macro under another name.
                    Kind::Import(path) => {
                        path.last().into_iter().for_each(|it| self.call(it, &[], tree))
                    }
                    _ => {}
                }
            }
        }
    }
}
