//! The distance between two cells: short cuts that may give up, then a search that never does.

use super::*;

impl<const N: usize> Grid<N> {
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
        let (open, layout, size) = (self.raw(), &self.layout, self.size());
        let (mut ends, columns) = ([self.open_bit(start)?, self.open_bit(goal)?], size[N - 1]);
        if layout.words.saturating_mul(columns + 1) < 128 {
            return tiny::distance(open, layout, ends);
        }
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
        let [mut start, mut goal] = ends.map(|bit| layout.cell_of(bit as usize));
        let longer = usize::from(size[1] > size[0]);
        if columns <= 32 && size[longer] > 4 * columns + 32 {
            start.swap(longer, N - 1);
            goal.swap(longer, N - 1);
            return Some(walked + self.turned(longer).distance(start, goal)?);
        }
        Some(walked + detours::distance(open, Course::new(layout, start, goal))?)
    }
}
