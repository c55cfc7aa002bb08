//! Large inputs for the examples. Each name starts with that of its example. The scale multiplies
//! the number of cases, or else the number of rows.

use itertools::Itertools;
use stresskit::{Cells, Dice, Workload};

pub const ALL: &[Workload] = &[
    ("rooms-rubble", |dice, n| sized(&rubble(dice, [3000 * n, 3000], 40))),
    ("rooms-open", |dice, n| sized(&rubble(dice, [3000 * n, 3000], 5))),
    ("islands", |dice, n| sized(&rubble(dice, [3000 * n, 3000], 60))),
    ("labyrinth-rubble", |dice, n| labyrinth(rubble(dice, [2000 * n, 2000], 30))),
    ("labyrinth-perfect", |dice, n| labyrinth(Cells::perfect_maze([2000 * n - 1, 1999], dice))),
    ("knight-300", |dice, n| knights(dice, 200 * n, 300)),
    ("knight-8", |dice, n| knights(dice, 100_000 * n, 8)),
    ("spread-few", |dice, n| spread(dice, [2000 * n, 2000], 10 * n)),
    ("spread-many", |dice, n| spread(dice, [2000 * n, 2000], 40_000 * n)),
    ("walls", |dice, n| walls(dice, [2000 * n, 2000])),
    ("climb", |dice, n| climb(dice, [1500 * n, 1500])),
    ("keys", |dice, n| keys(dice, [400 * n, 400])),
    ("breaks", |dice, n| breaks(dice, [1000 * n, 1000])),
    ("risk", |dice, n| sized(&digits(dice, [2000 * n, 2000]))),
    ("runs", |dice, n| sized(&digits(dice, [1000 * n, 1000]))),
];

type Map = Cells<u8, 2>;

/// The side of the square that is cleared round each end of a search, so that neither is sealed.
const CLEARING: usize = 12;

fn sized(map: &Map) -> String {
    format!("{} {}\n{map}", map.size[0], map.size[1])
}

fn rubble(dice: &mut Dice, size: [usize; 2], percent: usize) -> Map {
    Cells::from_fn(size, |_| if dice.chance(percent) { b'#' } else { b'.' })
}

fn digits(dice: &mut Dice, size: [usize; 2]) -> Map {
    Cells::from_fn(size, |_| dice.pick(b"123456789"))
}

/// Rows of `0` for floor and `1` for wall.
fn binary(map: &Map) -> String {
    map.to_string().replace('.', "0").replace('#', "1")
}

/// Makes floor of the square whose top left corner is the cell `first`.
fn clear(map: &mut Map, first: usize, side: usize) {
    for row in 0..side {
        map.cells[first + row * map.size[1]..][..side].fill(b'.');
    }
}

/// Clears the first and the last corner, and puts `marks` on them.
fn with_ends(mut map: Map, marks: &[u8; 2]) -> Map {
    let (last, diagonal) = (map.cells.len() - 1, map.size[1] + 1);
    clear(&mut map, 0, CLEARING);
    clear(&mut map, last - (CLEARING - 1) * diagonal, CLEARING);
    [map.cells[0], map.cells[last]] = *marks;
    map
}

fn labyrinth(mut map: Map) -> String {
    map.cells.iter_mut().filter(|cell| **cell != b'#').for_each(|floor| *floor = b'.');
    sized(&with_ends(map, b"AB"))
}

fn knights(dice: &mut Dice, cases: usize, side: usize) -> String {
    let mut squares = || (0..4).map(|_| dice.range(1..=side)).join(" ");
    (0..cases).map(|_| format!("{side} {}", squares())).join("\n") + "\n"
}

fn spread(dice: &mut Dice, size: [usize; 2], sources: usize) -> String {
    let mut map = Cells::from_fn(size, |_| b'.');
    for _ in 0..sources {
        map.cells[dice.range(0..=size[0] * size[1] - 1)] = b'#';
    }
    map.to_string()
}

fn walls(dice: &mut Dice, [height, width]: [usize; 2]) -> String {
    format!("{width} {height}\n{}", binary(&rubble(dice, [height, width], 50)))
}

fn breaks(dice: &mut Dice, [rows, columns]: [usize; 2]) -> String {
    let map = with_ends(rubble(dice, [rows, columns], 30), b"..");
    format!("{rows} {columns} 10\n{}", binary(&map))
}

/// Four heights at random, between two rows that are easy going.
fn climb(dice: &mut Dice, [rows, columns]: [usize; 2]) -> String {
    let heights = Cells::from_fn([rows, columns], |[row, column]| {
        if row == 0 || row == rows - 1 {
            502 + 2 * column / columns
        } else {
            dice.range(500..=503)
        }
    });
    format!("{rows} {columns}\n{}\n", heights.rows().map(|row| row.iter().join(" ")).join("\n"))
}

/// Six keys anywhere, and the exit behind all six doors.
fn keys(dice: &mut Dice, [rows, columns]: [usize; 2]) -> String {
    const DOORS: &[u8] = b"ABCDEF";
    const KEY_SQUARE: usize = 3;
    let mut map = with_ends(rubble(dice, [rows, columns], 20), b"@>");
    // The doors lead up to the exit in the last row, under a wall that reaches over the exit.
    let first_door = map.cells.len() - 1 - DOORS.len();
    map.cells[first_door..][..DOORS.len()].copy_from_slice(DOORS);
    map.cells[first_door + 1 - columns..][..DOORS.len()].fill(b'#');
    // Each key has a band of rows to itself, and lies in the middle of a clear square.
    let band = (rows - 2 * CLEARING) / DOORS.len();
    for (number, key) in DOORS.iter().map(u8::to_ascii_lowercase).enumerate() {
        let row = CLEARING + number * band + dice.range(0..=band - KEY_SQUARE);
        let corner = row * columns + dice.range(0..=columns - KEY_SQUARE);
        clear(&mut map, corner, KEY_SQUARE);
        map.cells[corner + columns + 1] = key;
    }
    sized(&map)
}
