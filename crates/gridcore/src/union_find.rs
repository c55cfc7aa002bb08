//! Groups of cells that only ever merge, and the pairs of neighbours in the order to merge them.

use std::mem;

use crate::grid::size;
use crate::grid::table::Table;

/// Cells in groups that can be joined. At first each cell is a group of its own. A group may have
/// a value of type `T`.
///
/// ```
/// let mut fish = gridcore::UnionFind::with_values(gridcore::Table::filled([2, 2], 5));
/// assert!(fish.join_with([0, 0], [0, 1], |one, other| one + other));
/// assert!(fish.same([0, 1], [0, 0]));
/// assert_eq!((fish.count(), fish.size_of([0, 1]), *fish.value([0, 1])), (3, 2, 10));
/// ```
///
/// Each call takes amortised O(α(cells)), which is as good as constant, and panics on a cell
/// outside the grid.
#[derive(Clone, Debug)]
pub struct UnionFind<const N: usize, T = ()> {
    /// By a cell's number, the number of its parent. A leader has minus the size of its group.
    links: Vec<i32>,
    /// A group's value is in the cell of its leader.
    values: Table<T, N>,
    count: usize,
}

impl<const N: usize> UnionFind<N> {
    /// Groups with no values.
    #[must_use]
    #[track_caller]
    pub fn new(size: [usize; N]) -> Self {
        UnionFind::with_values(Table::filled(size, ()))
    }

    /// Joins the groups of two cells. Returns `false` if they were one group already.
    #[inline]
    #[track_caller]
    pub fn join(&mut self, one: [usize; N], other: [usize; N]) -> bool {
        self.join_with(one, other, |(), ()| ())
    }
}

impl<const N: usize, T: Default> UnionFind<N, T> {
    /// Groups that start with the values of their cells.
    #[must_use]
    pub fn with_values(values: Table<T, N>) -> Self {
        let count = values.values.len();
        UnionFind { links: vec![-1; count], values, count }
    }

    /// As [`join`](UnionFind::join). `merge` makes one value of those of `one` and `other`.
    #[inline]
    #[track_caller]
    pub fn join_with(
        &mut self,
        one: [usize; N],
        other: [usize; N],
        merge: impl FnOnce(T, T) -> T,
    ) -> bool {
        let (one, other) = (self.group_of(one), self.group_of(other));
        if one == other {
            return false;
        }
        let (links, values) = (&mut self.links, &mut self.values.values);
        let (larger, smaller) =
            if links[one] <= links[other] { (one, other) } else { (other, one) };
        values[larger] = merge(mem::take(&mut values[one]), mem::take(&mut values[other]));
        links[larger] += mem::replace(&mut links[smaller], larger as i32);
        self.count -= 1;
        true
    }

    /// The [number](Table::number_of) of the cell that leads the group of `cell`, until the next join.
    #[inline]
    #[track_caller]
    pub fn group_of(&mut self, cell: [usize; N]) -> usize {
        let (mut at, links) = (self.values.number_of(cell), &mut self.links[..]);
        while links[at] >= 0 {
            let parent = links[at] as usize;
            // Pointing at the grandparent shortens the way for the next call.
            if links[parent] >= 0 {
                links[at] = links[parent];
            }
            at = parent;
        }
        at
    }

    /// Whether two cells are in one group.
    #[track_caller]
    pub fn same(&mut self, one: [usize; N], other: [usize; N]) -> bool {
        self.group_of(one) == self.group_of(other)
    }

    /// The number of cells in the group of `cell`.
    #[track_caller]
    pub fn size_of(&mut self, cell: [usize; N]) -> usize {
        let leader = self.group_of(cell);
        -self.links[leader] as usize
    }

    /// The value of the group of `cell`, to read or to change.
    #[track_caller]
    pub fn value(&mut self, cell: [usize; N]) -> &mut T {
        let leader = self.group_of(cell);
        &mut self.values.values[leader]
    }

    /// How many groups there are. A cell that was never joined is one.
    #[must_use]
    pub fn count(&self) -> usize {
        self.count
    }
}

impl<T: Clone, const N: usize> Table<T, N> {
    /// Each pair of cells that share a face, with the `key` of their values, the least key first.
    /// The two cells are in reading order. Equal keys come in any order. O(cells log cells).
    ///
    /// ```
    /// let height = gridcore::Table::from_fn([1, 3], |[_, column]| [9_u32, 2, 4][column]);
    /// let pairs: Vec<_> = height.pairs_by(u32::abs_diff).collect();
    /// assert_eq!(pairs, [(2, [0, 1], [0, 2]), (7, [0, 0], [0, 1])]);
    /// ```
    pub fn pairs_by<K: Ord + 'static>(
        &self,
        mut key: impl FnMut(T, T) -> K,
    ) -> impl Iterator<Item = (K, [usize; N], [usize; N])> + 'static {
        let (size, mut pairs) = (self.size, Vec::with_capacity(N * self.values.len()));
        for (cell, value) in self.iter() {
            for axis in (0..N).filter(|&axis| cell[axis] + 1 < size[axis]) {
                // A pair is kept as one small number, which makes the sort faster.
                let pair = (N * size::rank(size, cell) + axis) as u32;
                pairs.push((key(value.clone(), self[next_along(axis, cell)].clone()), pair));
            }
        }
        pairs.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        pairs.into_iter().map(move |(key, pair)| {
            let cell = size::unrank(size, pair as usize / N);
            (key, cell, next_along(pair as usize % N, cell))
        })
    }
}

#[inline]
fn next_along<const N: usize>(axis: usize, cell: [usize; N]) -> [usize; N] {
    std::array::from_fn(|other| cell[other] + usize::from(other == axis))
}
