//! Large inputs for `cargo xtask bench`. The scale multiplies the number of mazes, or the height
//! where there is only one.

use stresskit::{Cells, Workload};

use crate::rooms;

pub const ALL: &[Workload] = &[
    ("doors50", |dice, n| file(10_000 * n, || rooms(dice, [7, 19], 50))),
    ("doors90", |dice, n| file(10_000 * n, || rooms(dice, [7, 19], 90))),
    ("4001x8001", |dice, n| file(1, || rooms(dice, [1000 * n, 2000], 80))),
    ("tiny", |dice, n| file(200_000 * n, || rooms(dice, [1, 2], 50))),
    ("narrow", |dice, n| file(1, || rooms(dice, [300_000 * n, 1], 100))),
    ("perfect-maze", |dice, n| file(10 * n, || redraw(&Cells::perfect_maze([999, 999], dice)))),
    ("vertical-corridor", |_, n| file(10 * n, || redraw(&Cells::corridor([999, 999], [0, 1])))),
];

fn file(count: usize, mut maze: impl FnMut() -> String) -> String {
    format!("{count}\n") + &(0..count).map(|_| maze() + "_____\n").collect::<String>()
}

/// The carved maze in this problem's characters.
fn redraw(maze: &Cells<u8, 2>) -> String {
    maze.to_string().replace('#', "X").replace('S', "*").replace(['.', 'E'], " ")
}
