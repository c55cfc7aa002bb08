//! The distance between two cells: short cuts that may give up, then a search that never does.

use super::course::Course;
use super::words::Strides;
use super::{corridor, detours, straight, turn};
use crate::grid::Grid;
use crate::places::{self, Places};

impl<const N: usize> Grid<N> {
    /// The fewest steps from any source to any goal between open face neighbours, or `None` if
    /// there is no way. A wall counts for nothing. For other moves or rules, see [`Self::walk`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 3], |cell| cell != [0, 1]);
    /// assert_eq!(open.distance([0, 0], [0, 2]), Some(4));
    /// assert_eq!(open.distance([0, 0], [0, 1]), None);
    /// assert_eq!(open.distance([[0, 0], [1, 1]], [0, 2]), Some(2));
    /// ```
    ///
    /// # Panics
    ///
    /// On a cell outside the grid. But with no open source the answer is `None`, whatever the goals.
    ///
    /// # Complexity
    ///
    /// O(n) for n cells. Ends that are near each other cost only the cells around them.
    #[must_use]
    #[track_caller]
    pub fn distance<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<usize> {
        if A || B {
            return self.route(sources, goals).map(|route| route.distance);
        }
        let start = places::checked(sources.places().next()?, self.size(), 1);
        if !self.holds(start) {
            return None;
        }
        let goal = places::checked(goals.places().next()?, self.size(), 1);
        self.holds(goal).then(|| self.distance_between(start, goal))?
    }

    fn distance_between(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        let course = Course::new(&self.layout, start, goal);
        if straight::exists(self.words(), course) {
            return Some(course.length());
        }
        for window in self.windows([start, goal].iter()) {
            let steps = window.open.winding_distance(window.inward(start), window.inward(goal));
            if steps.is_some_and(|steps| steps <= course.length() + window.detour) {
                return steps;
            }
        }
        self.winding_distance(start, goal)
    }

    /// The distance between two open cells, by the full search.
    fn winding_distance(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        let (open, layout, strides) = (self.words(), &self.layout, Strides::of(&self.layout));
        let (mut start, mut goal) = (layout.bit_of(start) as isize, layout.bit_of(goal) as isize);
        let walked = corridor::follow(open, strides, &mut start, goal)?
            + corridor::follow(open, strides, &mut goal, start)?;
        let [mut start, mut goal] = [start, goal].map(|bit| layout.cell_of(bit as usize));
        let between = match turn::better_axis(layout.size) {
            Some(axis) => {
                start.swap(axis, N - 1);
                goal.swap(axis, N - 1);
                self.turned(axis).distance_between(start, goal)?
            }
            None => detours::distance(open, Course::new(layout, start, goal))?,
        };
        Some(walked + between)
    }
}
