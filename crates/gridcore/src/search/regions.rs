//! Connected regions, by union-find: each cell points to an earlier one of its region.

use crate::grid::size;
use crate::{memory, Search, Table};

/// The regions of a grid, numbered from 0 in the reading order of their first cells.
///
/// ```
/// let open = gridcore::Grid::from_fn([2, 4], |[_, column]| column != 1);
/// let rooms = open.search().regions();
/// assert_eq!(rooms.count(), 2);
/// assert_eq!(rooms.sizes(), [2, 4]);
/// assert_eq!((rooms.of([1, 3]), rooms.of([0, 1])), (Some(1), None));
/// ```
#[derive(Clone, Debug)]
pub struct Regions<const N: usize> {
    numbers: Table<u32, N>,
    sizes: Vec<usize>,
}

const WALL: u32 = u32::MAX;

impl<const N: usize> Regions<N> {
    /// How many regions there are.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The number of cells in each region.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The region that holds `cell`, or `None` for a wall.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[track_caller]
    pub fn of(&self, cell: [usize; N]) -> Option<usize> {
        let number = self.numbers[cell];
        (number != WALL).then_some(number as usize)
    }
}

impl<const N: usize> Search<'_, N> {
    /// Groups the open cells into [`Regions`]. A step in either direction joins two cells.
    pub fn regions(&self) -> Regions<N> {
        let size = self.open.size();
        let rank = |cell| size::rank(size, cell) as u32;
        let mut numbers =
            Table::from_fn(size, |at| if self.open.get(at) { rank(at) } else { WALL });
        let links = &mut numbers.values;
        for from in self.open.iter() {
            for to in self.steps_from(from) {
                let (a, b) = (first(links, rank(from)), first(links, rank(to)));
                links[a.max(b) as usize] = a.min(b);
            }
        }
        // Links point backwards, so in reading order each leads to a cell that has its number.
        let mut sizes = Vec::new();
        for at in self.open.iter().map(|cell| rank(cell) as usize) {
            links[at] = if links[at] as usize == at {
                memory::push(&mut sizes, 0);
                sizes.len() as u32 - 1
            } else {
                links[links[at] as usize]
            };
            sizes[links[at] as usize] += 1;
        }
        Regions { numbers, sizes }
    }
}

/// The first cell of the region that holds `at`. Halves the way there for the next call.
fn first(links: &mut [u32], mut at: u32) -> u32 {
    while links[at as usize] != at {
        links[at as usize] = links[links[at as usize] as usize];
        at = links[at as usize];
    }
    at
}
