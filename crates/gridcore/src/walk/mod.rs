//! A search over a grid, said as settings and asked as questions.
//!
//! Each setting is a type, which only its setter names. So its closure is compiled into the loop of
//! the search, and a bundle holds the code of no other setting.
//!
//! | Part | Files |
//! | --- | --- |
//! | The loop, its queue, and what it asks of the settings | `search`, `frontier`, `settings` |
//! | Where moves lead | `steps`, `wrapping`, `slides`, `hexagons`, `jumps`, `groups` |
//! | The other settings, and what mixes | `rules`, `time`, `costs`, `starts`, `carried`, `estimate`, `mixing` |
//! | The questions | `goals`, `routes`, `distances`, `layers`, `arrows`, `regions`; on `ties`, `best` and `nearest` |
//! | Some of those for many cells at a time, where only the moves are set | `plain`, on `tiles` |

pub mod arrows;
pub mod best;
mod carried;
mod costs;
pub mod distances;
pub mod estimate;
mod frontier;
mod full;
mod goals;
mod groups;
pub mod hexagons;
mod jumps;
pub mod layers;
mod mixing;
pub mod nearest;
mod plain;
mod regions;
mod routes;
mod rules;
pub mod search;
pub mod settings;
mod slides;
mod starts;
mod steps;
mod ties;
mod tiles;
mod time;
mod wrapping;

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use self::search::{Link, RuleSet, Rules, Search};
use self::settings::Unset;
use self::steps::Steps;
use crate::grid::frame::Frame;
use crate::grid::{moves, Grid};
use crate::places::Places;

/// A search over the open cells of a grid. Say how to move, then ask one of its [`Questions`].
///
/// | Setting | Effect |
/// | --- | --- |
/// | [`moves`](Self::moves) | Other offsets than the face neighbours |
/// | [`wrap_around`](Self::wrap_around) | Opposite edges meet |
/// | [`hexagons`](Self::hexagons) | Each cell has six neighbours |
/// | [`slide`](Self::slide), [`slide_until_blocked`](Self::slide_until_blocked) | Several steps in a line make one move |
/// | [`portals`](Self::portals), [`add_jumps`](Self::add_jumps), [`join`](Self::join), [`join_costing`](Self::join_costing) | More moves, which depend on the cell |
/// | [`allow`](Self::allow) | Only some steps may be taken |
/// | [`closes_at`](Self::closes_at), [`wait_until`](Self::wait_until) | Cells shut, and steps wait, as time passes |
/// | [`cost`](Self::cost), [`cost_by_cell`](Self::cost_by_cell), [`real_cost`](Self::real_cost), [`worst_cost`](Self::worst_cost) | Steps cost other than 1 |
/// | [`start_cost`](Self::start_cost) | Sources start at other than 0 |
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
/// A mix that would have no exact answer does not compile, and the error says what to write:
///
/// ```compile_fail
/// gridcore::Grid::full([2, 2]).walk().states(2, |_| None).regions();
/// ```
#[derive(Clone)]
#[must_use = "a walk does nothing until it is asked a question"]
pub struct Walk<'a, const N: usize, R = RuleSet<Steps>, T = usize>(Questions<'a, N, R, T>);

/// What a [`Walk`] can be asked. Call these on the walk itself.
///
/// Sources and goals are [`Places`](crate::Places): a cell, or any list of cells. A wall is never
/// entered, so a source or goal on one counts for nothing.
///
/// # Panics
///
/// A question panics on a source or goal outside the grid, on a state that is not below the number
/// of states, on a distance of `usize::MAX` or more, and on a cost that is negative or NaN for any
/// step out of a cell that it leaves. An unsigned cost spares it that check.
///
/// # Complexity
///
/// Unless it says otherwise, a question takes O(states × moves) time for each cell that it reaches,
/// and large costs add a factor of their logarithm at most. The first question on a grid copies it,
/// 64 cells at a time. Beside the answer and the queue, it takes a bit or two for each cell and
/// state, with the states rounded up to a power of two. A cost on slides, wraps, jumps or over four
/// moves may add a byte.
#[derive(Clone)]
pub struct Questions<'a, const N: usize, R, T> {
    open: Open<'a, N>,
    moves: Vec<[isize; N]>,
    /// Whether the solver has set the moves.
    has_moves: bool,
    /// Made by `framing` for the first question, and shared by the clones of a walk.
    frame: Arc<OnceLock<Arc<Frame<N>>>>,
    framing: Framing<N>,
    rules: R,
    total: PhantomData<T>,
}

