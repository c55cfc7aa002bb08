//! The answer that most statements want where there is no way.

use std::convert::TryFrom;

/// Makes a missing distance -1, for printing.
///
/// ```
/// use gridcore::OrMinusOne;
///
/// let open = gridcore::Grid::from_fn([1, 4], |cell| cell != [0, 2]);
/// assert_eq!(open.distance([0, 0], [0, 1]).or_minus_one(), 1);
/// assert_eq!(open.distance([0, 0], [0, 3]).or_minus_one(), -1);
/// ```
pub trait OrMinusOne {
    /// The distance, or -1 if there is none.
    ///
    /// # Panics
    ///
    /// If the distance does not fit in an `i64`.
    #[must_use]
    fn or_minus_one(self) -> i64;
}

impl OrMinusOne for Option<usize> {
    #[inline]
    #[track_caller]
    fn or_minus_one(self) -> i64 {
        match self {
            Some(distance) => i64::try_from(distance).expect("the distance does not fit in an i64"),
            None => -1,
        }
    }
}
