//! The questions about all the best routes, and not just one.
//!
//! They need whole costs that add up: real ones seldom tie exactly, and where a route costs its
//! worst step, a best route need not be best on the way.

use std::convert::TryFrom;
use std::ops::{Add, Sub};

use super::costs::Additive;
use super::goals::Goals;
use super::rules::Rules;
use super::search::{assert_fits, Link, Node, Search};
use super::Questions;
use crate::grid::table::Table;
use crate::grid::Grid;
use crate::places::{Place, Places};
use crate::scratch::{Marks, Scratch};

/// What [`Questions::best_routes`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestRoutes<const N: usize> {
    /// What each of them costs.
    pub distance: usize,
    /// The cells on any of them. Of a slide, that is only the cell where it ends.
    pub cells: Grid<N>,
}

impl<const N: usize, R: Rules<N>> Questions<'_, N, R, usize>
where
    R::Cost: Additive,
{
    /// How many best routes lead from the sources to the goals, modulo a whole number of any type; 0 if there is no
    /// way. Routes differ where their sources or their moves do.
    ///
    /// ```
    /// let city = gridcore::Grid::full([3, 3]);
    /// assert_eq!(city.walk().count_routes([0, 0], [2, 2], 1_000_000_007), 6);
    /// ```
    ///
    /// # Panics
    ///
    /// Also on a modulus of 0, and where a move that costs 0 ties with another way to its end,
    /// since there may then be endless routes.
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
    {
        assert!(modulus > M::default(), "the modulus is not above 0");
        // A sum modulo `modulus` that cannot overflow. Modulo 1, even one route counts as 0.
        let add = |a: M, b: M| if a >= modulus - b { a - (modulus - b) } else { a + b };
        let one = add(M::default(), true.into());
        let mut ties = Ties::new(self.search(sources));
        let (mut counts, mut is_sure) = (Scratch::new(ties.search.nodes()), true);
        let ends = ties.nearest_goals(goals, |from, to, is_free_tie| {
            counts.set(to, from.map_or(one, |from| add(counts.get(to), counts.get(from))));
            is_sure &= !is_free_tie;
        });
        assert!(is_sure, "routes cannot be counted where a move that costs 0 makes a tie");
        ends.iter().fold(M::default(), |sum, &end| add(sum, counts.get(end)))
    }

    /// The least cost from the sources to the goals, with the cells on any route of that cost; or
    /// `None` if there is no way.
    ///
    /// ```
    /// let open = gridcore::Grid::from_fn([3, 3], |cell| cell != [0, 1]);
    /// let best = open.walk().best_routes([0, 0], [2, 1]).unwrap();
    /// assert_eq!((best.distance, &*best.cells.to_string()), (3, ".##\n..#\n..#\n"));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn best_routes<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<BestRoutes<N>> {
        let mut ties = Ties::new(self.search(sources));
        // Each best move as its start and the number of the one before it into the same node, and
        // for each node the number of its last. They are counted from 1.
        let short = |number| u32::try_from(number).expect("there are under 2^32 nodes and moves");
        let (mut moves, mut last_moves) = (Vec::new(), Scratch::new(ties.search.nodes()));
        let ends = ties.nearest_goals(goals, |from, to, _| {
            if let Some(from) = from {
                moves.push((short(from), last_moves.get(to)));
                last_moves.set(to, short(moves.len()));
            }
        });
        let (mut cells, mut stack) = (Grid::empty(self.open.size()), ends.clone());
        while let Some(node) = stack.pop() {
            cells.set(ties.search.at(node).cell, true);
            while let Some(last) = (last_moves.get(node) as usize).checked_sub(1) {
                let (from, before) = moves[last];
                last_moves.set(node, before);
                stack.push(from as usize);
            }
        }
        (!ends.is_empty()).then_some(BestRoutes { distance: ties.level_key as usize, cells })
    }

    /// For each cell, the place in `sources` of the nearest one, or `None` if none reaches it. Of
    /// several that are as near, it is the first, if no move costs 0.
    ///
    /// ```
    /// let line = gridcore::Grid::full([1, 5]);
    /// let nearest = line.walk().nearest([[0, 4], [0, 0]]);
    /// assert_eq!(nearest.map(|source| source.unwrap()).to_string(), "11000\n");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn nearest<const A: bool>(&self, sources: impl Places<N, A>) -> Table<Option<u32>, N> {
        let sources: Vec<_> = sources.places().collect();
        let mut ties = Ties::new(self.search(&sources));
        // By node, with the bits flipped: so 0 is none, and the greater is the earlier source.
        let mut owners = Scratch::new(ties.search.nodes());
        for (number, source) in sources.iter().enumerate().rev() {
            let node = ties
                .search
                .node(ties.search.frame.spots.of(source.cell()), source.state().unwrap_or(0));
            owners.set(node, !(number as u32));
        }
        let (mut nearest, mut level) = (Table::filled(self.open.size(), None), Vec::new());
        while ties.next_level(|from, to, _| {
            owners.set(to, from.map_or(0, |from| owners.get(from)).max(owners.get(to)));
        }) {
            // A cell may be reached in several states at once.
            let reached =
                ties.level.iter().map(|&node| (ties.search.at(node).cell, !owners.get(node)));
            level.extend(reached.filter(|&(cell, _)| nearest[cell].is_none()));
            for (cell, owner) in level.drain(..) {
                nearest[cell] = Some(owner.min(nearest[cell].unwrap_or(owner)));
            }
        }
        nearest
    }
}

