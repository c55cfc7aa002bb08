//! Random mazes and a naive painter, for `cargo xtask stress`.

mod workloads;

use itertools::Itertools;
use stresskit::{Cells, Dice};

fn main() {
    stresskit::main(generate, oracle, workloads::ALL);
}

fn generate(dice: &mut Dice) -> String {
    let mazes = dice.list(1..=4, |dice| {
        let maze = if dice.within_statement() { contest_maze(dice) } else { any_maze(dice) };
        maze + &"_".repeat(dice.pick(&[5, 1, 20, 80])) + "\n"
    });
    format!("{}\n{}", mazes.len(), mazes.concat())
}

fn contest_maze(dice: &mut Dice) -> String {
    let size = [dice.side(1..=7), dice.side(1..=19)];
    let doors = dice.range(20..=90);
    rooms(dice, size, doors)
}

/// It may be empty, ragged or open to the outside, and have any number of stars.
fn any_maze(dice: &mut Dice) -> String {
    let wall = dice.pick(&["X", "#", "7", "|", "é", "█"]);
    let space = if dice.chance(5) { "\u{a0}" } else { " " };
    let stars = dice.pick(&[1, 1, 1, 0, 2, 5]);
    let cuts = dice.pick(&[0, 0, 1, 4, 40]);
    let size = [dice.side(0..=70), dice.side(1..=260)];

    // A line is cut short at a `$`.
    let mut marks = [vec![b'*'; stars], vec![b'$'; cuts]].concat();
    marks.truncate(size[0] * size[1]);
    let maze = dice.maze(size, &marks).to_string().replace('#', wall).replace('.', space);
    maze.lines().flat_map(|line| [line.split('$').next().unwrap(), "\n"]).collect()
}

/// Rooms of 3x3 as in the contest, with a door in `percent` of the inner walls, and one star.
fn rooms(dice: &mut Dice, size: [usize; 2], percent: usize) -> String {
    let star = size.map(|rooms| 4 * dice.range(0..=rooms - 1) + 2);
    let [bottom, right] = size.map(|rooms| 4 * rooms);
    let maze = Cells::from_fn([bottom + 1, right + 1], |[row, col]| match (row % 4, col % 4) {
        _ if [row, col] == star => b'*',
        (1.., 1..) => b' ',
        (0, 2) if 0 < row && row < bottom && dice.chance(percent) => b' ',
        (2, 0) if 0 < col && col < right && dice.chance(percent) => b' ',
        _ => b'X',
    });
    maze.to_string()
}

fn oracle(input: &str) -> String {
    let input = input.replace('\u{a0}', " ");
    let mut output = String::new();
    let mut maze = Vec::new();
    for line in input.lines().skip(1) {
        if line.starts_with('_') {
            paint(&mut maze);
            output.extend(maze.drain(..).flat_map(|row| row.into_iter().chain(['\n'])));
            output.extend([line, "\n"]);
        } else {
            maze.push(line.chars().collect());
        }
    }
    output
}

fn paint(maze: &mut [Vec<char>]) {
    let mut stack = Vec::new();
    for (row, line) in maze.iter().enumerate() {
        stack.extend(line.iter().positions(|&cell| cell == '*').map(|col| (row, col)));
    }
    while let Some((row, col)) = stack.pop() {
        if let Some(cell @ (' ' | '*')) = maze.get_mut(row).and_then(|line| line.get_mut(col)) {
            *cell = '#';
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            stack.extend([(up, col), (row + 1, col), (row, left), (row, col + 1)]);
        }
    }
}
