//! Buffers as large as a grid.
//!
//! A plain `Vec` aborts the process when memory runs out, which is all that a judge needs. At the
//! desk these unwind instead, so that [`run`](crate::run) prints the earlier answers and a message.

/// The most items in a buffer that counts as short.
const SHORT: usize = 1 << 10;

/// The payload that unwinds when an allocation fails.
#[cfg(feature = "local")]
pub struct OutOfMemory;

/// Makes room for `extra` more items.
#[cfg(feature = "local")]
pub fn reserve<T>(items: &mut Vec<T>, extra: usize) {
    // Near the limit, an eighth more may still fit where twice as much does not.
    if items.try_reserve(extra).is_err()
        && items.try_reserve_exact(extra + items.len() / 8).is_err()
    {
        std::panic::resume_unwind(Box::new(OutOfMemory));
    }
}

/// Tries an allocation of `len` items, ahead of one that has no fallible form.
#[cfg(feature = "local")]
pub fn try_room<T>(len: usize) {
    if len > SHORT {
        reserve::<T>(std::hint::black_box(&mut Vec::new()), len);
    }
}

/// `vec![item; len]`. The pages of a large one, if all zero, cost nothing until they are touched.
pub fn filled<T: Clone>(item: T, len: usize) -> Vec<T> {
    // For a short one, `malloc` and a fill are several times as fast as `calloc`.
    if len <= SHORT {
        return std::iter::repeat(item).take(len).collect();
    }
    #[cfg(feature = "local")]
    try_room::<T>(len);
    vec![item; len]
}
