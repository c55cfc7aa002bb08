//! The macros that may turn their arguments into a string, so that the spaces in those must stay.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::part::Part;
use crate::tokens::{lex, RustToken, Tokens};

/// `stringify`, each macro whose rules use one of these, and each name that one is imported as.
pub struct Quoting(BTreeSet<String>);

impl Quoting {
    pub fn among(parts: &[Part]) -> Result<Self> {
        let mut this = Self(BTreeSet::from(["stringify".into()]));
        let quoters = parts.iter().filter(|part| part.code.contains("macro_rules"));
        let codes = quoters.map(|part| lex(&part.code)).collect::<Result<Vec<_>, _>>()?;
        loop {
            let known = this.0.len();
            codes.iter().for_each(|tokens| this.add_users(tokens));
            if this.0.len() == known {
                return Ok(this);
            }
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    fn add_users(&mut self, tokens: &[RustToken]) {
        for (at, token) in tokens.iter().enumerate() {
            if token.text == "as" && self.contains(tokens.before(at, 1)) {
                self.0.insert(tokens.text(at + 1).into());
            } else if !tokens.is_macro_rules(at) {
                self.add_users(&token.inner);
            } else if token.inner.flat().iter().any(|word| self.contains(&word.text)) {
                self.0.insert(tokens.before(at, 1).into());
            }
        }
    }
}
