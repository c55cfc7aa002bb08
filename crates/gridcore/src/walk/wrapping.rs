//! What the edges of the grid do to a step, and single steps where they wrap.

use super::mixing::{NoJoin, NoSlide};
use super::search::{Link, Motion, Node, RuleSet, Rules, Search, Walker};
use super::steps::Steps;
use super::Walk;
use crate::grid::frame::Way;
use crate::grid::{size, Grid};

pub trait Edges {
    const WRAPS: bool;

    /// The cell that a step by `offset` enters, if it is open.
    fn after<const N: usize>(
        open: &Grid<N>,
        cell: [usize; N],
        offset: [isize; N],
    ) -> Option<[usize; N]>;

    /// Takes one step, unless a wall, an edge or the settings forbid it.
    fn step<const N: usize>(
        search: &mut Search<N, impl Rules<N>, impl Link>,
        at: Walker<N>,
        way: Way<N>,
    ) -> Option<Walker<N>>;
}

impl Edges for Steps {
    const WRAPS: bool = false;

    fn after<const N: usize>(
        open: &Grid<N>,
        cell: [usize; N],
        offset: [isize; N],
    ) -> Option<[usize; N]> {
        open.step(cell, offset)
    }

    #[inline(always)]
    fn step<const N: usize>(
        search: &mut Search<N, impl Rules<N>, impl Link>,
        at: Walker<N>,
        way: Way<N>,
    ) -> Option<Walker<N>> {
        if !search.frame.is_open(at.spot.wrapping_add_signed(way.stride)) {
            return None;
        }
        search.step(at, size::moved(at.cell, way.offset), way)
    }
}

#[derive(Clone)]
pub struct Wrapping;

impl NoJoin for Wrapping {}
impl NoSlide for Wrapping {}

impl Edges for Wrapping {
    const WRAPS: bool = true;

    #[inline]
    fn after<const N: usize>(
        open: &Grid<N>,
        cell: [usize; N],
        offset: [isize; N],
    ) -> Option<[usize; N]> {
        let (size, mut to) = (open.size(), size::moved(cell, offset));
        for axis in 0..N {
            if to[axis] >= size[axis] {
                to[axis] = (cell[axis] + offset[axis].rem_euclid(size[axis] as isize) as usize)
                    % size[axis];
            }
        }
        open.holds(to).then_some(to)
    }

    #[inline(always)]
    fn step<const N: usize>(
        search: &mut Search<N, impl Rules<N>, impl Link>,
        at: Walker<N>,
        way: Way<N>,
    ) -> Option<Walker<N>> {
        let to = Self::after(search.open, at.cell, way.offset)?;
        search.step(at, to, search.frame.way_to(at.spot, to, way.offset, way.number))
    }
}

impl<const N: usize> Motion<N> for Wrapping {
    const IS_DIRECT: bool = false;
    type Memory = ();

    fn leave<R: Rules<N>, L: Link>(
        &self,
        search: &mut Search<N, R, L>,
        _: &mut (),
        batch: &[(Node, L)],
    ) {
        for &(from, _) in batch {
            let at = search.at(from);
            for &way in &search.frame.ways {
                if let Some(end) = Self::step(search, at, way) {
                    search.offer(from, end, way.number);
                }
            }
        }
    }
}

/// A motion that can be made to wrap.
#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "a walk wraps once, before any jumps and not on hexagons",
        label = "wrap first, and list other moves with `add_jumps`"
    )
)]
pub trait Wraps {
    type Wrapped;

    fn wrapped(self) -> Self::Wrapped;
}

impl Wraps for Steps {
    type Wrapped = Wrapping;

    fn wrapped(self) -> Wrapping {
        Wrapping
    }
}

impl<'a, const N: usize, M, A, C, S, T> Walk<'a, N, RuleSet<M, A, C, S>, T> {
    /// A step off any edge comes in at the opposite one.
    ///
    /// ```
    /// let torus = gridcore::Grid::full([9, 9]);
    /// assert_eq!(torus.walk().wrap_around().distance([0, 0], [8, 7]), Some(3));
    /// ```
    pub fn wrap_around<W>(self) -> Walk<'a, N, RuleSet<W, A, C, S>, T>
    where
        M: Wraps<Wrapped = W>,
    {
        self.moving(M::wrapped)
    }
}
