//! The types in which a solver gives a cost, and gets a total.
//!
//! Searches order totals by a key: a `u64` that grows with the total.

use std::convert::TryFrom;

/// What a panic says of a bad cost.
pub const BAD_COST: &str = "a cost is negative, NaN or too large";

/// A whole number of any type, or a `bool` for 0 or 1. A `char` is none, since `'7'` would cost 55.
/// For a real number, there is [`real_cost`](crate::Walk::real_cost).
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
            #[inline]
            fn to_usize(self) -> Option<usize> {
                usize::try_from(self).ok()
            }
        }
    )*};
}

costs!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// The type of a walk's distances: `usize`, or `f64` after [`real_cost`](crate::Walk::real_cost).
pub trait Total: Copy {
    #[doc(hidden)]
    fn from_key(key: u64) -> Self;
}

impl Total for usize {
    #[inline]
    fn from_key(key: u64) -> Self {
        key as usize
    }
}

/// The bits of numbers that are not negative are in the same order as the numbers.
impl Total for f64 {
    #[inline]
    fn from_key(key: u64) -> Self {
        f64::from_bits(key)
    }
}
