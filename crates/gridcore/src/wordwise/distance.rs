//! The distance between two cells: short cuts that may give up, then a search that never does.

use super::course::Course;
use super::words::Strides;
use super::{corridor, detours, straight, turn};
use crate::grid::Grid;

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
    pub fn distance(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        if !self.get(start) || !self.get(goal) {
            return None;
        }
        let course = Course::new(&self.layout, start, goal);
        if straight::exists(self.words(), course) {
            return Some(course.length());
        }
        self.winding_distance(course.left, course.right)
    }

    /// The distance between the cells at two bits, where every way takes a detour.
    fn winding_distance(&self, mut start: isize, mut goal: isize) -> Option<usize> {
        let (open, layout, strides) = (self.words(), &self.layout, Strides::of(&self.layout));
        let walked = corridor::follow(open, strides, &mut start, goal)?
            + corridor::follow(open, strides, &mut goal, start)?;
        let [mut start, mut goal] = [start, goal].map(|bit| layout.cell_of(bit as usize));
        let between = match turn::better_axis(layout.size) {
            Some(axis) => {
                start.swap(axis, N - 1);
                goal.swap(axis, N - 1);
                self.turned(axis).distance(start, goal)?
            }
            None => detours::distance(open, Course::new(layout, start, goal))?,
        };
        Some(walked + between)
    }
}
