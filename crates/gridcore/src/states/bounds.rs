//! States that can be counted through, given a bound on each of their numbers.

/// A state of a [`BoundedSearch`](crate::BoundedSearch): a `usize`, or an array or a tuple of such
/// states. Its bounds have the same shape, so those of a cell are the size of its grid.
#[cfg_attr(
    feature = "local",
    diagnostic::on_unimplemented(
        message = "`{Self}` is no state with bounds",
        label = "build it of `usize`, arrays and tuples, or use a `StateSearch`"
    )
)]
pub trait Bounded: Copy {
    /// The number of states within these bounds, or `usize::MAX` if that is less.
    #[doc(hidden)]
    fn count(self) -> usize;

    /// Appends its numbers to `rank`, as digits whose bases are the bounds, if they are below those.
    #[doc(hidden)]
    fn append(self, bounds: Self, rank: usize) -> Option<usize>;

    /// Takes them off again, given the bounds.
    #[doc(hidden)]
    fn take_off(self, rank: &mut usize) -> Self;
}

impl Bounded for usize {
    fn count(self) -> usize {
        self
    }

    #[inline]
    fn append(self, bound: usize, rank: usize) -> Option<usize> {
        (self < bound).then(|| rank * bound + self)
    }

    #[inline]
    fn take_off(self, rank: &mut usize) -> usize {
        std::mem::replace(rank, *rank / self) % self
    }
}

impl<S: Bounded, const K: usize> Bounded for [S; K] {
    fn count(self) -> usize {
        self.iter().fold(1, |count, part| count.saturating_mul(part.count()))
    }

    #[inline]
    fn append(self, bounds: Self, rank: usize) -> Option<usize> {
        (0..K).try_fold(rank, |rank, at| self[at].append(bounds[at], rank))
    }

    #[inline]
    fn take_off(mut self, rank: &mut usize) -> Self {
        self.iter_mut().rev().for_each(|part| *part = part.take_off(rank));
        self
    }
}

impl<A: Bounded, B: Bounded> Bounded for (A, B) {
    fn count(self) -> usize {
        self.0.count().saturating_mul(self.1.count())
    }

    #[inline]
    fn append(self, bounds: Self, rank: usize) -> Option<usize> {
        self.1.append(bounds.1, self.0.append(bounds.0, rank)?)
    }

    #[inline]
    fn take_off(self, rank: &mut usize) -> Self {
        let last = self.1.take_off(rank);
        (self.0.take_off(rank), last)
    }
}

impl<A: Bounded, B: Bounded, C: Bounded> Bounded for (A, B, C) {
    fn count(self) -> usize {
        ((self.0, self.1), self.2).count()
    }

    #[inline]
    fn append(self, bounds: Self, rank: usize) -> Option<usize> {
        self.2.append(bounds.2, (self.0, self.1).append((bounds.0, bounds.1), rank)?)
    }

    #[inline]
    fn take_off(self, rank: &mut usize) -> Self {
        let ((first, second), third) = ((self.0, self.1), self.2).take_off(rank);
        (first, second, third)
    }
}
