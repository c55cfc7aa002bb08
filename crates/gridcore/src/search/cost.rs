//! The types in which a solver may give a cost.

use std::convert::TryFrom;

/// A whole number of any type, or a `bool` for 0 or 1. A `char` is none, since `'7'` would cost 55.
///
/// ```compile_fail
/// gridcore::Grid::full([1, 2]).walk().cost_by_cell(|_| '7');
/// ```
pub trait Cost: Copy {
    /// The cost, or `None` if it is negative or too large.
    fn to_usize(self) -> Option<usize>;
}

macro_rules! costs {
    ($($number:ty)*) => {$(
        impl Cost for $number {
            #[inline(always)]
            fn to_usize(self) -> Option<usize> {
                usize::try_from(self).ok()
            }
        }
    )*};
}

costs!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[inline(always)]
#[track_caller]
pub fn expect_whole(cost: Option<usize>) -> usize {
    cost.expect("a cost is negative, or does not fit in a usize")
}
