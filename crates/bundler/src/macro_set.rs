//! Which macros do a certain thing, by themselves or through the macros that they call.
//!
//! Macros are told apart by name alone, so a set may hold too many.

use std::collections::BTreeSet;

use crate::tokens::{RustToken, Tokens};

/// The names of some macros, with each name that one is imported as.
pub struct MacroSet(BTreeSet<String>);

impl MacroSet {
    /// The macros defined in `code` whose rules pass `test`, and those that call one of them.
    pub fn whose_rules(code: &[RustToken], test: impl Fn(&[RustToken]) -> bool) -> Self {
        let mut set = Self(BTreeSet::new());
        loop {
            let known = set.0.len();
            set.grow(code, &test);
            if set.0.len() == known {
                return set;
            }
        }
    }

    pub fn with(mut self, name: &str) -> Self {
        self.0.insert(name.into());
        self
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Whether `code` calls one of them, or imports one under another name.
    pub fn is_named_in(&self, code: &[RustToken]) -> bool {
        code.flat()
            .windows(2)
            .any(|it| self.contains(&it[0].text) && ["!", "as"].contains(&&*it[1].text))
    }

    fn grow(&mut self, tokens: &[RustToken], test: &impl Fn(&[RustToken]) -> bool) {
        for (at, token) in tokens.iter().enumerate() {
            if token.text == "as" && self.contains(tokens.before(at, 1)) {
                self.0.insert(tokens.text(at + 1).into());
            } else if !tokens.is_macro_rules(at) {
                self.grow(&token.inner, test);
            } else if test(&token.inner)
                || token.inner.flat().iter().any(|word| self.contains(&word.text))
            {
                self.0.insert(tokens.before(at, 1).into());
            }
        }
    }
}
