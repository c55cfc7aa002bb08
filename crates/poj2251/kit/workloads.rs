//! Large inputs for `cargo xtask bench`. The scale multiplies the number of dungeons, or the first
//! long side where there is only one.

use stresskit::{Cells, Dice, Workload};

use crate::{seal, text};
use Ends::{Corners, Random, Sealed};

pub const ALL: &[Workload] = &[
    ("open", |dice, n| file(1000 * n, || rubble(dice, [30; 3], 0, Corners))),
    ("rock30", |dice, n| file(1000 * n, || rubble(dice, [30; 3], 30, Random))),
    ("rock60", |dice, n| file(1000 * n, || rubble(dice, [30; 3], 60, Random))),
    ("sealed", |dice, n| file(1000 * n, || rubble(dice, [30; 3], 20, Sealed))),
    ("corridor", |dice, n| file(1000 * n, || Cells::corridor([29; 3], dice.pick(&AXIS_ORDERS)))),
    ("tiny", |dice, n| file(100_000 * n, || rubble(dice, [3, 4, 5], 30, Random))),
    ("two-cells", |dice, n| file(500_000 * n, || rubble(dice, [1, 1, 2], 0, Random))),
    ("cube-300", |dice, n| file(1, || rubble(dice, [300 * n, 300, 300], 30, Corners))),
    ("corridor-299", |_, n| file(1, || Cells::corridor([300 * n - 1, 299, 299], [1, 2, 0]))),
    ("flat", |dice, n| file(20 * n, || rubble(dice, [1, 1000, 1000], 30, Random))),
    ("narrow", |dice, n| file(50 * n, || rubble(dice, [300, 300, 2], 20, Random))),
    ("tall", |dice, n| file(20 * n, || rubble(dice, [20_000, 4, 4], 10, Corners))),
    // Open cells stop joining up in three dimensions at about 69% of rock.
    ("nearly-blocked", |dice, n| file(20 * n, || rubble(dice, [100; 3], 67, Random))),
    ("perfect-maze", |dice, n| file(10 * n, || Cells::perfect_maze([1, 999, 999], dice))),
    ("perfect-maze-3d", |dice, n| file(500 * n, || Cells::perfect_maze([29; 3], dice))),
];

const AXIS_ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

#[derive(PartialEq)]
enum Ends {
    Random,
    /// Opposite corners, with no rock next to them.
    Corners,
    /// As `Corners`, but the exit is walled in.
    Sealed,
}

fn file(count: usize, mut dungeon: impl FnMut() -> Cells<u8, 3>) -> String {
    (0..count).map(|_| text(&dungeon())).collect::<String>() + "0 0 0\n"
}

fn rubble(dice: &mut Dice, size: [usize; 3], percent: usize, ends: Ends) -> Cells<u8, 3> {
    let mut dungeon = Cells::from_fn(size, |_| b".#"[usize::from(dice.chance(percent))]);
    let last = dungeon.cells.len() - 1;
    let (mut start, mut exit) = (0, last);
    if ends == Random {
        start = dice.range(0..=last);
        exit = (start + dice.range(1..=last)) % (last + 1);
    } else {
        for next in [dungeon.neighbours(start), dungeon.neighbours(exit)].concat() {
            dungeon.cells[next] = b'.';
        }
    }
    (dungeon.cells[start], dungeon.cells[exit]) = (b'S', b'E');
    if ends == Sealed {
        seal(&mut dungeon, b'E');
    }
    dungeon
}
