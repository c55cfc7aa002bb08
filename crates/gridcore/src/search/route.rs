//! A shortest route.

/// A shortest route, over cells or over a solver's own states. Which of several equally short ones a
/// search finds is left open.
///
/// ```
/// use gridcore::moves::{DOWN, RIGHT};
///
/// let open = gridcore::Grid::from_fn([2, 2], |cell| cell != [0, 1]);
/// let route = open.search().route([[0, 0]], [[1, 1]]).unwrap();
/// assert_eq!(route.distance, 2);
/// assert_eq!(route.path, [[0, 0], [1, 0], [1, 1]]);
/// assert_eq!(route.moves().collect::<Vec<_>>(), [DOWN, RIGHT]);
/// assert_eq!(route.spell(&[(RIGHT, 'E'), (DOWN, 'S')]), "SE");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<S> {
    /// The number of steps that were not free.
    pub distance: usize,
    /// Every place on the way, from the source to the goal, both included.
    pub path: Vec<S>,
}

impl<const N: usize> Route<[usize; N]> {
    /// The offset of each step.
    pub fn moves(&self) -> impl Iterator<Item = [isize; N]> + '_ {
        self.path.windows(2).map(|step| {
            std::array::from_fn(|axis| step[1][axis].wrapping_sub(step[0][axis]) as isize)
        })
    }

    /// The moves as text, given the letter for each.
    ///
    /// # Panics
    ///
    /// If the route has a move with no letter.
    pub fn spell(&self, letters: &[([isize; N], char)]) -> String {
        let entry = |step| letters.iter().find(|&&(offset, _)| offset == step);
        self.moves().map(|step| entry(step).expect("every move needs a letter").1).collect()
    }
}
