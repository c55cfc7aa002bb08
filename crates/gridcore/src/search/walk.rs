//! The settings of a search over a grid. Its questions are in `questions`.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use crate::grid::Grid;
use crate::search::cost::Cost;
use crate::search::motion::{Motion, Slide};
use crate::search::rules::{
    AlsoRule, CellCost, CellStates, RuleSet, Step, StepCost, StepStates, Unset,
};

/// A search over the open cells of a grid, made by [`Grid::walk`]. Say how to move, then ask.
///
/// | Setting | Effect |
/// | --- | --- |
/// | [`moves`](Self::moves) | Other offsets than the face neighbours |
/// | [`wrap_around`](Self::wrap_around) | Opposite edges meet |
/// | [`slide`](Self::slide), [`slide_until_blocked`](Self::slide_until_blocked) | Several steps in a line make one move |
/// | [`allow`](Self::allow) | Only some steps may be taken |
/// | [`cost`](Self::cost), [`cost_by_cell`](Self::cost_by_cell) | Steps cost other than 1 |
/// | [`states`](Self::states), [`states_by_cell`](Self::states_by_cell) | The walker carries a small number |
///
/// The questions are [`distance`](Self::distance), [`route`](Self::route),
/// [`distances`](Self::distances), [`layers`](Self::layers), [`farthest`](Self::farthest),
/// [`flood`](Self::flood) and [`regions`](Self::regions). Any settings go with any question, but
/// that regions have no states.
///
/// Sources and goals are lists of [`Place`](crate::Place)s: `[cell]`, a `Vec`, or `&grid`. A wall
/// is never entered, so a source or goal on one counts for nothing.
///
/// ```
/// use gridcore::{moves, Grid};
///
/// let board = Grid::full([8, 8]);
/// let knight = board.walk().moves(moves::KNIGHT);
/// assert_eq!(knight.distance([[0, 0]], [[7, 7]]), Some(6));
/// assert_eq!(knight.distance([[0, 0], [4, 4]], [[7, 7], [6, 5]]), Some(1));
/// ```
///
/// The closures see only steps between open cells: first the rules, then the states, then the cost.
/// Which steps they are asked about, and how often, is left open.
///
/// # Panics
///
/// A question panics on a source or goal outside the grid, on a state that is not below the number
/// of states, on a negative cost, and on a distance of `usize::MAX` or more.
///
/// # Complexity
///
/// O(cells × states × moves) time, and a bit a cell and state beside the answer and the queue. Costs
/// by step or on a slide add a byte, and 8 more once a move costs over 127. A cost over 255 waits in
/// a heap, which adds its logarithm to the time. Sliding has [its own](Self::slide).
#[derive(Clone)]
#[must_use = "a walk does nothing until it is asked a question"]
pub struct Walk<'a, const N: usize, R = RuleSet> {
    pub(super) open: &'a Grid<N>,
    pub(super) motion: Motion<N>,
    pub(super) rules: R,
}

impl<const N: usize> Grid<N> {
    /// A [`Walk`] over the open cells, with steps to face neighbours that cost 1 each.
    pub fn walk(&self) -> Walk<'_, N> {
        Walk { open: self, motion: Motion::faces(), rules: RuleSet::default() }
    }
}

impl<'a, const N: usize, R> Walk<'a, N, R> {
    /// Steps by these offsets in place of the face neighbours. A step jumps over what lies between,
    /// and an offset of zeros waits where it is.
    ///
    /// ```
    /// let diagonal = gridcore::Grid::from_fn([3, 3], |[row, column]| row == column);
    /// let king = diagonal.walk().moves(gridcore::moves::around());
    /// assert_eq!(king.distance([[0, 0]], [[2, 2]]), Some(2));
    /// ```
    pub fn moves(mut self, offsets: impl IntoIterator<Item = [isize; N]>) -> Self {
        self.motion.offsets = offsets.into_iter().collect();
        self
    }

    /// A step off any edge comes in at the opposite one.
    ///
    /// ```
    /// let torus = gridcore::Grid::full([9, 9]);
    /// assert_eq!(torus.walk().wrap_around().distance([[0, 0]], [[8, 7]]), Some(3));
    /// ```
    pub fn wrap_around(mut self) -> Self {
        self.motion.wraps = true;
        self
    }

