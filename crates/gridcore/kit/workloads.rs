//! Large inputs for the examples. Each name starts with that of its example. The scale multiplies
//! the number of cases, or else of cells.
//!
//! An example from a contest gets the largest size that its statement allows. Where that is over
//! in the time that a process takes to start, it also gets a `large` one.

use itertools::Itertools;
use stresskit::{Cells, Dice, Workload};

use crate::maps::{clear, distances, maze, mixed, rubble, scatter, with_ends, Map, CLEARING};

pub const ALL: &[Workload] = &[
    ("rooms-rubble", |dice, n| sized(&rubble(dice, [3000 * n, 3000], 40))),
    ("rooms-open", |dice, n| sized(&rubble(dice, [3000 * n, 3000], 5))),
    ("islands", |dice, n| sized(&rubble(dice, [3000 * n, 3000], 60))),
    ("islands-tall", |dice, n| sized(&rubble(dice, tall(n), 60))),
    ("islands-wide", |dice, n| sized(&rubble(dice, wide(n), 60))),
    ("labyrinth-rubble", |dice, n| labyrinth(rubble(dice, [2000 * n, 2000], 30))),
    ("labyrinth-perfect", |dice, n| labyrinth(maze(dice, [2000 * n - 1, 1999]))),
    ("labyrinth-tall", |dice, n| labyrinth(rubble(dice, tall(n), 30))),
    ("labyrinth-wide", |dice, n| labyrinth(rubble(dice, wide(n), 30))),
    ("knight-300", |dice, n| knights(dice, 200 * n, 300, 300)),
    ("knight-8", |dice, n| knights(dice, 100_000 * n, 8, 8)),
    ("knight-near", |dice, n| knights(dice, 20_000 * n, 300, NEAR)),
    ("spread-few", |dice, n| spread(dice, [2000 * n, 2000], 10 * n)),
    ("spread-many", |dice, n| spread(dice, [2000 * n, 2000], 40_000 * n)),
    ("walls", |dice, n| walls(dice, [2000 * n, 2000])),
    ("walls-tall", |dice, n| walls(dice, tall(n))),
    ("walls-wide", |dice, n| walls(dice, wide(n))),
    ("climb", |dice, n| climb(dice, [1500 * n, 1500])),
    ("keys", |dice, n| keys(dice, [400 * n, 400])),
    ("breaks", |dice, n| breaks(dice, [1000 * n, 1000])),
    ("risk", |dice, n| sized(&mixed(dice, [2000 * n, 2000], DIGITS))),
    ("risk-tall", |dice, n| sized(&mixed(dice, tall(n), DIGITS))),
    ("risk-wide", |dice, n| sized(&mixed(dice, wide(n), DIGITS))),
    ("runs", |dice, n| sized(&mixed(dice, [1000 * n, 1000], DIGITS))),
    ("jumps-long", |dice, n| sized(&mixed(dice, [500 * n, 500], DIGITS))),
    ("jumps-short", |dice, n| sized(&mixed(dice, [500 * n, 500], b"123"))),
    ("avenue-few", |dice, n| avenue(dice, [2000 * n, 2000], 50)),
    ("avenue-many", |dice, n| avenue(dice, [2000 * n, 2000], 1_000_000 * n)),
    ("avenue-tall", |dice, n| avenue(dice, tall(n), 50)),
    ("avenue-wide", |dice, n| avenue(dice, wide(n), 50)),
    ("reindeer", |dice, n| reindeer(dice, [140 * n + 1, 141])),
    ("reindeer-large", |dice, n| reindeer(dice, [1000 * n + 1, 1001])),
    ("routes-open", |dice, n| routes(dice, n, 2)),
    ("routes-rubble", |dice, n| routes(dice, n, 25)),
    ("effort", |dice, n| effort(dice, [100 * n, 100])),
    ("effort-large", |dice, n| effort(dice, [1000 * n, 1000])),
    ("effort-tall", |dice, n| effort(dice, tall(n))),
    ("effort-wide", |dice, n| effort(dice, wide(n))),
    ("octile-far", |dice, n| octile(dice, 100 * n, 512, 512)),
    ("octile-near", |dice, n| octile(dice, 20_000 * n, 1024, NEAR)),
    ("octile-small", |dice, n| octile(dice, 20_000 * n, 16, 16)),
    ("storm", |dice, n| storm(dice, [25, 120 * n])),
    ("storm-large", |dice, n| storm(dice, [100, 300 * n])),
    ("monsters-rubble", |dice, n| monsters(rubble(dice, [998 * n, 998], 25), dice)),
    ("monsters-maze", |dice, n| monsters(maze(dice, [998 * n - 1, 997]), dice)),
    ("monsters-tall", |dice, n| monsters(rubble(dice, tall(n), 25), dice)),
    ("monsters-wide", |dice, n| monsters(rubble(dice, wide(n), 25), dice)),
    ("perimeter-blobs", |dice, n| square(&rubble(dice, square_size(n), 50))),
    ("perimeter-solid", |dice, n| square(&rubble(dice, square_size(n), 95))),
    ("players", |dice, n| players(dice, n)),
    ("beam", |dice, n| beam(dice, n)),
    ("shark", |dice, n| shark(dice, square_size(n)[0] / 5)),
    ("donut", |dice, n| donut(dice, [124 * n + 1, 125])),
    ("bridge-few", |dice, n| bridge(dice, n, 1)),
    ("bridge-many", |dice, n| bridge(dice, n, 30)),
    ("hex", |dice, n| hex(dice, [1000 * n, 1000])),
    ("kinds", |dice, n| kinds(dice, [1000 * n, 1000])),
    ("cactus-square", |dice, n| cacti(dice, 1, [632 * n, 632])),
    ("cactus-small", |dice, n| cacti(dice, 1000 * n, [20, 20])),
    ("life", |dice, n| life(dice, [100, 100], 2000 * n)),
    ("life-large", |dice, n| life(dice, [1000 * n, 1000], 30)),
    ("life-tall", |dice, n| life(dice, tall(n), 10)),
    ("words", |dice, n| mixed(dice, [1500 * n, 1500], b"XMAS").to_string()),
    ("words-tall", |dice, n| mixed(dice, tall(n), b"XMAS").to_string()),
    ("lamp-open", |dice, n| sized(&rubble(dice, [2000 * n, 2000], 1))),
    ("lamp-rubble", |dice, n| sized(&rubble(dice, [2000 * n, 2000], 40))),
    ("lamp-tall", |dice, n| sized(&rubble(dice, tall(n), 20))),
    ("forest", |dice, n| forest(dice, square_size(n), 200_000 * n)),
    ("barn", |dice, n| format!("{} 2000\n{}", 100_000 * n, boxes(dice, 100_000 * n, 1000))),
    ("ski", |dice, n| ski(dice, [500 * n, 500])),
    ("component-large", |dice, n| components(dice, 1, [1000 * n, 1000])),
    ("component-small", |dice, n| components(dice, 10_000 * n, [10, 10])),
    ("dish", |dice, n| dish(dice, n)),
    ("arrows", |dice, n| arrows(dice, [1000 * n, 1000])),
    ("arrows-tall", |dice, n| arrows(dice, tall(n))),
];

