//! The distance between two cells: short cuts that may give up, then a search that never does.

use std::array::from_fn;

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
    ) -> Option<usize>
    where
        AreLists<A, B>: Measure<A, B>,
    {
        AreLists::<A, B>::measure(self, sources, goals)
    }

    fn distance_between(&self, start: [usize; N], goal: [usize; N]) -> Option<usize> {
        let course = Course::new(&self.layout, start, goal);
        if straight::exists(self.words(), course) {
            return Some(course.length());
        }
        for window in (0..).map_while(|tries| self.window(&[start, goal], tries)) {
            let inward = |cell: [usize; N]| from_fn(|axis| cell[axis] - window.corner[axis]);
            let steps = window.open.winding_distance(inward(start), inward(goal));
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

/// Whether the sources and the goals are lists. Each case has its own impl, so that a bundle holds
/// only the search that it runs.
pub struct AreLists<const A: bool, const B: bool>;

pub trait Measure<const A: bool, const B: bool> {
    #[track_caller]
    fn measure<const N: usize>(
        open: &Grid<N>,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<usize>;
}

impl Measure<false, false> for AreLists<false, false> {
    fn measure<const N: usize>(
        open: &Grid<N>,
        start: impl Places<N, false>,
        goal: impl Places<N, false>,
    ) -> Option<usize> {
        let start = places::checked(start.places().next()?, open.size(), 1);
        if !open.holds(start) {
            return None;
        }
        let goal = places::checked(goal.places().next()?, open.size(), 1);
        open.holds(goal).then(|| open.distance_between(start, goal))?
    }
}

impl Measure<false, true> for AreLists<false, true> {
    fn measure<const N: usize>(
        open: &Grid<N>,
        start: impl Places<N, false>,
        goals: impl Places<N, true>,
    ) -> Option<usize> {
        Some(open.route(start, goals)?.distance)
    }
}

impl<const B: bool> Measure<true, B> for AreLists<true, B> {
    fn measure<const N: usize>(
        open: &Grid<N>,
        sources: impl Places<N, true>,
        goals: impl Places<N, B>,
    ) -> Option<usize> {
        Some(open.route(sources, goals)?.distance)
    }
}