type Framing<const N: usize> = fn(&Grid<N>, &[[isize; N]]) -> Arc<Frame<N>>;

#[derive(Clone)]
enum Open<'a, const N: usize> {
    Lent(&'a Grid<N>),
    Shared(Arc<Grid<N>>),
}

impl<const N: usize> Deref for Open<'_, N> {
    type Target = Grid<N>;

    fn deref(&self) -> &Grid<N> {
        match self {
            Open::Lent(grid) => grid,
            Open::Shared(grid) => grid,
        }
    }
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
        self.0.fmt(f)
    }
}

impl<const N: usize, R, T> fmt::Debug for Questions<'_, N, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Walk over {:?} by {:?}", self.open.size(), self.moves)
    }
}

impl<const N: usize> Grid<N> {
    /// A [`Walk`] over the open cells, with steps to face neighbours that cost 1 each.
    pub fn walk(&self) -> Walk<'_, N> {
        Walk::over(Open::Lent(self), |open, moves| Arc::new(Frame::new(open, moves)))
    }
}

impl<'a, const N: usize> Walk<'a, N> {
    fn over(open: Open<'a, N>, framing: Framing<N>) -> Self {
        let rules = RuleSet { motion: Steps, allow: Unset, cost: Unset, states: Unset };
        Walk(Questions {
            open,
            moves: moves::faces().collect(),
            has_moves: false,
            frame: Arc::default(),
            framing,
            rules,
            total: PhantomData,
        })
    }
}

impl<'a, const N: usize, R, T> Walk<'a, N, R, T> {
    /// Steps by these offsets in place of the face neighbours. A step jumps over what lies between,
    /// and an offset of zeros waits where it is. It panics if the moves have been set already.
    ///
    /// ```
    /// let diagonal = gridcore::Grid::from_fn([3, 3], |[row, column]| row == column);
    /// let king = diagonal.walk().moves(gridcore::moves::around());
    /// assert_eq!(king.distance([0, 0], [2, 2]), Some(2));
    /// ```
    #[track_caller]
    pub fn moves(mut self, offsets: impl IntoIterator<Item = [isize; N]>) -> Self {
        assert!(!self.has_moves, "set all the `moves` in one list, after any `hexagons`");
        self.0.has_moves = true;
        self.0.moves = offsets.into_iter().collect();
        self.0.frame = Arc::default();
        self
    }

    fn with<Q, U>(self, change: impl FnOnce(R) -> Q) -> Walk<'a, N, Q, U> {
        let Questions { open, moves, has_moves, frame, framing, rules, .. } = self.0;
        Walk(Questions {
            open,
            moves,
            has_moves,
            frame,
            framing,
            rules: change(rules),
            total: PhantomData,
        })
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

    fn pricing<D, U>(self, change: impl FnOnce(C) -> D) -> Walk<'a, N, RuleSet<M, A, D, S>, U> {
        self.with(|RuleSet { motion, allow, cost, states }| RuleSet {
            motion,
            allow,
            cost: change(cost),
            states,
        })
    }
}

impl<const N: usize, R, T> Questions<'_, N, R, T> {
    fn frame(&self) -> &Frame<N> {
        self.frame.get_or_init(|| (self.framing)(&self.open, &self.moves))
    }

    /// A search that has been offered `sources`.
    #[track_caller]
    fn search<L: Link, const MANY: bool>(
        &self,
        sources: impl Places<N, MANY>,
    ) -> Search<'_, N, R, L>
    where
        R: Rules<N>,
    {
        let mut search = Search::new(&self.open, self.frame(), &self.rules);
        search.add_sources(sources);
        search
    }
}