const DIGITS: &[u8] = b"123456789";

/// The side of a square that holds both ends of a near question.
const NEAR: usize = 10;

fn tall(scale: usize) -> [usize; 2] {
    [400_000 * scale, 5]
}

fn wide(scale: usize) -> [usize; 2] {
    [5, 400_000 * scale]
}

/// A square of `scale` million cells.
fn square_size(scale: usize) -> [usize; 2] {
    [(1000.0 * (scale as f64).sqrt()) as usize; 2]
}

fn sized(map: &Map) -> String {
    format!("{} {}\n{map}", map.size[0], map.size[1])
}

fn square(map: &Map) -> String {
    format!("{}\n{map}", map.size[0])
}

fn spaced(heights: &Cells<usize, 2>) -> String {
    let rows = heights.rows().map(|row| row.iter().join(" ")).join("\n");
    format!("{} {}\n{rows}\n", heights.size[0], heights.size[1])
}

/// Rows of `0` for floor and `1` for wall.
fn binary(map: &Map) -> String {
    map.to_string().replace('.', "0").replace('#', "1")
}

/// Two cells of a board, which both lie in some square whose side is `within`.
fn trip(dice: &mut Dice, side: usize, within: usize) -> [[usize; 2]; 2] {
    let corner = [(); 2].map(|()| dice.range(0..=side - within));
    [(); 2].map(|()| corner.map(|first| first + dice.range(0..=within - 1)))
}

fn labyrinth(map: Map) -> String {
    sized(&with_ends(map, b"AB"))
}

fn knights(dice: &mut Dice, cases: usize, side: usize, within: usize) -> String {
    let mut squares = || trip(dice, side, within).concat().iter().map(|it| it + 1).join(" ");
    (0..cases).map(|_| format!("{side} {}", squares())).join("\n") + "\n"
}

