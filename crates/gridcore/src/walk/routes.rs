//! The questions that want a route: it is read back from the best move to each node.

use std::mem::{swap, take};

use super::goals::Goals;
use super::mixing::{NoCost, NoStates, Timeless};
use super::search::{Link, Motion, Node, Rules, Search};
use super::Questions;
use crate::cost::Total;
use crate::grid::size;
use crate::places::Places;
use crate::route::Route;
use crate::scratch::Scratch;

impl<const N: usize, R: Rules<N>, T: Total> Questions<'_, N, R, T> {
    /// A cheapest route from any source to any goal, or `None` if there is no way. It takes 2 more
    /// bytes a cell, or with states, jumps or slides, 10 for each cell and state.
    ///
    /// ```
    /// let rink = gridcore::Grid::from_fn([3, 4], |cell| cell != [1, 0]);
    /// let route = rink.walk().slide_until_blocked().route([0, 0], [2, 3]).unwrap();
    /// assert_eq!(route.path, [[0, 0], [0, 3], [2, 3]]);
    /// assert_eq!(route.spell(&gridcore::moves::UDLR), "RD");
    /// ```
    #[must_use]
    #[track_caller]
    pub fn route<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<Route<[usize; N], T>> {
        let search = self.search(sources);
        let goals = Goals::new(&search, goals);
        route_to(search, |search, node| goals.holds(search, node))
    }

    /// The same, where a goal is any cell and state that pass a test.
    #[must_use]
    #[track_caller]
    pub fn route_until<const A: bool>(
        &self,
        sources: impl Places<N, A>,
        is_goal: impl Fn([usize; N], usize) -> bool,
    ) -> Option<Route<[usize; N], T>> {
        route_to(self.search(sources), |search, node| {
            let at = search.at(node);
            is_goal(at.cell, at.state)
        })
    }

    /// A shortest route that gets to each of its cells sooner than any of the `chasers`, such as
    /// fires or monsters, which move as the walker does. One search spreads them all. A chaser
    /// on a wall counts for nothing, as a source does.
    ///
    /// Where they follow other rules, ask for their [`distances`](Self::distances) first, and give
    /// those to [`closes_at`](crate::Walk::closes_at).
    ///
    /// ```
    /// let hall = gridcore::Grid::full([1, 7]);
    /// let route = hall.walk().escape([0, 2], [[0, 0], [0, 6]], [0, 1]).unwrap();
    /// assert_eq!((route.distance, route.path[4]), (4, [0, 6]));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn escape<const S: bool, const G: bool, const C: bool>(
        &self,
        sources: impl Places<N, S>,
        goals: impl Places<N, G>,
        chasers: impl Places<N, C>,
    ) -> Option<Route<[usize; N]>>
    where
        R::Allow: Timeless,
        R::Cost: NoCost,
        R::States: NoStates,
    {
        // The chasers and the walker take turns, and claim the same cells.
        let mut search = self.search(chasers);
        search.take_batch();
        let (mut theirs, mut ours) = (take(&mut search.batch), Vec::new());
        search.add_sources(sources);
        let (goals, mut trail) = (Goals::new(&search, goals), Trail::new(&search));
        while search.take_batch() {
            if let Some(goal) = trail.follow(&search, |search, node| goals.holds(search, node)) {
                let route: Route<_> = trail.route(&search, goal);
                return Some(Route { distance: route.path.len() - 1, ..route });
            }
            swap(&mut search.batch, &mut ours);
            search.leave(&theirs);
            search.take_batch();
            swap(&mut search.batch, &mut theirs);
            search.leave(&ours);
        }
        None
    }
}

#[track_caller]
fn route_to<const N: usize, R: Rules<N>, T: Total>(
    mut search: Search<N, R, Move>,
    is_goal: impl Fn(&Search<N, R, Move>, Node) -> bool,
) -> Option<Route<[usize; N], T>> {
    let mut trail = Trail::new(&search);
    while search.advance() {
        if let Some(goal) = trail.follow(&search, &is_goal) {
            return Some(trail.route(&search, goal));
        }
    }
    None
}

#[derive(Clone, Copy, Default)]
struct Move {
    from: Node,
    way: usize,
}

impl Link for Move {
    fn new(from: Node, way: usize) -> Self {
        Move { from, way }
    }
}

/// The best move to each node. A source has zeros.
struct Trail {
    /// Its way plus one, or `UNLISTED`.
    ways: Scratch<u16>,
    /// The node that it leaves, where the way does not tell.
    starts: Option<Scratch<Node>>,
}

/// Stands for a way that is not in the list of moves.
const UNLISTED: u16 = u16::MAX;

impl Trail {
    #[track_caller]
    fn new<const N: usize, R: Rules<N>>(search: &Search<N, R, Move>) -> Self {
        assert!(
            search.frame.ways.len() < UNLISTED.into(),
            "a route takes under 65,535 kinds of move"
        );
        let needs_starts = R::HAS_STATES || !R::Motion::IS_LISTED;
        Trail {
            ways: Scratch::new(search.nodes()),
            starts: needs_starts.then(|| Scratch::new(search.nodes())),
        }
    }

    /// Notes the moves to the batch, as far as a goal.
    fn follow<const N: usize, R: Rules<N>>(
        &mut self,
        search: &Search<N, R, Move>,
        is_goal: impl Fn(&Search<N, R, Move>, Node) -> bool,
    ) -> Option<Node> {
        for &(node, Move { from, way }) in search.batch.iter().filter(|(node, it)| it.from != *node)
        {
            self.ways
                .set(node, if way < search.frame.ways.len() { way as u16 + 1 } else { UNLISTED });
            if let Some(starts) = &mut self.starts {
                starts.set(node, from);
            }
        }
        search.batch.iter().map(|&(node, _)| node).find(|&node| is_goal(search, node))
    }

    fn route<const N: usize, R: Rules<N>, T: Total>(
        &self,
        search: &Search<N, R, Move>,
        mut node: Node,
    ) -> Route<[usize; N], T> {
        let (mut path, mut offsets) = (vec![search.at(node).cell], Vec::new());
        while let Some(number) = usize::from(self.ways.get(node)).checked_sub(1) {
            let (to, ways) = (search.at(node).cell, &search.frame.ways);
            node = match &self.starts {
                Some(starts) => starts.get(node),
                None => node.wrapping_add_signed(-ways[number].stride),
            };
            path.push(search.at(node).cell);
            if !R::Motion::IS_DIRECT {
                offsets.push(
                    ways.get(number)
                        .map_or(size::offset_between(search.at(node).cell, to), |way| way.offset),
                );
            }
        }
        path.reverse();
        Route {
            distance: T::from_key(search.key),
            path,
            offsets: offsets.into_iter().rev().flatten().collect(),
        }
    }
}
