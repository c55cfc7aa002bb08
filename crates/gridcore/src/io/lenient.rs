//! What a bundle has in place of `strict`: no line numbers, no checks of the layout, and few words.

use super::error::{Error, Result};
use super::input::Input;
use super::rows::Draft;
use crate::grid::size::area;

impl Input<'_> {
    pub(super) fn last_line(&self) -> usize {
        0
    }

    pub(super) fn unexpected(&self, expected: &str) -> Error {
        self.error(format!("expected {expected}"))
    }

    pub(super) fn read_rows(&mut self, size: &[usize], draft: &mut impl Draft) -> Result<()> {
        let (mut left, columns) = (area(&size[..size.len() - 1]), size[size.len() - 1]);
        while left > 0 {
            left -= self.next_rows(columns, left, draft)?;
        }
        Ok(())
    }

    pub(super) fn map_size(&mut self) -> Result<[usize; 2]> {
        self.size_ahead::<char>()
    }
}
