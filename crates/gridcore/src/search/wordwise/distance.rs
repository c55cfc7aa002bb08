//! The distance between two cells: short cuts that may give up, then a search that never does.

use crate::grid::Grid;
use crate::search::wordwise::course::Course;
use crate::search::wordwise::words::Strides;
use crate::search::wordwise::{corridor, detours, straight, tiny, turn};

impl<const N: usize> Grid<N> {
    /// The fewest steps from `start` to `goal` between open face neighbours, or `None` if there is
    /// no way or either is a wall. For other moves, rules or several ends, see [`Self::walk`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 3], |cell| cell != [0, 1]);
    /// assert_eq!(open.distance([0, 0], [0, 2]), Some(4));
    /// assert_eq!(open.distance([0, 0], [0, 1]), None);
    /// ```
    ///
    /// # Panics
    ///
    /// On a cell outside the grid. But from a wall the answer is `None`, wherever `goal` lies.
    ///
    /// # Complexity
    ///
    /// O(n) for n cells.
    #[must_use]
    #[track_caller]
    #[inline(always)]
    pub fn distance(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        let ends = [self.open_bit(start)?, self.open_bit(goal)?];
        let bits = tiny::bits(&self.layout);
        if bits < u64::BITS as usize {
            tiny::distance::<u64, N>(self.raw(), &self.layout, ends)
        } else if bits < u128::BITS as usize {
            tiny::distance::<u128, N>(self.raw(), &self.layout, ends)
        } else {
            self.large_distance(start, goal)
        }
    }

    /// The distance between two open cells of a grid that is not tiny.
    fn large_distance(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        let course = Course::new(&self.layout, start, goal);
        if straight::exists(self.raw(), course) {
            return Some(course.length());
        }
        self.winding_distance(course.left, course.right)
    }

    /// The distance between the cells at two bits, where every way takes a detour.
    fn winding_distance(&self, mut start: isize, mut goal: isize) -> Option<usize> {
        let (open, layout, strides) = (self.raw(), &self.layout, Strides::of(&self.layout));
        let walked = corridor::follow(open, strides, &mut start, goal)?
            + corridor::follow(open, strides, &mut goal, start)?;
        let [mut start, mut goal] = [start, goal].map(|bit| layout.cell_of(bit as usize));
        let between = match turn::better_axis(layout.size) {
            Some(axis) => {
                start.swap(axis, N - 1);
                goal.swap(axis, N - 1);
                self.turned(axis).distance(start, goal)?
            }
            None => detours::distance::<N>(open, Course::new(layout, start, goal))?,
        };
        Some(walked + between)
    }
}
