//! The rules for rows that come with no size.

use super::{wrong_length, LIMIT};
use crate::grid::size::{area, MAX_CELLS};
use crate::io::error::{Error, Result};
use crate::io::input::{Input, CTRL_Z};
use crate::io::tokens::are_cells;

impl Input<'_> {
    /// The size of the map that comes next. Refuses spaces that may be cells of it.
    pub(in crate::io) fn map_size(&mut self) -> Result<[usize; 2]> {
        if !self.at_line_start() && self.at_line_end()? {
            self.skip_line_end()?;
        }
        // A line of spaces that is as wide as the map may be its first row.
        let mut spaces_above = 0;
        while self.at_line_start() {
            let spaces = self.span(usize::MAX, |byte| byte == b' ')?;
            if !matches!(self.peek(spaces)?, Some(b'\n' | b'\r')) {
                break;
            }
            spaces_above = spaces;
            self.skip_line_end()?;
        }
        let mut first = None;
        self.measure_rows(|row| {
            let form = RowForm::of(row);
            if form.width == spaces_above && form.cells > 0
                || form.may_have_floor(first.get_or_insert(form))
            {
                let message = "found spaces that may be cells: read them with `picture`".into();
                // `check_row_ahead` puts in the right line.
                return Err(Error::Input { line: 1, message });
            }
            Ok(form.cells)
        })
    }

    /// Checks the cells that were `found` on the line after `rows` rows of `columns` cells.
    #[inline]
    pub(in crate::io) fn check_row_ahead(
        &self,
        [rows, columns]: [usize; 2],
        found: &Result<usize>,
    ) -> Result<()> {
        let message = match *found {
            Err(Error::Input { ref message, .. }) => message.clone(),
            Ok(found @ 1..) if rows > 0 && found != columns => wrong_length(found, columns),
            Ok(found) if area(&[rows + 1, found]) > MAX_CELLS => {
                format!("found more rows of {found} cells, expected {LIMIT}")
            }
            _ => return Ok(()),
        };
        Err(self.error_below(rows, message))
    }
}

/// How the cells of a map's row lie on its line.
#[derive(Clone, Copy)]
struct RowForm {
    /// The characters, blanks included.
    width: usize,
    cells: usize,
    /// The blanks between every two cells, if that is always 0 or always 1, and none come first.
    gap: Option<usize>,
}

impl RowForm {
    #[inline(always)]
    fn of(row: &[u8]) -> Self {
        if are_cells::<char>(row) {
            return RowForm { width: row.len(), cells: row.len(), gap: Some(0) };
        }
        RowForm::of_any(row)
    }

    fn of_any(row: &[u8]) -> Self {
        let text = String::from_utf8_lossy(row).replace(char::from(CTRL_Z), "");
        let columns = || text.chars().enumerate().filter(|it| !matches!(it.1, ' ' | '\t' | '\r'));
        let has_gap =
            |gap: &usize| columns().enumerate().all(|(cell, it)| it.0 == cell * (gap + 1));
        RowForm { width: text.chars().count(), cells: columns().count(), gap: (0..2).find(has_gap) }
    }

    /// Whether its blanks may be cells of a map that starts with the row `first`.
    fn may_have_floor(&self, first: &RowForm) -> bool {
        let is_filled_by_blanks = self.width == first.width && self.cells != first.cells;
        is_filled_by_blanks || self.cells > 0 && (self.gap.is_none() || self.gap != first.gap)
    }
}
