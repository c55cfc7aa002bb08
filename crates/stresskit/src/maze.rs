//! Walls laid out in the ways that trouble a search: scattered, winding, branching and layered.

use std::array;

use crate::dice::WIDE_DRAW;
use crate::{Cells, Dice};

#[derive(Clone, Copy)]
enum Style {
    /// Walls scattered at random.
    Rubble,
    PerfectMaze,
    Corridor,
    /// A lattice of walls, with doors in them.
    Rooms,
    /// Parallel walls, with a few holes.
    Layers,
}

/// Half of all mazes are rubble. It comes first, so that the others shrink to it.
const STYLES: [Style; 8] = {
    use Style::{Corridor, Layers, PerfectMaze, Rooms, Rubble};
    [Rubble, Rubble, Rubble, Rubble, PerfectMaze, Corridor, Rooms, Layers]
};

/// How many cells in a hundred are walls: in rubble, and in a layer's wall.
const DENSITIES: [usize; 10] = [30, 0, 2, 10, 20, 40, 50, 60, 70, 85];
const LAYER_DENSITY: usize = 95;

impl Dice {
    /// A grid of `#` and `.` with `marks` on it, as for [`Dice::grid`]. It may be rubble of any
    /// density, a perfect maze, a winding corridor, rooms with doors, or layers with holes.
    ///
    /// # Panics
    /// If there are more marks than cells.
    pub fn maze<const N: usize>(&mut self, size: [usize; N], marks: &[u8]) -> Cells<u8, N> {
        // Each style makes the same draws and differs only in each cell's odds. So the shrinker can
        // relabel any picture as rubble, and then edit it freely.
        let style = self.pick(&STYLES);
        let density = self.pick(&DENSITIES);
        let first_axis = self.range(0..=N - 1);
        let wall_spacing = self.range(2..=4);
        let mut carver = Dice::new(self.range(0..=WIDE_DRAW) as u64);

        let carved = match style {
            Style::PerfectMaze => Cells::perfect_maze(size, &mut carver).cells,
            Style::Corridor => {
                Cells::corridor(size, array::from_fn(|i| (first_axis + i) % N)).cells
            }
            Style::Rubble | Style::Rooms | Style::Layers => Vec::new(),
        };
        let mut carved = carved.into_iter();
        let is_on_wall = |coordinate: usize| coordinate % wall_spacing == wall_spacing - 1;
        self.grid(size, marks, |dice, at| {
            let percent = match style {
                Style::Rubble => density,
                Style::PerfectMaze | Style::Corridor if carved.next() == Some(b'#') => 100,
                Style::Rooms => match at.into_iter().filter(|&it| is_on_wall(it)).count() {
                    0 => 0,
                    1 => 50 + density / 2,
                    // Where walls cross there is never a door.
                    _ => 100,
                },
                Style::Layers if is_on_wall(at[first_axis]) => LAYER_DENSITY,
                Style::PerfectMaze | Style::Corridor | Style::Layers => 0,
            };
            if dice.chance(percent) {
                b'#'
            } else {
                b'.'
            }
        })
    }
}

impl<const N: usize> Cells<u8, N> {
    /// One corridor that winds through the whole box from `S`, the first cell, to `E`. Its long
    /// runs lie along `axes[0]`, and it crosses the last of `axes` only once.
    ///
    /// ```
    /// let corridor = stresskit::Cells::corridor([3, 5], [0, 1]);
    /// assert_eq!(corridor.to_string(), "S#...\n.#.#.\n...#E\n");
    /// ```
    #[must_use]
    pub fn corridor(size: [usize; N], axes: [usize; N]) -> Self {
        Self::carve(size, axes, |_| 0)
    }

    /// A maze with one route between any two cells. `S` is the first cell, and `E` the farthest.
    #[must_use]
    pub fn perfect_maze(size: [usize; N], dice: &mut Dice) -> Self {
        Self::carve(size, array::from_fn(|axis| axis), |ways| dice.range(0..=ways - 1))
    }

    /// Digs depth first, two cells a move. `choose` picks among the ways that lead into rock.
    fn carve(size: [usize; N], axes: [usize; N], mut choose: impl FnMut(usize) -> usize) -> Self {
        let mut maze = Self::from_fn(size, |_| b'#');
        if maze.cells.is_empty() {
            return maze;
        }
        maze.cells[0] = b'S';
        let (mut trail, mut ways) = (vec![0], Vec::new());
        let (mut depth, mut farthest) = (0, 0);
        while let Some(&here) = trail.last() {
            let steps = axes.iter().flat_map(|&axis| [2, -2].map(|by| maze.step(here, axis, by)));
            ways.clear();
            ways.extend(steps.flatten().filter(|&next| maze.cells[next] == b'#'));
            if ways.is_empty() {
                trail.pop();
                continue;
            }
            let next = ways[choose(ways.len())];
            maze.cells[(here + next) / 2] = b'.';
            maze.cells[next] = b'.';
            trail.push(next);
            (depth, farthest) = (depth, farthest).max((trail.len(), next));
        }
        maze.cells[farthest] = b'E';
        maze
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cells, Dice};

    /// How many open neighbours each open cell has.
    fn degrees(maze: &Cells<u8, 3>) -> Vec<usize> {
        let is_open = |index: &usize| maze.cells[*index] != b'#';
        let open = (0..maze.cells.len()).filter(is_open);
        open.map(|index| maze.neighbours(index).into_iter().filter(is_open).count()).collect()
    }

    #[test]
    fn corridors_never_branch_and_perfect_mazes_have_no_loop() {
        for size in [[1, 1, 3], [1, 7, 5], [5, 5, 5], [7, 3, 9], [4, 6, 8]] {
            let rooms: usize = size.iter().map(|side: &usize| side.div_ceil(2)).product();
            for axes in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
                let degrees = degrees(&Cells::corridor(size, axes));
                assert_eq!(degrees.len(), 2 * rooms - 1);
                assert_eq!(degrees.iter().filter(|&&degree| degree != 2).count(), 2);
            }
            let degrees = degrees(&Cells::perfect_maze(size, &mut Dice::new(1)));
            assert_eq!(degrees.len(), 2 * rooms - 1);
            assert_eq!(degrees.iter().sum::<usize>(), 2 * (degrees.len() - 1));
        }
    }
}
