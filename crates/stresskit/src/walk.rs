//! What a checker needs to follow a solver's route through a maze.

use std::array;

use crate::Cells;

/// The letters `U`, `D`, `L` and `R` with their steps as `[rows, columns]`, for [`Cells::walk`].
pub const UDLR: [([isize; 2], char); 4] =
    [([-1, 0], 'U'), ([1, 0], 'D'), ([0, -1], 'L'), ([0, 1], 'R')];

impl Cells<u8, 2> {
    /// The maze that has these rows, with a byte a cell.
    ///
    /// # Panics
    /// If the rows differ in length.
    #[must_use]
    #[track_caller]
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let width = rows.first().map_or(0, |row| row.len());
        assert!(rows.iter().all(|row| row.len() == width), "the rows differ in length");
        Self { size: [rows.len(), width], cells: rows.concat().into_bytes() }
    }
}

impl<const N: usize> Cells<u8, N> {
    /// The first cell that holds `mark`.
    #[must_use]
    pub fn find(&self, mark: u8) -> Option<[usize; N]> {
        let index = self.cells.iter().position(|&cell| cell == mark)?;
        Some(array::from_fn(|axis| index / self.stride(axis) % self.size[axis]))
    }

    /// Follows `route` from `start`, a move a letter, and returns the cell where it ends. `moves`
    /// gives each letter's step, and `walls` lists the cells that may not be entered.
    ///
    /// ```
    /// use stresskit::{Cells, UDLR};
    ///
    /// let maze = Cells::from_rows("A#B\n...".lines());
    /// let start = maze.find(b'A').unwrap();
    /// assert_eq!(maze.walk(start, "DRRU", &UDLR, b"#").ok(), maze.find(b'B'));
    ///
    /// let fault = |route| maze.walk(start, route, &UDLR, b"#").unwrap_err();
    /// assert_eq!(fault("RR"), "step 1, 'R' from [0, 0], runs into a wall");
    /// assert_eq!(fault("DL"), "step 2, 'L' from [1, 0], leaves the maze");
    /// assert_eq!(fault("DRRR"), "step 4, 'R' from [1, 2], leaves the maze");
    /// assert_eq!(fault("Dr"), "step 2, 'r' from [1, 0], is no move");
    /// ```
    ///
    /// # Errors
    /// With a checker's reason, at the first letter that is no move, leaves the maze or enters a
    /// wall.
    pub fn walk(
        &self,
        start: [usize; N],
        route: &str,
        moves: &[([isize; N], char)],
        walls: &[u8],
    ) -> Result<[usize; N], String> {
        let mut at = start;
        for (number, letter) in (1_usize..).zip(route.chars()) {
            let fault = |what| format!("step {number}, {letter:?} from {at:?}, {what}");
            let found = moves.iter().find(|(_, name)| *name == letter);
            let (step, _) = found.ok_or_else(|| fault("is no move"))?;
            // A step below 0 wraps round to a huge coordinate, which is outside as well.
            let next = array::from_fn(|axis| at[axis].wrapping_add_signed(step[axis]));
            match self.at(next) {
                None => return Err(fault("leaves the maze")),
                Some(cell) if walls.contains(&cell) => return Err(fault("runs into a wall")),
                Some(_) => at = next,
            }
        }
        Ok(at)
    }

    fn at(&self, cell: [usize; N]) -> Option<u8> {
        let is_inside = (0..N).all(|axis| cell[axis] < self.size[axis]);
        let index = (0..N).map(|axis| cell[axis] * self.stride(axis));
        is_inside.then(|| self.cells[index.sum::<usize>()])
    }
}
