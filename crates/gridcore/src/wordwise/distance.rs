//! The distance between two cells: short cuts that may give up, then a search that never does.

use super::course::Course;
use super::words::Strides;
use super::{corridor, detours, straight, turn};
use crate::grid::bits::low_bits;
use crate::grid::layout::Layout;
use crate::grid::Grid;

/// A near goal is first looked for in a window that reaches this far round the ends.
const FIRST_MARGIN: usize = 8;
/// A window is worth trying while the grid has this many times its words.
const SMALL_PART: usize = 16;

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
    /// O(n) for n cells, and less for a goal that is few steps away.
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
        // A way that leaves a window has more detours than the window has cells of margin.
        let mut margin = FIRST_MARGIN;
        while let Some((window, [from, to])) = self.window([start, goal], margin) {
            match window.winding_distance(from, to) {
                Some(steps) if steps <= course.length() + 2 * margin => return Some(steps),
                _ => margin *= 4,
            }
        }
        self.winding_distance(start, goal)
    }

    /// The cells within `margin` of the box between two `ends`, and where those lie among them;
    /// unless that is no small part of the grid.
    fn window(&self, mut ends: [[usize; N]; 2], margin: usize) -> Option<(Self, [[usize; N]; 2])> {
        let (mut corner, mut size) = ([0; N], self.size());
        for axis in 0..N {
            let [a, b] = [ends[0][axis], ends[1][axis]];
            // Rows are copied by whole words.
            corner[axis] = a.min(b).saturating_sub(margin) & if axis == N - 1 { !63 } else { !0 };
            size[axis] = size[axis].min(a.max(b) + margin + 1) - corner[axis];
            [ends[0][axis], ends[1][axis]] = [a - corner[axis], b - corner[axis]];
        }
        let first_word = self.layout.bit_of(corner) / 64;
        let copy =
            |cell, len| self.words()[first_word + self.layout.bit_of(cell) / 64] & low_bits(len);
        (Layout::new(size).words < self.layout.words / SMALL_PART)
            .then(|| (Grid::from_stretches(size, copy), ends))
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
                self.turned(axis).distance(start, goal)?
            }
            None => detours::distance(open, Course::new(layout, start, goal))?,
        };
        Some(walked + between)
    }
}
