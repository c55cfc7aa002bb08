//! Buffers as large as a grid.
//!
//! A plain `Vec` aborts the process when memory runs out, which is all that a judge needs. At the
//! desk these unwind instead, so that [`run`](crate::run) prints the earlier answers and a message.

/// The payload that unwinds when an allocation fails.
#[cfg(feature = "local")]
pub struct OutOfMemory;

/// Makes room for `len` items in all.
#[cfg(feature = "local")]
pub fn reserve<T>(items: &mut Vec<T>, len: usize) {
    let extra = len.saturating_sub(items.len());
    // Near the limit, an eighth more may still fit where twice as much does not.
    if items.try_reserve(extra).is_err() && items.try_reserve_exact(extra + len / 8).is_err() {
        std::panic::resume_unwind(Box::new(OutOfMemory));
    }
}

/// `vec![item; len]`. The pages of a large one, if all zero, cost nothing until they are touched.
pub fn filled<T: Clone>(item: T, len: usize) -> Vec<T> {
    // For a short one, `malloc` and a fill are several times as fast as `calloc`.
    if len <= 1 << 10 {
        return std::iter::repeat(item).take(len).collect();
    }
    // `vec!` has no fallible form, so an allocation of the same size is tried first.
    #[cfg(feature = "local")]
    reserve::<T>(std::hint::black_box(&mut Vec::new()), len);
    vec![item; len]
}
