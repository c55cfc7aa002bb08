//! What a bundle has in place of `strict`: no line numbers, no checks of the layout, and few words.

use super::error::{Error, Result};
use super::input::Input;

impl Input<'_> {
    pub(super) fn last_line(&self) -> usize {
        0
    }

    pub(super) fn unexpected(&self, expected: &str) -> Error {
        self.error(format!("expected {expected}"))
    }

    pub(super) fn map_size(&mut self) -> Result<[usize; 2]> {
        self.size_ahead::<char>()
    }
}
