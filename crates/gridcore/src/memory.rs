//! Allocations that grow with the input.
//!
//! A plain `Vec` aborts the process when memory runs out. These unwind instead, so that
//! [`run`](crate::run) can print the earlier answers and a message, and no search has to return a
//! `Result`.

/// The fewest items that a full vector grows by, so that a short one is not moved again and again.
const LEAST_GROWTH: usize = 16;
/// Up to this many items, `malloc` and a fill are several times faster than `calloc`.
const SMALL_VECTOR: usize = 4096;

/// The payload that unwinds when an allocation fails.
pub struct OutOfMemory;

/// Unwinds with [`OutOfMemory`], and prints nothing.
pub fn exhausted() -> ! {
    std::panic::resume_unwind(Box::new(OutOfMemory))
}

/// Makes room for `extra` more items.
#[cold]
pub fn reserve<T>(items: &mut Vec<T>, extra: usize) {
    // Near the limit, an eighth more may still fit where twice as much does not.
    if items.try_reserve(extra).is_err()
        && items.try_reserve_exact(extra + items.len() / 8).is_err()
    {
        exhausted();
    }
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        reserve(items, LEAST_GROWTH);
    }
    items.push(item);
}

/// Lengthens `items` to at least `len`.
#[inline]
pub fn grow<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) {
    if len > items.len() {
        reserve(items, len - items.len());
        items.resize(len, filler);
    }
}

/// `vec![item; len]`. The pages of a large one, if all zero, cost nothing until they are touched.
#[inline]
pub fn filled<T: Clone>(item: T, len: usize) -> Vec<T> {
    if len <= SMALL_VECTOR {
        return std::iter::repeat(item).take(len).collect();
    }
    // `vec!` has no fallible form, so try an allocation of the same size first.
    reserve::<T>(std::hint::black_box(&mut Vec::new()), len);
    vec![item; len]
}

/// The `len` items of an iterator.
pub fn collect<T>(len: usize, source: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::new();
    reserve(&mut items, len);
    items.extend(source);
    items
}
