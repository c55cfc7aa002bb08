//! The types in which a solver gives a cost, and gets a total.
//!
//! Searches order totals by a key: a `u64` that grows with the total.

use std::convert::TryFrom;

/// What a panic says of a bad cost.
pub const BAD_COST: &str = "a cost is negative, NaN or too large";

/// Sums of costs saturate, so the greatest key stands for any that overflowed.
#[inline]
#[track_caller]
pub fn assert_fits(key: u64) {
    assert!(key < u64::MAX, "a distance does not fit in a usize");
}

/// A whole number of any type, or a `bool` for 0 or 1. A `char` is none, since `'7'` would cost 55.
/// For a real number, there is [`real_cost`](crate::Walk::real_cost).
///
/// ```compile_fail
/// gridcore::Grid::full([1, 2]).walk().cost_by_cell(|_| '7');
/// ```
#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "a cost is a whole number or a `bool`, and this is `{Self}`",
        label = "for a real number write `real_cost`; to read digits as numbers, `input.digits`"
    )
)]
pub trait Cost: Copy {
    /// The type itself. Where there is none, a slip causes no second error further on.
    #[doc(hidden)]
    type Checked: Cost + From<Self>;

    /// Whether it may be negative.
    const IS_SIGNED: bool;

    /// The cost, or `None` if it is negative or too large.
    fn to_usize(self) -> Option<usize>;
}

macro_rules! costs {
    ($is_signed:literal: $($number:ty)*) => {$(
        impl Cost for $number {
            type Checked = Self;
            const IS_SIGNED: bool = $is_signed;

            #[inline]
            fn to_usize(self) -> Option<usize> {
                usize::try_from(self).ok()
            }
        }
    )*};
}

costs!(false: bool u8 u16 u32 u64 u128 usize);
costs!(true: i8 i16 i32 i64 i128 isize);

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
