//! The macros that a crate can call, and which of them declare modules.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{ensure, Result};
use proc_macro2::TokenStream;

use crate::tokens::{tokens, RustToken, Tokens};

/// A `macro_rules!`.
#[derive(Clone)]
pub struct Macro {
    pub name: String,
    pub rules: TokenStream,
    pub is_exported: bool,
    /// The name of the crate that defines it.
    pub home: String,
}

/// By name. As in the compiler, a later definition hides an earlier one.
#[derive(Clone, Default)]
pub struct Macros(BTreeMap<String, Macro>);

impl Macros {
    pub fn define(&mut self, definition: Macro) {
        self.0.insert(definition.name.clone(), definition);
    }

    /// The macro `name`, if it writes a `mod name;`, by itself or through another macro.
    pub fn declaring_modules(&self, name: &str) -> Option<&Macro> {
        self.0.get(name).filter(|_| self.writes(name, is_module_declaration, &mut BTreeSet::new()))
    }

    /// Those that declare modules, and that can be called before their definition is read.
    pub fn exported(&self) -> impl Iterator<Item = &Macro> {
        self.0.values().filter(|it| it.is_exported && self.declaring_modules(&it.name).is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails if `expansion`, whose spaces are not the compiler's, turns several tokens into text.
    pub fn refuse_quoting(&self, expansion: &[RustToken]) -> Result<()> {
        let is_quote = |tokens: &[RustToken]| tokens.text(0) == "stringify";
        for call in expansion.runs().into_iter().flat_map(|run| run.windows(3)) {
            let name = call.text(0);
            let quotes = is_quote(call) || self.writes(name, is_quote, &mut BTreeSet::new());
            let is_final = quotes && self.declaring_modules(name).is_none();
            let has_spaces = call.macro_arguments(0).is_some_and(|it| it.flat().len() > 1);
            ensure!(!(is_final && has_spaces), "`{name}!` would space its text otherwise");
        }
        Ok(())
    }

    /// Whether the macro `name`, or one that it calls, has tokens that pass the test `start`.
    fn writes(
        &self,
        name: &str,
        start: fn(&[RustToken]) -> bool,
        seen: &mut BTreeSet<String>,
    ) -> bool {
        let Some(definition) = self.0.get(name).filter(|_| seen.insert(name.into())) else {
            return false;
        };
        let rules = tokens(definition.rules.clone());
        rules.runs().into_iter().any(|group| {
            (0..group.len()).any(|at| {
                start(&group[at..])
                    || group.macro_arguments(at).is_some()
                        && self.writes(group.text(at), start, seen)
            })
        })
    }
}

/// Whether `tokens` start with `mod name;` or `mod $name;`.
fn is_module_declaration(tokens: &[RustToken]) -> bool {
    let name = 1 + usize::from(tokens.text(1) == "$");
    tokens.text(0) == "mod" && tokens.text(name + 1) == ";"
}
