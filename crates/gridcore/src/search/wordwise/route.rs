//! A shortest route between two cells. It needs each cell's parent, so it goes a cell at a time.

use crate::grid::Grid;
use crate::memory::{filled, push};
use crate::search::route::Route;
use crate::search::wordwise::words::{Patch, Strides};

impl<const N: usize> Grid<N> {
    /// A shortest route from `start` to `goal` between open face neighbours, or `None` if there is
    /// no way or either is a wall. For other moves, rules or several ends, see [`Self::search`].
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([2, 2], |cell| cell != [0, 1]);
    /// assert_eq!(open.route([0, 0], [1, 1]).unwrap().path, [[0, 0], [1, 0], [1, 1]]);
    /// ```
    ///
    /// # Complexity
    ///
    /// Linear in the cells reached, at 16 bytes each.
    pub fn route(&self, start: [usize; N], goal: [usize; N]) -> Option<Route<[usize; N]>> {
        // Searching from the goal makes each cell's parent the next cell of the route.
        let (last, mut queue) = (self.open_bit(start)?, vec![(self.open_bit(goal)?, 0)]);
        let (mut seen, mut next) = (filled(0, self.layout.words), 0);
        while queue.get(next)?.0 != last {
            for step in Strides::of(&self.layout).moves() {
                let bit = queue[next].0 + step;
                let cell = Patch::of(bit);
                if cell.touches(self.raw()) && !cell.touches(&seen) {
                    seen[cell.at as usize] |= cell.cells;
                    push(&mut queue, (bit, next));
                }
            }
            next += 1;
        }
        let mut path = vec![start];
        while next > 0 {
            next = queue[next].1;
            push(&mut path, self.layout.cell_of(queue[next].0 as usize));
        }
        Some(Route { distance: path.len() - 1, path })
    }
}
