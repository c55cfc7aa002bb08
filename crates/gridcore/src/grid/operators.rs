//! The operators `&`, `|`, `^` and `!` on grids.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Grid;

macro_rules! operator {
    ($binary:ident $combine:ident, $assign:ident $update:ident) => {
        impl<const N: usize, G: Borrow<Grid<N>>> $assign<G> for Grid<N> {
            #[track_caller]
            fn $update(&mut self, other: G) {
                let other: &Grid<N> = other.borrow();
                assert_eq!(self.size(), other.size(), "the grids differ in size");
                for (ours, theirs) in self.words_mut().iter_mut().zip(other.words()) {
                    ours.$update(theirs);
                }
            }
        }

        impl<const N: usize, G: Borrow<Grid<N>>> $binary<G> for Grid<N> {
            type Output = Grid<N>;

            #[track_caller]
            fn $combine(mut self, other: G) -> Grid<N> {
                self.$update(other);
                self
            }
        }

        impl<const N: usize, G: Borrow<Grid<N>>> $binary<G> for &Grid<N> {
            type Output = Grid<N>;

            #[track_caller]
            fn $combine(self, other: G) -> Grid<N> {
                self.clone().$combine(other)
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl<const N: usize> Not for Grid<N> {
    type Output = Grid<N>;

    fn not(self) -> Grid<N> {
        self.complement()
    }
}

impl<const N: usize> Not for &Grid<N> {
    type Output = Grid<N>;

    fn not(self) -> Grid<N> {
        self.complement()
    }
}
