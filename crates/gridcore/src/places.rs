//! The ends of a search.

use crate::grid::size;

/// A source or a goal of a [`Walk`](crate::Walk): a cell, or a pair of a cell and a
/// [state](crate::Walk::states).
///
/// A cell alone is in state 0 as a source, and in any state as a goal. Implement it to use a
/// point type of your own.
///
/// ```
/// // The state is the number of steps, modulo 3.
/// let line = gridcore::Grid::full([1, 2]);
/// let waltz = line.walk().states(3, |step| Some((step.state + 1) % 3));
/// assert_eq!(waltz.distance([0, 0], [0, 1]), Some(1));
/// assert_eq!(waltz.distance([0, 0], ([0, 1], 2)), Some(5));
/// assert_eq!(waltz.distance(([0, 0], 2), ([0, 1], 2)), Some(3));
/// ```
pub trait Place<const N: usize>: Copy {
    /// The cell.
    fn cell(self) -> [usize; N];
    /// The state, if one is given.
    fn state(self) -> Option<usize>;
}

impl<const N: usize> Place<N> for [usize; N] {
    fn cell(self) -> [usize; N] {
        self
    }

    fn state(self) -> Option<usize> {
        None
    }
}

impl<const N: usize> Place<N> for ([usize; N], usize) {
    fn cell(self) -> [usize; N] {
        self.0
    }

    fn state(self) -> Option<usize> {
        Some(self.1)
    }
}

impl<const N: usize, P: Place<N>> Place<N> for &P {
    fn cell(self) -> [usize; N] {
        (*self).cell()
    }

    fn state(self) -> Option<usize> {
        (*self).state()
    }
}

/// One [`Place`], or several: an array, a `Vec`, `&grid`, or an iterator such as `map.find('F')`.
/// The compiler works out `MANY`.
#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "`{Self}` is neither a cell nor a list of cells",
        label = "write a cell as `[row, column]`, of `usize`, and with a state as `([row, column], state)`. `find` returns an iterator: pass it with no `&`, or use `find_one` for a single cell"
    )
)]
pub trait Places<const N: usize, const MANY: bool> {
    /// The type of each.
    type Place: Place<N>;

    /// Each of them.
    fn places(self) -> impl Iterator<Item = Self::Place>;
}

impl<const N: usize, P: Place<N>> Places<N, false> for P {
    type Place = P;

    fn places(self) -> impl Iterator<Item = P> {
        std::iter::once(self)
    }
}

impl<const N: usize, P: Place<N>, I: IntoIterator<Item = P>> Places<N, true> for I {
    type Place = P;

    fn places(self) -> impl Iterator<Item = P> {
        self.into_iter()
    }
}

/// The cell of `place`. Panics unless it lies within `size`, and its state is below `states`.
#[track_caller]
pub fn checked<const N: usize>(
    place: impl Place<N>,
    size: [usize; N],
    states: usize,
) -> [usize; N] {
    size::assert_inside(size, place.cell());
    let state = place.state().unwrap_or(0);
    assert!(state < states, "state {} is not below the number of states, {}", state, states);
    place.cell()
}
