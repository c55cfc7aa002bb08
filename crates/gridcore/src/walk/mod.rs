//! A search over a grid, said as settings and asked as questions.
//!
//! Each setting is a type, which only its setter names. So its closure is compiled into the loop of
//! the search, and a bundle holds the code of no other setting.
//!
//! | Part | Files |
//! | --- | --- |
//! | The loop, and its guard | `search`, `waiting` |
//! | Where moves lead | `steps`, `wrapping`, `slides`, `jumps` |
//! | The other settings | `rules`, `costs`, `carried`, `estimate` |
//! | The questions | `goals`, `routes`, `distances`, `layers`, `ties`, `regions` |
//! | Some of those for many cells at a time, where only the moves are set | `plain`, on `tiles` |

mod carried;
mod costs;
pub mod distances;
pub mod estimate;
mod goals;
mod jumps;
pub mod layers;
mod plain;
mod regions;
mod routes;
pub mod rules;
mod search;
mod slides;
mod steps;
pub mod ties;
mod tiles;
mod waiting;
mod wrapping;

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use self::rules::{RuleSet, Rules};
use self::search::{Link, Search};
use crate::grid::frame::Frame;
use crate::grid::table::Table;
use crate::grid::{moves, Grid};
use crate::places::Places;

/// A search over the open cells of a grid. Say how to move, then ask one of its [`Questions`].
///
/// | Setting | Effect |
/// | --- | --- |
/// | [`moves`](Self::moves) | Other offsets than the face neighbours |
/// | [`wrap_around`](Self::wrap_around) | Opposite edges meet |
/// | [`slide`](Self::slide), [`slide_until_blocked`](Self::slide_until_blocked) | Several steps in a line make one move |
/// | [`add_jumps`](Self::add_jumps), [`join`](Self::join) | More moves, which depend on the cell |
/// | [`allow`](Self::allow) | Only some steps may be taken |
/// | [`cost`](Self::cost), [`cost_by_cell`](Self::cost_by_cell), [`real_cost`](Self::real_cost), [`worst_cost`](Self::worst_cost) | Steps cost other than 1 |
/// | [`states`](Self::states), [`states_by_cell`](Self::states_by_cell), [`timed`](Self::timed) | The walker carries a small number |
/// | [`estimate`](Self::estimate) | The search heads for its goal |
///
/// ```
/// use gridcore::{moves, Grid};
///
/// let board = Grid::full([8, 8]);
/// let knight = board.walk().moves(moves::KNIGHT);
/// assert_eq!(knight.distance([0, 0], [7, 7]), Some(6));
/// assert_eq!(knight.distance([[0, 0], [4, 4]], [[7, 7], [6, 5]]), Some(1));
/// ```
///
/// The closures see only steps between open cells: first the rules, then the states, then the cost.
/// Which steps they are asked about, and how often, is left open.
///
/// # What does not mix
///
/// A walk takes one slide, one cost and one kind of state, and wraps or slides before it jumps.
/// A mix that has no right answer does not compile:
///
/// ```compile_fail
/// gridcore::Grid::full([2, 2]).walk().states(2, |_| None).regions();
/// ```
/// ```compile_fail
/// gridcore::Grid::full([2, 2]).walk().worst_cost(|_| 1).count_routes([0, 0], [1, 1], 7);
/// ```
/// ```compile_fail
/// gridcore::Grid::full([2, 2]).walk().real_cost(|_| 1.0).best_routes([0, 0], [1, 1]);
/// ```
/// ```compile_fail
/// gridcore::Grid::full([2, 2]).walk().wrap_around().estimate(|_| 0);
/// ```
/// ```compile_fail
/// gridcore::Grid::full([2, 2]).walk().cost(|_| 1).escape([0, 0], [1, 1], [0, 1]);
/// ```
#[derive(Clone)]
#[must_use = "a walk does nothing until it is asked a question"]
pub struct Walk<'a, const N: usize, R = RuleSet, T = usize>(Questions<'a, N, R, T>);

