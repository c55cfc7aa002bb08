//! Random dungeons and a naive answer to them, for `cargo xtask stress`.

mod workloads;

use std::collections::VecDeque;

use itertools::{iproduct, Itertools};
use stresskit::{Cells, Dice};

fn main() {
    stresskit::main(generate, oracle, workloads::ALL);
}

/// The most cells of a dungeon in the contest.
const VOLUME: usize = 30 * 30 * 30;

fn generate(dice: &mut Dice) -> String {
    dice.list(1..=3, dungeon).concat() + "0 0 0\n"
}

fn dungeon(dice: &mut Dice) -> String {
    // Any one side may be long, while the volume stays within the contest's.
    let longest = if dice.within_statement() { 30 } else { 260 };
    let cols = dice.side(1..=longest);
    let rows = dice.side(1..=longest.min(VOLUME / cols));
    let fewest = if rows * cols == 1 { 2 } else { 1 };
    let levels = dice.side(fewest..=longest.min(VOLUME / (rows * cols)));

    let mut dungeon;
    if dice.chance(20) {
        dungeon = dice.maze([levels, rows, cols], b"");
        let mut corners = [0, dungeon.cells.len() - 1];
        corners.rotate_left(dice.range(0..=1));
        (dungeon.cells[corners[0]], dungeon.cells[corners[1]]) = (b'S', b'E');
    } else {
        dungeon = dice.maze([levels, rows, cols], b"SE");
    }
    if dice.chance(15) {
        seal(&mut dungeon, dice.pick(b"ES"));
    }
    text(&dungeon)
}

/// Turns the empty cells around the mark into rock.
fn seal(dungeon: &mut Cells<u8, 3>, mark: u8) {
    let at = dungeon.cells.iter().position(|&cell| cell == mark).unwrap();
    for next in dungeon.neighbours(at) {
        if dungeon.cells[next] == b'.' {
            dungeon.cells[next] = b'#';
        }
    }
}

fn text(dungeon: &Cells<u8, 3>) -> String {
    format!("{}\n{dungeon}", dungeon.size.iter().join(" "))
}

/// The cells of a level, by row and column.
type Level = Vec<Vec<u8>>;

fn oracle(input: &str) -> String {
    let mut words = input.split_whitespace();
    let mut output = String::new();
    loop {
        let [levels, rows, _] = [(); 3].map(|()| words.next().unwrap().parse().unwrap());
        if levels == 0 {
            return output;
        }
        let mut level = || words.by_ref().take(rows).map(|row| row.bytes().collect()).collect();
        output += &match escape((0..levels).map(|_| level()).collect()) {
            Some(minutes) => format!("Escaped in {minutes} minute(s).\n"),
            None => "Trapped!\n".to_owned(),
        };
    }
}

/// A breadth-first search that turns each cell to rock as it gets there.
fn escape(mut cells: Vec<Level>) -> Option<u32> {
    let mut all = iproduct!(0..cells.len(), 0..cells[0].len(), 0..cells[0][0].len());
    let start: [usize; 3] = all.find(|&(l, r, c)| cells[l][r][c] == b'S').unwrap().into();
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((at, minutes)) = queue.pop_front() {
        let cell = cells.get_mut(at[0]).and_then(|level| level.get_mut(at[1])?.get_mut(at[2]));
        match cell {
            Some(b'E') => return Some(minutes),
            Some(b'#') | None => continue,
            Some(cell) => *cell = b'#',
        }
        for (axis, step) in iproduct!(0..3, [-1, 1]) {
            let mut next = at;
            next[axis] = at[axis].wrapping_add_signed(step);
            queue.push_back((next, minutes + 1));
        }
    }
    None
}
