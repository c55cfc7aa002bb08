//! Connected regions.

use crate::search::engines::runs::{self, Labelled};
use crate::search::rules::{Permit, Price, RuleSet, Unset};
use crate::search::walk::Walk;

/// The regions of a grid, numbered from 0 in the reading order of their first cells.
///
/// ```
/// let open = gridcore::Grid::from_fn([2, 4], |[_, column]| column != 1);
/// let rooms = open.walk().regions();
/// assert_eq!(rooms.count(), 2);
/// assert_eq!(rooms.sizes(), [2, 4]);
/// assert_eq!((rooms.of([1, 3]), rooms.of([0, 1])), (Some(1), None));
/// ```
#[derive(Clone, Debug)]
pub struct Regions<const N: usize>(Labelled<N>);

impl<const N: usize> Regions<N> {
    /// How many regions there are.
    #[must_use]
    pub fn count(&self) -> usize {
        self.0.sizes.len()
    }

    /// The number of cells in each region.
    #[must_use]
    pub fn sizes(&self) -> &[usize] {
        &self.0.sizes
    }

    /// The region that holds `cell`, or `None` for a wall.
    ///
    /// # Panics
    ///
    /// On a cell outside the grid.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn of(&self, cell: [usize; N]) -> Option<usize> {
        self.0.region_of(cell)
    }
}

impl<const N: usize, A: Permit<N>, C: Price<N>> Walk<'_, N, RuleSet<A, C, Unset>> {
    /// Groups the open cells into [`Regions`]. A move in either direction joins two cells. Costs
    /// play no part, and the rules always see a distance of 0.
    ///
    /// ```
    /// let crop = gridcore::Table::from_fn([2, 3], |[row, column]| row == 0 || column == 1);
    /// let farm = gridcore::Grid::full(crop.size());
    /// let plots = farm.walk().allow(|step| crop[step.from] == crop[step.to]).regions();
    /// assert_eq!(plots.sizes(), [4, 1, 1]);
    /// ```
    #[must_use]
    pub fn regions(&self) -> Regions<N> {
        Regions(match self.rules.allow.allows_all() && self.motion.is_single_step() {
            true => runs::label_by_offsets(self.open, &self.motion.offsets),
            false => runs::label_by_moves(self.open, &self.motion, &self.rules),
        })
    }
}
