//! Buffers as large as a grid.

/// The most items in a buffer that counts as short.
const SHORT: usize = 1 << 10;

/// `vec![item; len]`. The pages of a large one, if all zero, cost nothing until they are touched.
pub fn filled<T: Clone>(item: T, len: usize) -> Vec<T> {
    // For a short one, `malloc` and a fill are several times as fast as `calloc`.
    if len <= SHORT {
        return std::iter::repeat(item).take(len).collect();
    }
    vec![item; len]
}