fn spread(dice: &mut Dice, size: [usize; 2], sources: usize) -> String {
    scatter(dice, Cells::from_fn(size, |_| b'.'), sources, b"#").to_string()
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
    spaced(&heights)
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
        clear(&mut map, corner, [KEY_SQUARE; 2]);
        map.cells[corner + columns + 1] = key;
    }
    sized(&map)
}

fn avenue(dice: &mut Dice, size: [usize; 2], teleporters: usize) -> String {
    let (town, letters) = (rubble(dice, size, 20), (b'a'..=b'z').collect_vec());
    sized(&with_ends(scatter(dice, town, teleporters, &letters), b"SG"))
}

/// A maze with holes in its walls, so that it has loops and several best routes.
fn reindeer(dice: &mut Dice, size: [usize; 2]) -> String {
    let walls = maze(dice, size);
    with_ends(scatter(dice, walls, size[0] * size[1] / 20, b"."), b"SE").to_string()
}

fn routes(dice: &mut Dice, scale: usize, percent: usize) -> String {
    square(&with_ends(rubble(dice, square_size(scale), percent), b"..")).replace('#', "*")
}

fn effort(dice: &mut Dice, size: [usize; 2]) -> String {
    spaced(&Cells::from_fn(size, |_| dice.range(1..=1_000_000)))
}

/// As in the published scenarios, every trip has a way.
fn octile(dice: &mut Dice, trips: usize, side: usize, within: usize) -> String {
    let mut map = rubble(dice, [side, side], 20);
    clear(&mut map, 0, [1, side]);
    let mut is_joined = vec![false; map.cells.len()];
    distances(&map, 0).for_each(|(cell, _)| is_joined[cell] = true);
    let scenario = std::iter::repeat_with(|| trip(dice, side, within))
        .filter(|ends| ends.iter().all(|[x, y]| is_joined[y * side + x]))
        .take(trips)
        .map(|ends| format!("0 a.map {side} {side} {} 0", ends.concat().iter().join(" ")))
        .join("\n");
    let rows = map.to_string().replace('#', "@");
    format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}version 1\n{scenario}\n")
}

/// Blizzards on four cells in five. None ever crosses the start, so the walker can wait there.
fn storm(dice: &mut Dice, size: [usize; 2]) -> String {
    let valley = Cells::from_fn(size, |cell| match cell {
        [0, 0] => b'.',
        [0, _] => dice.pick(b".^^vv"),
        [_, 0] => dice.pick(b".<<>>"),
        _ => dice.pick(b".<>^v"),
    });
    valley.to_string()
}

/// Walls the map in, with one exit. The walker is farther from it than three cells in four, and
/// the monsters are farther still, so the chase goes all the way.
fn monsters(inside: Map, dice: &mut Dice) -> String {
    const MONSTERS: usize = 20;
    let inside = with_ends(inside, b"..");
    let [rows, columns] = inside.size;
    let mut map = Cells::from_fn([rows + 2, columns + 2], |[row, column]| {
        let is_inside = (1..=rows).contains(&row) && (1..=columns).contains(&column);
        if is_inside {
            inside.cells[(row - 1) * columns + column - 1]
        } else {
            b'#'
        }
    });
    let exit = map.cells.len() - 2;
    map.cells[exit] = b'.';
    let cells = distances(&map, exit).collect_vec();
    let (start, lead) = cells[cells.len() * 3 / 4];
    let behind = &cells[cells.partition_point(|&(_, far)| far <= lead)..];
    map.cells[start] = b'A';
    for _ in 0..MONSTERS {
        map.cells[dice.pick(behind).0] = b'M';
    }
    sized(&map)
}

/// The same with a space after each cell.
fn apart(rows: &str) -> String {
    rows.lines().map(|row| row.chars().join(" ") + "\n").collect()
}

/// The states go with the fourth power of the side.
fn players(dice: &mut Dice, scale: usize) -> String {
    let side = (60.0 * (scale as f64).powf(0.25)) as usize;
    square(&with_ends(rubble(dice, [side, side], 10), b"PP"))
}

/// There is a beam for each cell of the edge, so the work goes with the cube of the side.
fn beam(dice: &mut Dice, scale: usize) -> String {
    let side = (110.0 * (scale as f64).cbrt()) as usize;
    let floor = rubble(dice, [side, side], 0);
    scatter(dice, floor, side * side / 10, b"/\\|-").to_string()
}

fn shark(dice: &mut Dice, side: usize) -> String {
    let mut sea = mixed(dice, [side, side], b"00000000001112233456");
    sea.cells[side * side / 2..][..7].copy_from_slice(b"1119222");
    format!("{side}\n{}", apart(&sea.to_string()))
}

