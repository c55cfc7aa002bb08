//! The questions about the distance to a goal.

use super::search::{Link, Node, Rules, Search};
use super::settings::Setting;
use super::Questions;
use crate::cost::Total;
use crate::places::{self, Place, Places};
use crate::scratch::Marks;

impl<const N: usize, R: Rules<N>, T: Total> Questions<'_, N, R, T> {
    /// The least cost from any source to any goal, or `None` if there is no way.
    ///
    /// ```
    /// let open = gridcore::Grid::full([5, 7]);
    /// assert_eq!(open.walk().distance([2, 3], open.edge()), Some(2));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn distance<const A: bool, const B: bool>(
        &self,
        sources: impl Places<N, A>,
        goals: impl Places<N, B>,
    ) -> Option<T> {
        let mut search: Search<N, R> = self.search(sources);
        let goals = Goals::new(&search, goals);
        while search.advance() {
            if search.batch.iter().any(|&(node, _)| goals.holds(&search, node)) {
                return Some(T::from_key(search.key));
            }
        }
        None
    }

    /// The same, where a goal is any cell and state that pass a test.
    ///
    /// ```
    /// let open = gridcore::Grid::full([5, 7]);
    /// assert_eq!(open.walk().distance_until([0, 0], |[row, column], _| row * column > 5), Some(5));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn distance_until<const A: bool>(
        &self,
        sources: impl Places<N, A>,
        is_goal: impl Fn([usize; N], usize) -> bool,
    ) -> Option<T> {
        let mut search: Search<N, R> = self.search(sources);
        while search.advance() {
            if search
                .batch
                .iter()
                .map(|&(node, _)| search.at(node))
                .any(|at| is_goal(at.cell, at.state))
            {
                return Some(T::from_key(search.key));
            }
        }
        None
    }
}

pub struct Goals {
    /// The first and the last spot of a goal. Most nodes lie outside, and need no other look.
    bounds: [usize; 2],
    /// The spots that are goals in any state, and the nodes that are.
    spots: Marks,
    nodes: Marks,
}

impl Goals {
    #[track_caller]
    pub fn new<const N: usize, const MANY: bool>(
        search: &Search<N, impl Rules<N>, impl Link>,
        goals: impl Places<N, MANY>,
    ) -> Self {
        let mut spots = Marks::new(search.frame.len());
        let mut nodes = Marks::new(search.nodes());
        let [mut first, mut last] = [usize::MAX, 0];
        for goal in goals.places() {
            let cell = places::checked(goal, search.open.size(), search.rules.states.count());
            let spot = search.frame.spots.of(cell);
            match goal.state() {
                Some(state) => nodes.insert(search.node(spot, state)),
                None => spots.insert(spot),
            };
            [first, last] = [first.min(spot), last.max(spot)];
        }
        Goals { bounds: [first, last], spots, nodes }
    }

    pub fn holds<const N: usize>(
        &self,
        search: &Search<N, impl Rules<N>, impl Link>,
        node: Node,
    ) -> bool {
        let ([first, last], spot) = (self.bounds, search.spot(node));
        (first <= spot) & (spot <= last) && (self.spots.get(spot) || self.nodes.get(node))
    }
}
