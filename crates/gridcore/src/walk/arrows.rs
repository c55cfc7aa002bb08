//! The next move towards the goals from every cell, by one search backwards from the goals.

use std::convert::TryFrom;

use super::frontier::Frontier;
use super::mixing::{NoStart, Timeless};
use super::search::{Link, Node, RuleSet, Search};
use super::settings::{Key, Sees, Setting, Step, Unset};
use super::steps::Steps;
use super::Questions;
use crate::grid::frame::Spots;
use crate::grid::size;
use crate::grid::table::Table;
use crate::memory;
use crate::places::Places;

/// The first move of a best route from each cell, from [`Questions::arrows`].
#[derive(Clone, Debug)]
pub struct Arrows<const N: usize> {
    size: [usize; N],
    spots: Spots<N>,
    moves: Vec<[isize; N]>,
    /// By spot, the move's place in the list plus one, or 0 where there is none.
    ways: Vec<u16>,
}

impl<const N: usize> Arrows<N> {
    /// The offset of the move from `cell`. A goal has none, nor has a wall or a cell that reaches no
    /// goal. It panics on a cell outside the grid.
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn get(&self, cell: [usize; N]) -> Option<[isize; N]> {
        size::assert_inside(self.size, cell);
        usize::from(self.ways[self.spots.of(cell)]).checked_sub(1).map(|way| self.moves[way])
    }

    /// Writes into `table` the symbol of each cell's move, and leaves the other cells as they are.
    /// It panics if the table has another size, or one of the walk's moves has no symbol.
    #[track_caller]
    pub fn draw<T: Copy>(&self, table: &mut Table<T, N>, symbols: &[([isize; N], T)]) {
        assert!(table.size == self.size, "the table and the grid differ in size");
        let mut by_way = vec![None];
        for offset in &self.moves {
            let entry = symbols.iter().find(|entry| entry.0 == *offset);
            by_way.push(Some(entry.expect("every move needs a symbol").1));
        }
        for (start, row) in size::row_starts(self.size).zip(table.rows_mut()) {
            for (value, &way) in row.iter_mut().zip(&self.ways[self.spots.of(start)..]) {
                *value = by_way[usize::from(way)].unwrap_or(*value);
            }
        }
    }
}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "`arrows` takes only `moves`, `allow` and a cost of steps",
        label = "ask for a `route` from each cell that you need"
    )
)]
pub trait Reversible {}

#[cfg_attr(feature = "local", diagnostic::do_not_recommend)]
impl<A: Timeless, C: NoStart> Reversible for RuleSet<Steps, A, C> {}

impl<const N: usize, M, A: Setting<N>, C: Setting<N>, S, T>
    Questions<'_, N, RuleSet<M, A, C, S>, T>
{
    /// The first move of a best route to any goal, for every cell. From any cell that has one, the
    /// arrows lead to a goal at the least cost, even where moves are one-way or cost more one way.
    ///
    /// ```
    /// use gridcore::moves::{self, DOWN, RIGHT};
    ///
    /// let mut map = gridcore::Input::new("..#\n#.E\n...".as_bytes()).map()?;
    /// let arrows = map.select(|cell| cell != '#').walk().moves([RIGHT, DOWN]).arrows([1, 2]);
    /// assert_eq!((arrows.get([0, 1]), arrows.get([2, 2])), (Some(DOWN), None));
    /// arrows.draw(&mut map, &moves::ARROWS);
    /// assert_eq!(map.to_string(), ">v#\n#>E\n...\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Complexity
    ///
    /// One search, and 2 bytes for each cell. It panics on 65,536 moves or more.
    #[must_use]
    #[track_caller]
    pub fn arrows<const B: bool>(&self, goals: impl Places<N, B>) -> Arrows<N>
    where
        RuleSet<M, A, C, S>: Reversible,
    {
        assert!(u16::try_from(self.moves.len()).is_ok(), "arrows take under 65,536 kinds of move");
        let back: Vec<_> = self.moves.iter().map(|it| it.map(isize::wrapping_neg)).collect();
        let frame = (self.framing)(&self.open, &back);
        let (allow, cost) = (Backwards(&self.rules.allow), Backwards(&self.rules.cost));
        let rules = RuleSet { motion: Steps, allow, cost, states: Unset };
        let mut search = Search::new(&self.open, &frame, &rules);
        let mut ways = memory::filled(0, frame.len());
        search.add_sources(goals);
        while search.advance() {
            for &(spot, Arrow(way)) in &search.batch {
                ways[spot] = way;
            }
        }
        Arrows { size: frame.size, spots: frame.spots, moves: self.moves.clone(), ways }
    }
}

/// A way plus one. For a source, that wraps round to 0.
#[derive(Clone, Copy, Default)]
struct Arrow(u16);

impl Link for Arrow {
    fn new(_: Node, way: usize) -> Self {
        Arrow(way.wrapping_add(1) as u16)
    }
}

/// A rule or a cost, which is shown each step of a backward search as the walker would take it.
struct Backwards<'a, S>(&'a S);

impl<const N: usize, S: Setting<N>> Setting<N> for Backwards<'_, S> {
    const SEES: Sees = if matches!(S::SEES, Sees::Nothing) { Sees::Nothing } else { Sees::Step };
    const MAY_FALL: bool = S::MAY_FALL;
    type Frontier<Q: Frontier<L>, L: Link> = S::Frontier<Q, L>;

    #[inline]
    fn allows(&self, step: Step<N>) -> bool {
        self.0.allows(turned(step))
    }

    #[inline]
    fn key_after(&self, key: u64, step: Step<N>) -> Key {
        self.0.key_after(key, turned(step))
    }
}

#[inline]
fn turned<const N: usize>(step: Step<N>) -> Step<N> {
    Step { from: step.to, to: step.from, offset: step.offset.map(isize::wrapping_neg), ..step }
}
