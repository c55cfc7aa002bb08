//! A grid that fits in one 128-bit number. There a few shifts take every cell a step at once.

use super::*;

/// The distance between `ends`, where the rows and a wall after each take under 128 bits in all.
pub fn distance<const N: usize>(
    open: &[u64],
    layout: &Layout<N>,
    ends: [isize; 2],
) -> Option<usize> {
    let width = layout.size[N - 1] as isize + 1;
    let floor = open.iter().rev().fold(0, |rows, &row| rows << width | u128::from(row));
    let [mut reached, goal] = ends.map(|bit| 1 << (bit / 64 * width + bit % 64));
    let [level, row] = layout.strides().map(|words| words * width);
    let (mut steps, mut before) = (0, 0_u128);
    while reached & goal == 0 {
        if reached == before {
            return None;
        }
        let along = |by: isize| reached << by | reached >> by;
        (before, reached) = (reached, (reached | along(1) | along(row) | along(level)) & floor);
        steps += 1;
    }
    Some(steps)
}
