//! Cells that are hexagons, kept in a grid whose every other row or column is shifted.

use std::sync::Arc;

use super::mixing::{NoJoin, NoSlide};
use super::search::{Link, Motion, Node, RuleSet, Rules, Search};
use super::steps::Steps;
use super::Walk;
use crate::grid::frame::{Frame, Way};
use crate::grid::size::moved;
use crate::grid::Grid;
use crate::scratch::Marks;

/// Which lines of a map of hexagons, counted from 0, lie half a cell further right or down.
///
/// ```text
/// a b c        OddRows: e touches b, c, f, i, h and d.
///  d e f
/// g h i
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shifted {
    /// Rows 1, 3, 5 and so on lie further right.
    OddRows,
    /// Rows 0, 2, 4 and so on do.
    EvenRows,
    /// Columns 1, 3, 5 and so on lie further down.
    OddColumns,
    /// Columns 0, 2, 4 and so on do.
    EvenColumns,
}

impl Shifted {
    /// The offsets from `cell` to the six hexagons round it, in the order of [`Self::moves`].
    #[must_use]
    #[inline]
    pub fn moves_from(self, cell: [usize; 2]) -> [[isize; 2]; 6] {
        let mut moves = self.moves();
        if self.is_shifted(cell) {
            moves.iter_mut().for_each(|offset| *offset = self.shifted_move(*offset));
        }
        moves
    }

    /// The six directions, as offsets from a line that is not shifted. They go clockwise from
    /// straight up, or among shifted rows from up and to the right.
    #[must_use]
    #[inline]
    pub fn moves(self) -> [[isize; 2]; 6] {
        match self {
            Self::OddRows | Self::EvenRows => [[-1, 0], [0, 1], [1, 0], [1, -1], [0, -1], [-1, -1]],
            _ => [[-1, 0], [-1, 1], [0, 1], [1, 0], [0, -1], [-1, -1]],
        }
    }

    #[inline]
    fn is_shifted(self, [row, column]: [usize; 2]) -> bool {
        let line = if matches!(self, Self::OddRows | Self::EvenRows) { row } else { column };
        (line % 2 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }

    /// From a shifted line, a move to an unshifted one ends a cell further along it.
    #[inline]
    fn shifted_move(self, [down, right]: [isize; 2]) -> [isize; 2] {
        match self {
            Self::OddRows | Self::EvenRows => [down, right.saturating_add(down & 1)],
            _ => [down.saturating_add(right & 1), right],
        }
    }
}

#[derive(Clone)]
pub struct Hexagons(Shifted);

impl NoJoin for Hexagons {}
impl NoSlide for Hexagons {}

impl Motion<2> for Hexagons {
    const IS_DIRECT: bool = false;
    /// The moves from a shifted line, and what [`Steps`] keeps.
    type Memory = (Option<Vec<Way<2>>>, Option<Marks>);

    fn leave<R: Rules<2>, L: Link>(
        &self,
        search: &mut Search<2, R, L>,
        (shifted_ways, tried): &mut Self::Memory,
        batch: &[(Node, L)],
    ) {
        let frame = search.frame;
        let shift = |&way: &Way<2>| Way {
            stride: frame.way_by(self.0.shifted_move(way.offset), 0).stride,
            ..way
        };
        let shifted_ways =
            shifted_ways.get_or_insert_with(|| frame.ways.iter().map(shift).collect());
        // Each chunk is sorted into the nodes on lines that are not shifted, and those that are.
        let mut lines = [[Default::default(); 64]; 2];
        for chunk in batch.chunks(64) {
            let mut counts = [0; 2];
            for &item in chunk {
                let kind = usize::from(self.0.is_shifted(search.at(item.0).cell));
                lines[kind][counts[kind]] = item;
                counts[kind] += 1;
            }
            search.offer_steps(&frame.ways, moved, tried, &lines[0][..counts[0]]);
            let end_of = |cell, offset| moved(cell, self.0.shifted_move(offset));
            search.offer_steps(shifted_ways, end_of, tried, &lines[1][..counts[1]]);
        }
    }
}

/// A frame whose border is a cell thicker than the moves, which a shift may lengthen.
fn frame_for_shifts(open: &Grid<2>, moves: &[[isize; 2]]) -> Arc<Frame<2>> {
    let longer = moves.iter().map(|offset| offset.map(|by| by.saturating_abs().saturating_add(1)));
    let mut frame = Frame::new(open, &moves.iter().copied().chain(longer).collect::<Vec<_>>());
    frame.ways.truncate(moves.len());
    Arc::new(frame)
}

#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "`hexagons` does not mix with wrapping or slides, and comes before any jumps",
        label = "set it first, and list other moves with `add_jumps`"
    )
)]
pub trait OnlySteps {}

impl OnlySteps for Steps {}

impl<'a, M, A, C, S, T> Walk<'a, 2, RuleSet<M, A, C, S>, T> {
    /// The cells are hexagons, and the moves become the six of [`Shifted::moves`]. It panics if
    /// [`moves`](Self::moves) came before. Moves that are set after it take the place of the six, so
    /// to wait as well, give those six and [`WAIT`](crate::moves::WAIT). Every offset, in a step and
    /// in a route too, is read as from a line that is not shifted, so each stands for one direction.
    ///
    /// ```
    /// let comb = gridcore::Grid::full([3, 3]);
    /// let distances = comb.walk().hexagons(gridcore::Shifted::OddRows).distances([1, 1]);
    /// assert_eq!(distances.to_string(), "2 1 1\n1 0 1\n2 1 1\n");
    /// ```
    #[track_caller]
    pub fn hexagons(mut self, shifted: Shifted) -> Walk<'a, 2, RuleSet<Hexagons, A, C, S>, T>
    where
        M: OnlySteps,
    {
        self = self.moves(shifted.moves());
        // The solver may still set moves of its own, in place of these six.
        (self.0.framing, self.0.has_moves) = (frame_for_shifts, false);
        self.moving(|_| Hexagons(shifted))
    }
}