/// What a [`Walk`] can be asked. Call these on the walk itself.
///
/// Sources and goals are [`Places`](crate::Places): a cell, or any list of cells. A wall is never
/// entered, so a source or goal on one counts for nothing.
///
/// # Panics
///
/// A question panics on a source or goal outside the grid, on a state that is not below the number
/// of states, on a cost that is negative or NaN, and on a distance of `usize::MAX` or more.
///
/// # Complexity
///
/// O(states × moves) time for each cell that is reached. Beside the answer and the queue, it takes
/// a bit or two for each cell and state, with the states rounded up to a power of two. A cost on
/// slides, wraps, jumps or over four moves may add a byte.
#[derive(Clone)]
pub struct Questions<'a, const N: usize, R, T> {
    open: Cow<'a, Grid<N>>,
    moves: Vec<[isize; N]>,
    /// Made for the first question, and shared by the clones of a walk.
    frame: Arc<OnceLock<Frame<N>>>,
    rules: R,
    total: PhantomData<T>,
}

/// The questions stand behind this so that those in `plain`, which have the same names, come first
/// for a walk that has only moves. The choice of an engine is thus made by the type alone.
impl<'a, const N: usize, R, T> Deref for Walk<'a, N, R, T> {
    type Target = Questions<'a, N, R, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const N: usize, R, T> fmt::Debug for Walk<'_, N, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Walk over {:?} by {:?}", self.open.size(), self.moves)
    }
}

impl<const N: usize> Grid<N> {
    /// A [`Walk`] over the open cells, with steps to face neighbours that cost 1 each.
    pub fn walk(&self) -> Walk<'_, N> {
        Walk::over(Cow::Borrowed(self))
    }
}

impl<T, const N: usize> Table<T, N> {
    /// A [`Walk`] over all the cells, with steps to face neighbours that cost 1 each.
    pub fn walk(&self) -> Walk<'static, N> {
        Walk::over(Cow::Owned(Grid::full(self.size)))
    }
}

impl<'a, const N: usize> Walk<'a, N> {
    fn over(open: Cow<'a, Grid<N>>) -> Self {
        Walk(Questions {
            open,
            moves: moves::faces().collect(),
            frame: Arc::default(),
            rules: RuleSet::NONE,
            total: PhantomData,
        })
    }
}

impl<'a, const N: usize, R, T> Walk<'a, N, R, T> {
    /// Steps by these offsets in place of the face neighbours. A step jumps over what lies between,
    /// and an offset of zeros waits where it is.
    ///
    /// ```
    /// let diagonal = gridcore::Grid::from_fn([3, 3], |[row, column]| row == column);
    /// let king = diagonal.walk().moves(gridcore::moves::around());
    /// assert_eq!(king.distance([0, 0], [2, 2]), Some(2));
    /// ```
    pub fn moves(mut self, offsets: impl IntoIterator<Item = [isize; N]>) -> Self {
        self.0.moves = offsets.into_iter().collect();
        self.0.frame = Arc::default();
        self
    }

    fn with<Q, U>(self, change: impl FnOnce(R) -> Q) -> Walk<'a, N, Q, U> {
        let Questions { open, moves, frame, rules, .. } = self.0;
        Walk(Questions { open, moves, frame, rules: change(rules), total: PhantomData })
    }
}

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    fn moving<L>(self, change: impl FnOnce(M) -> L) -> Walk<'a, N, RuleSet<L, A, C, S>, T> {
        self.with(|RuleSet { motion, allow, cost, states }| RuleSet {
            motion: change(motion),
            allow,
            cost,
            states,
        })
    }
}

impl<const N: usize, R: Rules<N>, T> Questions<'_, N, R, T> {
    /// A search that has `sources` in its queue.
    #[track_caller]
    fn search<L: Link, const MANY: bool>(
        &self,
        sources: impl Places<N, MANY>,
    ) -> Search<'_, N, R, L> {
        let mut search = Search::new(self, self.rules.parts());
        search.add_sources(sources);
        search
    }
}