/// A maze with names above and below it. Those below lie a row short of the margin, and so count as
/// inner ones. No way leads to `ZZ`, so every level is searched.
fn donut(dice: &mut Dice, size @ [rows, columns]: [usize; 2]) -> String {
    let inside = maze(dice, size);
    let mut map = Cells::from_fn([rows + 5, columns + 4], |[row, column]| {
        let is_inside = (2..rows + 2).contains(&row) && (2..columns + 2).contains(&column);
        if is_inside {
            inside.cells[(row - 2) * columns + column - 2]
        } else {
            b' '
        }
    });
    let width = map.size[1];
    let mut name = |row: usize, column: usize, [first, second]: [u8; 2]| {
        [map.cells[row * width + column], map.cells[(row + 1) * width + column]] = [first, second];
    };
    name(0, 4, *b"AA");
    for (number, letter) in (b'B'..b'Z').enumerate() {
        name(0, 8 + 4 * number, [letter, b'Q']);
        name(rows + 2, 100 - 4 * number, [letter, b'Q']);
    }
    name(0, 120, *b"ZZ");
    for wall in [2 * width + 119, 2 * width + 121, 3 * width + 120] {
        map.cells[wall] = b'#';
    }
    // A blank line would end the picture a row sooner.
    map.cells[(rows + 4) * width] = b'~';
    map.to_string()
}

fn bridge(dice: &mut Dice, scale: usize, percent: usize) -> String {
    let land = rubble(dice, square_size(scale), percent);
    format!("{}\n{}", land.size[0], apart(&binary(&land)))
}

fn hex(dice: &mut Dice, size @ [height, width]: [usize; 2]) -> String {
    format!("{width} {height}\n{}", apart(&binary(&rubble(dice, size, 35))))
}

fn kinds(dice: &mut Dice, size @ [rows, columns]: [usize; 2]) -> String {
    let map = binary(&rubble(dice, size, 40));
    let mut pair =
        || [rows, columns, rows, columns].map(|side| dice.range(1..=side)).iter().join(" ");
    format!("{rows} {columns}\n{map}1000\n{}\n", (0..1000).map(|_| pair()).join("\n"))
}

/// The cacti stand on the black squares of a chessboard, so that no two share a side.
fn cacti(dice: &mut Dice, cases: usize, size: [usize; 2]) -> String {
    let mut has_cactus = |[row, column]: [usize; 2]| (row + column) % 2 == 0 && dice.chance(12);
    let mut field = || Cells::from_fn(size, |cell| if has_cactus(cell) { b'#' } else { b'.' });
    format!("{cases}\n{}", (0..cases).map(|_| sized(&field())).join(""))
}

fn life(dice: &mut Dice, size @ [rows, columns]: [usize; 2], rounds: usize) -> String {
    format!("{rows} {columns} {rounds}\n{}", rubble(dice, size, 50))
}

/// Lines of two opposite corners, the lesser first, with coordinates from 1 to `side`.
fn boxes(dice: &mut Dice, count: usize, side: usize) -> String {
    let mut line = || {
        let [a, b, c, d] = [(); 4].map(|()| dice.range(1..=side));
        format!("{} {} {} {}\n", a.min(c), b.min(d), a.max(c), b.max(d))
    };
    (0..count).map(|_| line()).collect()
}

fn forest(dice: &mut Dice, size @ [side, _]: [usize; 2], questions: usize) -> String {
    format!("{side} {questions}\n{}{}", mixed(dice, size, b".*"), boxes(dice, questions, side))
}

fn ski(dice: &mut Dice, [rows, columns]: [usize; 2]) -> String {
    let mut table = |most: usize| {
        (0..rows).map(|_| (0..columns).map(|_| dice.range(0..=most)).join(" ")).join("\n")
    };
    format!("{rows} {columns} {}\n{}\n{}\n", rows * columns / 3, table(1_000_000_000), table(1))
}

fn components(dice: &mut Dice, cases: usize, size: [usize; 2]) -> String {
    format!("{cases}\n{}", (0..cases).map(|_| sized(&rubble(dice, size, 50))).join(""))
}

/// Separate parts of a map can have cycles of different lengths, and the whole then has a huge one.
/// So a larger map is copies of one map, with a wall under each.
fn dish(dice: &mut Dice, scale: usize) -> String {
    let map = mixed(dice, [100, 100], b"........##OO");
    format!("{map}{}\n", "#".repeat(100)).repeat(scale)
}

fn arrows(dice: &mut Dice, size: [usize; 2]) -> String {
    let map = with_ends(rubble(dice, size, 20), b"EE");
    sized(&scatter(dice, map, 20, b"E"))
}