    /// A move is any of these numbers of steps by one offset, over open cells: `1..=k`, `4..=10`,
    /// or `1..` for a rook or a queen. It costs 1 however long it is. A move takes at least one
    /// step, so `0..=k` is `1..=k`; to wait, add an offset of zeros to the [moves](Self::moves).
    ///
    /// The closures see each step of a slide, and costs that you set add up over them.
    /// [`Step::slid`] tells the first from the rest. Where the edges wrap, a slide goes round at
    /// most once.
    ///
    /// ```
    /// let hall = gridcore::Grid::full([1, 11]);
    /// assert_eq!(hall.walk().slide(1..=4).distance([[0, 0]], [[0, 10]]), Some(3));
    /// assert_eq!(hall.walk().slide(4..=4).distance([[0, 0]], [[0, 10]]), None);
    /// assert_eq!(hall.walk().slide(1..).cost(|_| 2).distance([[0, 0]], [[0, 10]]), Some(20));
    /// ```
    ///
    /// # Complexity
    ///
    /// O(cells × moves), however long the slides, if they may be as short as one step and no
    /// closure is set. Otherwise, and for regions, multiply by the length of a slide.
    pub fn slide(mut self, steps: impl RangeBounds<usize>) -> Self {
        let fewest = match steps.start_bound() {
            Bound::Included(&fewest) => fewest.max(1),
            Bound::Excluded(&too_few) => too_few.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let most = match steps.end_bound() {
            Bound::Included(&most) => most,
            Bound::Excluded(&too_many) => too_many.saturating_sub(1),
            Bound::Unbounded => usize::MAX,
        };
        self.motion.slide = Slide::Between { fewest, most };
        self
    }

    /// A [slide](Self::slide) as on ice: it goes on until a wall, an edge or a closure stops it.
    /// Only the cells where it stops are reached, and one that would go round for ever is no move.
    ///
    /// ```
    /// let rink = gridcore::Grid::full([3, 3]);
    /// let skate = rink.walk().slide_until_blocked();
    /// assert_eq!(skate.flood([[0, 0]]).to_string(), ".#.\n###\n.#.\n");
    /// ```
    ///
    /// # Complexity
    ///
    /// O(cells × moves) if no closure is set. Otherwise, and for regions, each cell where a slide
    /// stops costs the length of the slides from it.
    pub fn slide_until_blocked(mut self) -> Self {
        self.motion.slide = Slide::UntilBlocked;
        self
    }

    pub(super) fn with_rules<Q>(self, change: impl FnOnce(R) -> Q) -> Walk<'a, N, Q> {
        Walk { open: self.open, motion: self.motion, rules: change(self.rules) }
    }
}

impl<'a, const N: usize, A, C, S> Walk<'a, N, RuleSet<A, C, S>> {
    /// Takes only the steps that pass `rule`. Given several rules, all must.
    ///
    /// ```
    /// // Run from a fire that starts at the left end of the top row.
    /// let hall = gridcore::Grid::full([2, 5]);
    /// let fire = hall.walk().distances([[0, 0]]);
    /// let run = hall.walk().allow(|step| fire.get(step.to).map_or(true, |at| step.distance + 1 < at));
    /// assert_eq!(run.distance([[1, 2]], [[1, 4]]), Some(2));
    /// assert_eq!(run.distance([[1, 2]], [[1, 0]]), None);
    /// ```
    ///
    /// Each cell and state is left only at its least distance. So a closure that looks at
    /// [`Step::distance`] must never make it pay to arrive later. Where it can, as with a guard who
    /// comes and goes, keep the time modulo the period as the [state](Self::states).
    pub fn allow<F>(self, rule: F) -> Walk<'a, N, RuleSet<AlsoRule<A, F>, C, S>>
    where
        F: Fn(Step<N>) -> bool,
    {
        self.with_rules(|RuleSet { allow, cost, states }| RuleSet {
            allow: AlsoRule(allow, rule),
            cost,
            states,
        })
    }
}

