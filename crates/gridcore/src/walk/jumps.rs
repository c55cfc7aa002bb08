//! Moves that depend on the cell, beside those in the list.

use std::collections::HashMap;
use std::hash::Hash;

use super::rules::{RuleSet, Rules};
use super::search::{Link, Motion, Node, Search, Walker};
use super::Walk;
use crate::grid::size;
use crate::hash::Quick;

/// The moves of two motions.
#[derive(Clone)]
pub struct Both<M, J>(pub M, pub J);

impl<const N: usize, M: Motion<N>, J: Motion<N>> Motion<N> for Both<M, J> {
    const IS_DIRECT: bool = M::IS_DIRECT;
    type Memory = (M::Memory, J::Memory);

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Self::Memory,
        batch: &[(Node, L)],
    ) {
        self.0.leave(search, &mut memory.0, batch);
        self.1.leave(search, &mut memory.1, batch);
    }
}

/// Jumps to the cells that a closure lists.
#[derive(Clone)]
pub struct Jumps<F>(F);

impl<const N: usize, I, F> Motion<N> for Jumps<F>
where
    I: IntoIterator<Item = [usize; N]>,
    F: Fn([usize; N], usize) -> I,
{
    const IS_DIRECT: bool = true;
    type Memory = ();

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        _: &mut (),
        batch: &[(Node, L)],
    ) {
        let (size, frame) = (search.open.size(), search.frame);
        for &(from, _) in batch {
            let at = search.at(from);
            for (to, way) in self.0(at.cell, at.state).into_iter().zip(search.moves.len()..) {
                // Most ends have been reached before, and with no states that shows at once.
                let is_worth_taking = |spot| {
                    frame.is_open(spot) && (Search::<N, R>::HAS_STATES || !search.marks.get(spot))
                };
                if size::contains(size, to) && is_worth_taking(frame.spots.of(to)) {
                    if let Some(end) = search.jump(at, to, size::offset_between(at.cell, to), way) {
                        search.offer(from, end, way);
                    }
                }
            }
        }
    }
}

/// Jumps between the cells that a closure puts in one group.
#[derive(Clone)]
pub struct Groups<F>(pub F);

#[derive(Default)]
pub struct Group {
    spots: Vec<usize>,
    /// By state, the first of its cells to jump to all the others, and the key at which it did.
    first: Vec<Option<(usize, u64)>>,
}

impl<const N: usize, K: Hash + Eq, F: Fn([usize; N]) -> Option<K>> Motion<N> for Groups<F> {
    const IS_DIRECT: bool = true;
    type Memory = Option<HashMap<K, Group, Quick>>;

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Self::Memory,
        batch: &[(Node, L)],
    ) {
        let (frame, way) = (search.frame, search.moves.len());
        let groups = memory.get_or_insert_with(|| {
            let mut groups = HashMap::<K, Group, Quick>::default();
            for (cell, key) in search.open.iter().filter_map(|cell| Some((cell, self.0(cell)?))) {
                groups.entry(key).or_default().spots.push(frame.spots.of(cell));
            }
            groups
        });
        for &(from, _) in batch {
            let at = search.at(from);
            let Some(Group { spots, first }) = self.0(at.cell).and_then(|key| groups.get_mut(&key))
            else {
                continue;
            };
            first.resize(first.len().max(at.state + 1), None);
            let (first, first_key) = *first[at.state].get_or_insert((at.spot, at.key));
            // A later cell adds only the jump back to the first, which may change the state.
            let back = [first];
            let targets = match first == at.spot || L::KEEPS_TIES && first_key == at.key {
                true => &spots[..],
                false if Search::<N, R>::HAS_STATES => &back,
                false => continue,
            };
            for to in
                targets.iter().filter(|&&spot| spot != at.spot).map(|&spot| frame.cell_of(spot))
            {
                if let Some(end) = search.jump(Walker { cell: to, ..at }, to, [0; N], way) {
                    search.offer(from, end, way);
                }
            }
        }
    }
}

/// The settings with the moves of `J` added.
type Adding<J, M, A, C, S> = RuleSet<Both<M, J>, A, C, S>;

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// Beside the moves, one may jump to each cell that `targets` gives for a cell and a state.
    /// Cells outside the grid and walls are left out. To have only jumps, set `.moves([])`.
    ///
    /// The other closures see a jump as one step. An iterator that `targets` returns needs `move`
    /// on its own closures, and so a reference to what they look at, as in the example `jumps`.
    ///
    /// ```
    /// let hall = gridcore::Grid::full([1, 9]);
    /// let walk = hall.walk().add_jumps(|cell, _| (cell == [0, 1]).then_some([0, 7]));
    /// assert_eq!(walk.distance([0, 0], [0, 8]), Some(3));
    /// ```
    pub fn add_jumps<I, F>(self, targets: F) -> Walk<'a, N, Adding<Jumps<F>, M, A, C, S>, T>
    where
        I: IntoIterator<Item = [usize; N]>,
        F: Fn([usize; N], usize) -> I,
    {
        self.moving(|motion| Both(motion, Jumps(targets)))
    }

    /// Beside the moves, one may jump between any two cells that `group` gives the same value.
    ///
    /// Such a jump may not depend on where it starts, so the other closures see it as a step from
    /// its target to its target, whose `way` is the number of moves.
    ///
    /// ```
    /// let map = gridcore::Input::new("a..b#b.a".as_bytes()).map()?;
    /// let open = map.select(|cell| cell != '#');
    /// let walk = open.walk().join(|cell| Some(map[cell]).filter(char::is_ascii_lowercase));
    /// assert_eq!(walk.distance([0, 1], [0, 6]), Some(3));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Complexity
    ///
    /// A question takes a pass over the grid, and then expands a group once for each state. Where
    /// ties count, that is once for each of its nearest cells.
    pub fn join<K, F>(self, group: F) -> Walk<'a, N, Adding<Groups<F>, M, A, C, S>, T>
    where
        K: Hash + Eq,
        F: Fn([usize; N]) -> Option<K>,
    {
        self.moving(|motion| Both(motion, Groups(group)))
    }
}
