//! A shortest route.

use crate::grid::size::offset_between;

/// A shortest route, over cells or over a solver's own states. Which of several equally short ones a
/// search finds is left open, but it is always the same for the same input.
///
/// ```
/// use gridcore::moves::{DOWN, RIGHT, UDLR};
///
/// let open = gridcore::Grid::from_fn([2, 2], |cell| cell != [0, 1]);
/// let route = open.route([0, 0], [1, 1]).unwrap();
/// assert_eq!(route.distance, 2);
/// assert_eq!(route.path, [[0, 0], [1, 0], [1, 1]]);
/// assert_eq!(route.moves().collect::<Vec<_>>(), [DOWN, RIGHT]);
/// assert_eq!(route.spell(&UDLR), "DR");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<S, T = usize> {
    /// What it costs: the number of moves, unless costs were set.
    pub distance: T,
    /// The source, and the place after each move. A slide lists only the cell where it ends.
    pub path: Vec<S>,
    /// The offsets of the moves, end to end, where sliding or wrapping hides them in the path.
    pub(crate) offsets: Vec<isize>,
}

impl<const N: usize, T> Route<[usize; N], T> {
    /// The offset of each move, as it stands in the list of moves. For a route that slides or wraps,
    /// these are the moves that were found, even if you have changed the path since.
    pub fn moves(&self) -> impl Iterator<Item = [isize; N]> + '_ {
        self.path.windows(2).enumerate().map(move |(index, ends)| {
            match self.offsets.get(N * index..N * (index + 1)) {
                Some(found) => std::array::from_fn(|axis| found[axis]),
                None => offset_between(ends[0], ends[1]),
            }
        })
    }

    /// The moves as text, given the letter for each, as in [`UDLR`](crate::moves::UDLR).
    ///
    /// # Panics
    ///
    /// If the route has a move with no letter.
    #[must_use]
    #[track_caller]
    pub fn spell(&self, letters: &[([isize; N], char)]) -> String {
        let mut text = String::new();
        for step in self.moves() {
            let entry = letters.iter().find(|&&(offset, _)| offset == step);
            text.push(entry.expect("every move needs a letter").1);
        }
        text
    }
}
