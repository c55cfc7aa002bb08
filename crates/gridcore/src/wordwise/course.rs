//! How to get from one cell to another where nothing is in the way.

use super::words::Strides;
use crate::grid::layout::Layout;

/// A course runs from the end that is further left to the other.
#[derive(Clone, Copy)]
pub struct Course {
    /// The bits of the two ends.
    pub left: isize,
    pub right: isize,
    /// A step towards the right end's level, and towards its row.
    pub toward: Strides,
    /// How far apart the ends are along each axis.
    pub levels: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Course {
    pub fn new<const N: usize>(layout: &Layout<N>, a: [usize; N], b: [usize; N]) -> Self {
        let [from, to] = if a[N - 1] > b[N - 1] { [b, a] } else { [a, b] };
        let apart = |axis: usize| from[axis].abs_diff(to[axis]);
        let sign = |axis: usize| if from[axis] > to[axis] { -1 } else { 1 };
        let Strides { level, row } = Strides::of(layout);
        Course {
            left: layout.bit_of(from) as isize,
            right: layout.bit_of(to) as isize,
            toward: Strides { level: sign(0) * level, row: sign(N - 2) * row },
            levels: if N == 3 { apart(0) } else { 0 },
            rows: apart(N - 2),
            columns: apart(N - 1),
        }
    }

    #[inline]
    pub fn length(self) -> usize {
        self.levels + self.rows + self.columns
    }
}
