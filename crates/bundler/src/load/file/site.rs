//! Where a run of tokens stands.

use std::path::Path;

use crate::crates::Crate;
use crate::load::modules::Outline;
use crate::tokens::{RustToken, Tokens};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub file: &'a Path,
    pub outline: &'a Outline,
    /// The crate that compiles them: an exported macro sees the features and name of its caller.
    pub compiler: &'a Crate,
    pub within: Within,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Code,
    /// The left side of a macro's rule.
    Pattern,
    /// The right side.
    Template,
    /// The arguments of a macro, which may read each of their tokens.
    Arguments,
}

impl Within {
    /// The place inside the group at `at`.
    pub fn enter(self, tokens: &[RustToken], at: usize) -> Self {
        let is_pattern = tokens.text(at + 1) == "=" && tokens.text(at + 2) == ">";
        match self {
            Self::Arguments | Self::Pattern => self,
            // What this macro of std is given, it only puts on the statics that it makes.
            _ if tokens.is_macro_rules(at) || tokens.before(at, 2) == "thread_local" => {
                Self::Template
            }
            _ if tokens.is_macro_body(at) => Self::Arguments,
            Self::Template if is_pattern => Self::Pattern,
            _ => self,
        }
    }
}
