//! The plain searches, with face moves and no rules, 64 cells at a time.

mod corridor;
mod distance;
mod flood;

/// A word of the grid, and some of its cells.
#[derive(Clone, Copy, Default)]
struct Patch {
    at: usize,
    cells: u64,
}

/// The cells of `open` that `seeds`, which lie within it, reach by steps to higher bits.
///
/// Adding a seed to its run of ones carries through to the end of the run, and flips all of it.
#[inline(always)]
fn spread_right(seeds: u64, open: u64) -> u64 {
    (open.wrapping_add(seeds) ^ open) & open | seeds
}

/// The same towards lower bits. No carry runs that way, so this doubles its stride six times.
#[inline(always)]
fn spread_left(mut seeds: u64, mut open: u64) -> u64 {
    for stride in [1, 2, 4, 8, 16, 32] {
        seeds |= seeds >> stride & open;
        open &= open >> stride;
    }
    seeds
}
