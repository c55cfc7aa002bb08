//! What could not be loaded, which matters only if the solver reaches it.
//!
//! Loading comes before pruning, so it cannot know that yet. It writes a marker,
//! `cannot_be_bundled!(3)`, in place of the crate, module or value, and goes on. A marker that
//! survives pruning refuses the bundle, with the reason of that number.

use anyhow::{bail, Result};
use cargo_metadata::Edition;
use itertools::Itertools;

use crate::part::Part;
use crate::rustc::Rustc;
use crate::tokens::{lex, Tokens};

/// The name of the macro that a marker calls.
pub const MARKER: &str = "cannot_be_bundled";

#[derive(Default)]
pub struct Obstacles {
    /// Each with its place.
    reasons: Vec<String>,
}

impl Obstacles {
    /// Records `reason`, and returns its marker.
    pub fn mark(&mut self, reason: String) -> String {
        self.reasons.push(reason);
        format!("{MARKER}!({})", self.reasons.len() - 1)
    }

    /// Records something that has no place for a marker. Only the compiler will notice its lack.
    pub fn note_unmarked(&mut self, reason: String) {
        self.reasons.push(reason);
    }

    pub fn is_empty(&self) -> bool {
        self.reasons.is_empty()
    }

    /// Fails if the pruned `parts` still hold a marker.
    pub fn refuse_reached(&self, parts: &[Part]) -> Result<()> {
        for part in parts.iter().filter(|part| part.code.contains(MARKER)) {
            let tokens = lex(&part.code)?;
            for (name, _, arguments) in tokens.flat().into_iter().tuple_windows() {
                let number = arguments.inner.text(0).parse::<usize>().ok();
                match number.and_then(|number| self.reasons.get(number)) {
                    Some(reason) if name.text == MARKER => bail!("{reason}"),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Fails if something was left out and the file `source` does not compile. Code can use a
    /// crate without naming it: through a glob, a trait's method or `#[macro_use]`.
    pub fn refuse_if_missed(&self, source: &str, edition: Edition, rustc: &Rustc) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let errors = rustc.check(source, edition)?.errors;
        if !errors.is_empty() {
            bail!(
                "the bundle does not compile, and may need what was left out of it:\n{}\n\n{}",
                self.reasons.iter().unique().join("\n"),
                errors.trim_end()
            );
        }
        Ok(())
    }
}