impl<'a, const N: usize, A, S> Walk<'a, N, RuleSet<A, Unset, S>> {
    /// What each step costs: a whole number of any type, 0 included, or a `bool` for 0 or 1. A walk
    /// takes one cost, so add up the parts in the closure.
    ///
    /// ```
    /// let height = gridcore::Table::from_fn([1, 3], |[_, column]| [0, 1_000_000_000, 7_u32][column]);
    /// let land = gridcore::Grid::full(height.size());
    /// let hike = land.walk().cost(|step| height[step.from].abs_diff(height[step.to]));
    /// assert_eq!(hike.distance([[0, 0]], [[0, 2]]), Some(1_999_999_993));
    /// ```
    pub fn cost<T, F>(self, cost: F) -> Walk<'a, N, RuleSet<A, StepCost<F>, S>>
    where
        T: Cost,
        F: Fn(Step<N>) -> T,
    {
        self.with_rules(|RuleSet { allow, states, .. }| RuleSet {
            allow,
            cost: StepCost(cost),
            states,
        })
    }

    /// A [cost](Self::cost) that depends only on the cell entered, which is faster. A source is not
    /// entered, so its own cost does not count. Where no [rule](Self::allow) is set, it may be asked
    /// about any open cell.
    ///
    /// ```
    /// let toll = gridcore::Table::from_fn([2, 2], |[row, column]| 5 * row + column + 1);
    /// let land = gridcore::Grid::full(toll.size());
    /// assert_eq!(land.walk().cost_by_cell(|cell| toll[cell]).distance([[0, 0]], [[1, 1]]), Some(9));
    /// ```
    pub fn cost_by_cell<T, F>(self, cost: F) -> Walk<'a, N, RuleSet<A, CellCost<F>, S>>
    where
        T: Cost,
        F: Fn([usize; N]) -> T,
    {
        self.with_rules(|RuleSet { allow, states, .. }| RuleSet {
            allow,
            cost: CellCost(cost),
            states,
        })
    }
}

impl<'a, const N: usize, A, C> Walk<'a, N, RuleSet<A, C, Unset>> {
    /// The walker carries a number below `count`, such as the keys held, the walls broken or the way
    /// faced. `after` gives the number after a step, or `None` to forbid the step. To carry two
    /// things, pack them into one number.
    ///
    /// It starts at 0 and a goal takes any, unless a [`Place`](crate::Place) says otherwise. An
    /// answer about a cell is the least over its states. For states with no bound, or of which few
    /// can be reached, there is [`StateSearch`](crate::StateSearch).
    ///
    /// ```
    /// // The state is the way faced, at first the way of move 0. A turn costs 10.
    /// let hall = gridcore::Grid::full([3, 3]);
    /// let walk = hall
    ///     .walk()
    ///     .moves([[0, 1], [1, 0], [0, -1], [-1, 0]])
    ///     .states(4, |step| Some(step.way))
    ///     .cost(|step| if step.way == step.state { 1 } else { 11 });
    /// assert_eq!(walk.distance([[0, 0]], [[2, 2]]), Some(14));
    /// ```
    pub fn states<F>(self, count: usize, after: F) -> Walk<'a, N, RuleSet<A, C, StepStates<F>>>
    where
        F: Fn(Step<N>) -> Option<usize>,
    {
        let states = StepStates(count, after);
        self.with_rules(|RuleSet { allow, cost, .. }| RuleSet { allow, cost, states })
    }

    /// [States](Self::states) that change only with the cell entered, which is faster. `after` is
    /// given that cell and the state before.
    ///
    /// ```
    /// // Break at most one wall.
    /// let wall = gridcore::Grid::from_fn([1, 5], |[_, column]| column % 2 == 1);
    /// let everywhere = gridcore::Grid::full(wall.size());
    /// let walk = everywhere.walk().states_by_cell(2, |cell, before| {
    ///     let broken = before + usize::from(wall.get(cell));
    ///     (broken <= 1).then_some(broken)
    /// });
    /// assert_eq!(walk.flood([[0, 0]]).to_string(), "...##\n");
    /// ```
    pub fn states_by_cell<F>(
        self,
        count: usize,
        after: F,
    ) -> Walk<'a, N, RuleSet<A, C, CellStates<F>>>
    where
        F: Fn([usize; N], usize) -> Option<usize>,
    {
        let states = CellStates(count, after);
        self.with_rules(|RuleSet { allow, cost, .. }| RuleSet { allow, cost, states })
    }
}

impl<const N: usize, R> fmt::Debug for Walk<'_, N, R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Walk");
        fields.field("size", &self.open.size()).field("motion", &self.motion);
        fields.finish_non_exhaustive()
    }
}