/// The node that a move leaves.
#[derive(Clone, Copy, Default)]
pub struct Tie(pub Node);

impl Link for Tie {
    const KEEPS_TIES: bool = true;

    fn new(from: Node, _: usize) -> Self {
        Tie(from)
    }
}

/// A search that goes a whole distance at a time. A move that costs 0 can still tie at a node that
/// has been left, so the search's marks get a node only once its distance is done.
struct Ties<'a, const N: usize, R: Rules<N>> {
    search: Search<'a, N, R, Tie>,
    /// The nodes at `level_key`.
    level: Vec<Node>,
    level_key: u64,
    met: Marks,
}

impl<'a, const N: usize, R: Rules<N>> Ties<'a, N, R> {
    fn new(mut search: Search<'a, N, R, Tie>) -> Self {
        search.take_batch();
        Ties { met: Marks::new(search.nodes()), search, level: Vec::new(), level_key: 0 }
    }

    /// Leaves the nodes of the next distance, and tells whether any is queued. `note` is given each
    /// best move to them: its start unless it is a source, its end, and whether it is a free move that ties.
    #[track_caller]
    fn next_level(&mut self, mut note: impl FnMut(Option<Node>, Node, bool)) -> bool {
        let Ties { search, level, met, .. } = self;
        level.clear();
        if search.batch.is_empty() {
            return false;
        }
        self.level_key = search.key;
        while !search.batch.is_empty() && search.key == self.level_key {
            // Only free moves lead to a second batch at one distance.
            let (done, is_first_batch) = (level.len(), level.is_empty());
            for &(node, Tie(from)) in &search.batch {
                if !search.marks.get(node) {
                    let is_new = met.insert(node);
                    let is_free_tie = !is_new && !is_first_batch;
                    note(Some(from).filter(|&from| from != node || is_free_tie), node, is_free_tie);
                    level.extend(is_new.then_some(node));
                }
            }
            search.batch.clear();
            search.batch.extend(level[done..].iter().map(|&node| (node, Tie(node))));
            search.leave_batch();
            search.take_batch();
        }
        level.iter().for_each(|&node| _ = search.marks.insert(node));
        if !level.is_empty() {
            assert_fits(self.level_key);
        }
        true
    }

    /// Goes on as far as the nearest goals, and returns them all.
    #[track_caller]
    fn nearest_goals<const B: bool>(
        &mut self,
        goals: impl Places<N, B>,
        mut note: impl FnMut(Option<Node>, Node, bool),
    ) -> Vec<Node> {
        let (goals, mut ends) = (Goals::new(&self.search, goals), Vec::new());
        while ends.is_empty() && self.next_level(&mut note) {
            ends.extend(self.level.iter().filter(|&&node| goals.holds(&self.search, node)));
        }
        ends
    }
}
