//! The questions about all the best routes.

use std::convert::TryFrom;
use std::ops::{Add, Sub};

use super::goals::Goals;
use super::search::Rules;
use super::ties::{GoodMove, Tied, Ties};
use super::Questions;
use crate::grid::Grid;
use crate::places::Places;
use crate::scratch::Scratch;

/// What [`Questions::best_routes`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestRoutes<const N: usize> {
    /// What each of them costs.
    pub distance: usize,
    /// The cells on any of them. Of a slide, that is only the cell where it ends.
    pub cells: Grid<N>,
}

impl<const N: usize, R: Rules<N>, T> Questions<'_, N, R, T> {
    /// How many best routes lead from the sources to the goals, modulo a whole number of any type;
    /// 0 if there is no way. Routes differ where their sources or their moves do.
    ///
    /// ```
    /// let city = gridcore::Grid::full([3, 3]);
    /// assert_eq!(city.walk().count_routes([0, 0], [2, 2], 1_000_000_007), 6);
    /// ```
    ///
    /// # Panics
    ///
    /// Also on a modulus of 0, and where a best route can go round a loop for free, so that there
    /// is no end of them.
    ///
    /// # Complexity
    ///
    /// One search, or three where a move is free. It keeps a count for each cell and state, and
    /// with costs 8 bytes more.
    #[must_use]
    #[track_caller]
    pub fn count_routes<const A: bool, const B: bool, M>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
        modulus: M,
    ) -> M
    where
        M: Copy + Default + Ord + From<bool> + Add<Output = M> + Sub<Output = M> + 'static,
        R: Tied,
    {
        let zero = M::default();
        assert!(modulus > zero, "the modulus is not above 0");
        // A sum modulo `modulus` that cannot overflow. Modulo 1, even one route counts as 0.
        let add = |a: M, b: M| if a >= modulus - b { a - (modulus - b) } else { a + b };
        let one = add(zero, true.into());
        let mut ties = Ties::new(self.search(sources));
        let (mut counts, mut has_free_move) = (Scratch::new(ties.bound()), false);
        ties.sources.iter().for_each(|&(source, _)| counts.set(source, one));
        let ends = ties.nearest_goals(&Goals::new(&ties.search, goals), |good| {
            let earlier = if good.is_better { zero } else { counts.get(good.to) };
            counts.set(good.to, add(earlier, counts.get(good.from)));
            has_free_move |= good.is_free;
        });
        // A count may then have been passed on too soon. So count again, and leave each node only
        // when all the best moves to it are in. On or after a free loop, they never are.
        if has_free_move {
            let mut awaited = Scratch::<usize>::new(ties.bound());
            ties.retrace(|_, to| {
                counts.set(to, zero);
                awaited.set(to, awaited.get(to) + 1);
                awaited.get(to) == 1
            });
            ties.retrace(|from, to| {
                counts.set(to, add(counts.get(to), from.map_or(one, |from| counts.get(from))));
                awaited.set(to, awaited.get(to) - 1);
                awaited.get(to) == 0
            });
            let is_finite = ends.iter().all(|&end| awaited.get(end) == 0);
            assert!(is_finite, "routes cannot be counted, since a best one can loop for free");
        }
        ends.iter().fold(zero, |sum, &end| add(sum, counts.get(end)))
    }

    /// The least cost from the sources to the goals, with the cells on any route of that cost; or
    /// `None` if there is no way. A route may go round a loop that is free.
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([3, 3], |cell| cell != [0, 1]);
    /// let best = open.walk().best_routes([0, 0], [2, 1]).unwrap();
    /// assert_eq!((best.distance, &*best.cells.to_string()), (3, ".##\n..#\n..#\n"));
    /// ```
    ///
    /// # Complexity
    ///
    /// One search. It keeps 4 bytes for each cell and state, or with costs 12, and 8 for each move
    /// that is as good as any before it to the same end.
    #[must_use]
    #[track_caller]
    pub fn best_routes<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<BestRoutes<N>>
    where
        R: Tied,
    {
        let mut ties = Ties::new(self.search(sources));
        // Each best move as its start and the number of the one before it into the same node, and
        // for each node the number of its last. They are counted from 1.
        let short = |number| u32::try_from(number).expect("there are under 2^32 nodes and moves");
        let (mut moves, mut last_moves) = (Vec::new(), Scratch::<u32>::new(ties.bound()));
        let goals = Goals::new(&ties.search, goals);
        let ends = ties.nearest_goals(&goals, |GoodMove { from, to, is_better, .. }| {
            match last_moves.get(to) {
                // The earlier moves are beaten, so this one takes the place of the last.
                last @ 1.. if is_better => moves[last as usize - 1] = (short(from), 0),
                last => {
                    moves.push((short(from), last));
                    last_moves.set(to, short(moves.len()));
                }
            }
        });
        let (mut cells, mut stack) = (Grid::empty(self.open.size()), ends.clone());
        while let Some(node) = stack.pop() {
            if node < ties.search.nodes() {
                cells.set(ties.search.at(node).cell, true);
            }
            while let Some(last) = (last_moves.get(node) as usize).checked_sub(1) {
                let (from, before) = moves[last];
                last_moves.set(node, before);
                stack.push(from as usize);
            }
        }
        (!ends.is_empty()).then_some(BestRoutes { distance: ties.level_key as usize, cells })
    }
}
