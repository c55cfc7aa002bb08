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
/// assert_eq!(waltz.distance([[0, 0]], [[0, 1]]), Some(1));
/// assert_eq!(waltz.distance([[0, 0]], [([0, 1], 2)]), Some(5));
/// assert_eq!(waltz.distance([([0, 0], 2)], [([0, 1], 2)]), Some(3));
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

/// The cell of `place`. Panics unless it lies within `size`, and its state is below `states`.
#[inline]
#[track_caller]
pub fn checked<const N: usize>(
    place: impl Place<N>,
    size: [usize; N],
    states: usize,
) -> [usize; N] {
    size::assert_inside(size, place.cell());
    checked_state(place.state().unwrap_or(0), states);
    place.cell()
}

#[inline(always)]
#[track_caller]
pub fn checked_state(state: usize, states: usize) -> usize {
    if state >= states {
        state_out_of_range(state, states);
    }
    state
}

#[cold]
#[track_caller]
#[allow(clippy::uninlined_format_args)]
fn state_out_of_range(state: usize, states: usize) -> ! {
    // With no argument, editions before 2021 would print the message as it stands.
    panic!("state {state} is not below the number of states, {}", states);
}
