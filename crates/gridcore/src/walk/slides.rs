//! Moves of several steps in a line.
//!
//! Where no closure is set, a slide is cut short once the rest of it is known to bring nothing new.
//! That keeps the time in step with the cells, however long the slides are.

use std::ops::{Bound, RangeBounds};

use super::mixing::{NoJoin, Timeless};
use super::search::{Link, Motion, Node, RuleSet, Rules, Search};
use super::settings::{Sees, Setting};
use super::steps::Steps;
use super::wrapping::{Edges, Wrapping, Wraps};
use super::Walk;
use crate::scratch::Marks;

/// How many steps make a move.
#[derive(Clone, Copy)]
pub enum Length {
    Between { fewest: usize, most: usize },
    UntilBlocked,
}

#[derive(Clone)]
pub struct Sliding<E> {
    pub edges: E,
    pub length: Length,
}

impl<E> NoJoin for Sliding<E> {}

impl<const N: usize, E: Edges> Motion<N> for Sliding<E> {
    const IS_DIRECT: bool = false;
    /// The cells that slides have started from. On ice, for each way, the cells that one has passed.
    type Memory = Option<Marks>;

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        memory: &mut Option<Marks>,
        batch: &[(Node, L)],
    ) {
        let (is_ice, fewest, most) = match self.length {
            Length::Between { fewest, most } => (false, fewest, most),
            Length::UntilBlocked => (true, usize::MAX, usize::MAX),
        };
        let has_no_closure =
            [R::Allow::SEES, R::Cost::SEES, R::States::SEES].iter().all(|it| *it == Sees::Nothing);
        let mut known = (has_no_closure && !L::KEEPS_TIES && (is_ice || fewest == 1)).then(|| {
            memory.get_or_insert_with(|| {
                Marks::new(search.frame.len() * if is_ice { search.frame.ways.len() } else { 1 })
            })
        });
        if let (Some(known), false) = (&mut known, is_ice) {
            batch.iter().for_each(|&(node, _)| _ = known.insert(node));
        }
        for &(from, _) in batch {
            let start = search.at(from);
            'ways: for &way in &search.frame.ways {
                let is_wait = way.offset == [0; N];
                let (fewest, most) = if is_wait { (1, 1) } else { (fewest, most) };
                let mut at = start;
                while at.slid < most {
                    let Some(next) = E::step(search, at, way) else { break };
                    at = next;
                    let is_known = known.as_mut().is_some_and(|known| match is_ice {
                        true => !known.insert(at.spot * search.frame.ways.len() + way.number),
                        false => known.get(at.spot),
                    });
                    if at.slid >= fewest && !is_known {
                        search.offer(from, at, way.number);
                    }
                    if is_known || E::WRAPS && at.spot == start.spot {
                        continue 'ways;
                    }
                }
                if is_ice && at.slid > 0 && !is_wait {
                    search.offer(from, at, way.number);
                }
            }
        }
    }
}

/// A motion that can be made to slide, with these edges.
#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "a walk takes one slide, before any jumps and not on hexagons",
        label = "slide first, and list other moves with `add_jumps`"
    )
)]
pub trait Slides<E> {
    const EDGES: E;
}

impl Slides<Steps> for Steps {
    const EDGES: Steps = Steps;
}

impl Slides<Wrapping> for Wrapping {
    const EDGES: Wrapping = Wrapping;
}

impl Wraps for Sliding<Steps> {
    type Wrapped = Sliding<Wrapping>;

    fn wrapped(self) -> Sliding<Wrapping> {
        Sliding { edges: Wrapping, length: self.length }
    }
}

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// A move is any of these numbers of steps by one offset, over open cells: `1..=k`, `4..=10`,
    /// or `1..` for a rook or a queen. It costs 1 however long it is. A move takes at least one
    /// step, so `0..=k` is `1..=k`. An offset of zeros waits once, whatever the range.
    ///
    /// The closures see each step of a slide, and costs that you set add up over them.
    /// [`Step::slid`](crate::Step::slid) tells the first from the rest. Where the edges wrap, a
    /// slide goes round at most once.
    ///
    /// ```
    /// let hall = gridcore::Grid::full([1, 11]);
    /// assert_eq!(hall.walk().slide(1..=4).distance([0, 0], [0, 10]), Some(3));
    /// assert_eq!(hall.walk().slide(4..=4).distance([0, 0], [0, 10]), None);
    /// assert_eq!(hall.walk().slide(1..).cost(|_| 2).distance([0, 0], [0, 10]), Some(20));
    /// ```
    ///
    /// # Complexity
    ///
    /// O(cells × moves), however long the slides, if they may be as short as one step and no
    /// closure is set. Otherwise, and where ties count, multiply by the length of a slide.
    pub fn slide<E>(
        self,
        steps: impl RangeBounds<usize>,
    ) -> Walk<'a, N, RuleSet<Sliding<E>, A, C, S>, T>
    where
        M: Slides<E>,
        A: Timeless,
    {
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
        self.moving(|_| Sliding { edges: M::EDGES, length: Length::Between { fewest, most } })
    }

    /// A [slide](Self::slide) as on ice: it goes on until a wall, an edge or a closure stops it.
    /// Only the cells where it stops are reached, and one that would go round for ever is no move.
    ///
    /// ```
    /// let rink = gridcore::Grid::full([3, 3]);
    /// assert_eq!(rink.walk().slide_until_blocked().flood([0, 0]).to_string(), ".#.\n###\n.#.\n");
    /// ```
    pub fn slide_until_blocked<E>(self) -> Walk<'a, N, RuleSet<Sliding<E>, A, C, S>, T>
    where
        M: Slides<E>,
        A: Timeless,
    {
        self.moving(|_| Sliding { edges: M::EDGES, length: Length::UntilBlocked })
    }
}
