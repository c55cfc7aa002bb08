//! Where a token stands: what is declared around it, and whether it is in a macro.

use std::collections::BTreeSet;

use super::macros;
use crate::imports::imports;
use crate::tokens::{RustToken, Tokens};

#[derive(Clone)]
pub struct Scope {
    /// How many modules lie around it.
    pub depth: usize,
    /// The modules and types of its module.
    pub items: BTreeSet<String>,
    /// The modules and types of the blocks around it.
    pub locals: BTreeSet<String>,
    pub within: Within,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Code,
    MacroCall,
    /// The rules of a macro, which may be called from any module of its crate.
    MacroRules,
    /// The rules of a macro that may be called from another crate.
    ExportedMacro,
}

impl Scope {
    /// The top level of the crate of `tokens`.
    pub fn root(tokens: &[RustToken]) -> Self {
        Self { depth: 0, items: declared(tokens), locals: BTreeSet::new(), within: Within::Code }
    }

    /// The scope inside the group at `at`, in the crate whose top level is `root`.
    pub fn enter(&self, tokens: &[RustToken], at: usize, root: &Self) -> Self {
        let inner = &tokens[at].inner;
        if tokens.is_module_body(at) {
            let mut scope =
                Self { depth: self.depth + 1, within: self.within, ..Self::root(inner) };
            for glob in imports(inner).iter().filter(|it| it.name == "*") {
                match glob.path.join("::").as_str() {
                    "super" => scope.items.extend(self.items.clone()),
                    "crate" => scope.items.extend(root.items.clone()),
                    _ => {}
                }
            }
            return scope;
        }
        let is_rules = tokens.is_macro_rules(at);
        let within = match self.within {
            Within::Code if is_rules && macros::is_exported(tokens, at - 3) => {
                Within::ExportedMacro
            }
            Within::Code | Within::MacroCall if is_rules => Within::MacroRules,
            Within::Code if tokens.is_macro_body(at) => Within::MacroCall,
            within => within,
        };
        Self { locals: &self.locals | &declared(inner), within, ..self.clone() }
    }

    pub fn declares(&self, name: &str) -> bool {
        self.items.contains(name) || self.locals.contains(name)
    }

    /// Whether names are sure to be read at the top level of the crate.
    pub fn is_top(&self) -> bool {
        self.depth == 0 && matches!(self.within, Within::Code | Within::MacroCall)
    }
}

/// The modules and types that `tokens` declare or import, not counting those inside groups. Only
/// such a name can hide a crate's.
pub fn declared(tokens: &[RustToken]) -> BTreeSet<String> {
    let keywords = ["mod", "struct", "enum", "union", "trait", "type"];
    let items = (0..tokens.len()).filter(|&at| keywords.contains(&tokens.before(at, 1)));
    let items = items.filter_map(|at| tokens.name(at)).map(String::from);
    // `use name::name` leaves `name::` meaning the crate.
    let imported = imports(tokens).into_iter().filter(|it| it.path.first() != Some(&it.name));
    items.chain(imported.map(|it| it.name)).collect()
}
