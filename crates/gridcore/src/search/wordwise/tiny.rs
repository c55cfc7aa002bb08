//! A grid that fits in one number. There a few shifts take every cell a step at once.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use crate::grid::layout::Layout;

/// The bits that the rows take when they are laid end to end, with a wall after each.
#[inline]
pub fn bits<const N: usize>(layout: &Layout<N>) -> usize {
    layout.words.saturating_mul(layout.size[N - 1] + 1)
}

/// The distance between the cells at two bits. `T` must have more bits than the grid's [`bits`].
#[inline]
pub fn distance<T, const N: usize>(
    open: &[u64],
    layout: &Layout<N>,
    ends: [isize; 2],
) -> Option<usize>
where
    T: Copy + Eq + From<u64> + BitAnd<Output = T> + BitOr<Output = T>,
    T: Shl<isize, Output = T> + Shr<isize, Output = T>,
{
    // In so small a grid, each row is one word.
    let (width, none) = (layout.size[N - 1] as isize + 1, T::from(0));
    let floor = open.iter().rev().fold(none, |rows, &row| rows << width | T::from(row));
    let [mut reached, goal] = ends.map(|bit| T::from(1) << (bit / 64 * width + bit % 64));
    let [level, row] = layout.strides().map(|words| words * width);
    let (mut steps, mut before) = (0, none);
    while reached & goal == none {
        if reached == before {
            return None;
        }
        let along = |by: isize| reached << by | reached >> by;
        (before, reached) = (reached, (reached | along(1) | along(row) | along(level)) & floor);
        steps += 1;
    }
    Some(steps)
}
