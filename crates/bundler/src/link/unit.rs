//! What linking needs to know of each crate.

use std::collections::BTreeSet;

use crate::crates::{Crate, Role};
use crate::tokens::RustToken;

/// A crate as the others see it.
pub struct Unit<'a> {
    pub origin: &'a Crate,
    pub module: String,
    pub text: &'a str,
    pub tokens: Vec<RustToken>,
    /// The names of its exported macros.
    pub macros: BTreeSet<String>,
}

impl Unit<'_> {
    /// The path of the crate's root in the bundle.
    pub fn path(&self) -> String {
        match self.origin.role {
            Role::Solver => "crate".into(),
            Role::Provided => format!("::{}", self.module),
            Role::Library | Role::OwnLibrary => format!("crate::{}", self.module),
        }
    }
}
