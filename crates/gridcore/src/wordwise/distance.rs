//! The distance between two cells: two short cuts that may give up, then a search that never does.

use super::*;
use crate::simd::with_lanes;

impl<const N: usize> crate::Grid<N> {
    /// The fewest steps from `start` to `goal` between open face neighbours, or `None` if there is
    /// no way or either is a wall. For other moves, rules or several ends, see [`Self::search`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 3], |cell| cell != [0, 1]);
    /// assert_eq!(open.distance([0, 0], [0, 2]), Some(4));
    /// assert_eq!(open.distance([0, 0], [0, 1]), None);
    /// ```
    ///
    /// # Complexity
    ///
    /// At worst linear in the number of cells.
    pub fn distance(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        let (open, layout) = (self.raw(), &self.layout);
        let mut ends = [self.open_bit(start)?, self.open_bit(goal)?];
        if tiny::fits(layout) {
            return tiny::distance(open, layout, ends);
        }
        with_lanes(
            #[inline(always)]
            move |_| {
                let course = Course::new(layout, start, goal);
                if straight::exists(open, course) {
                    return Some(course.length());
                }
                let mut walked = 0;
                for _ in 0..2 {
                    let [mut cell, other] = ends;
                    walked += corridor::follow(open, layout.strides(), &mut cell, other)?;
                    ends = [other, cell];
                }
                let [start, goal] = ends.map(|bit| layout.cell_of(bit as usize));
                let course = Course::new(layout, start, goal);
                Some(walked + course.length() + 2 * detours::fewest(open, course)?)
            },
        )
    }
}
