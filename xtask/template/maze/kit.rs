//! Random inputs and a naive answer to them, for `cargo xtask stress`. None of this is bundled.

use std::collections::{HashMap, VecDeque};

use stresskit::{Dice, Kit};

fn main() {
    // Where several answers are right, add `.checker(check)`: see gridcore's docs/kits.md.
    Kit::new(generate).oracle(oracle).run();
}

/// One valid input. Take every choice from the dice, and a failing input shrinks by itself.
fn generate(dice: &mut Dice) -> String {
    let [rows, columns] = [dice.side(1..=30), dice.side(2..=70)];
    let maze = dice.maze([rows, columns], b"SE");
    format!("{rows} {columns}\n{maze}")
}

/// A right output, found in the plainest way. Leave gridcore out, so that no bug is shared.
fn oracle(input: &str) -> String {
    let mut cells = HashMap::new();
    for (row, line) in (0..).zip(input.lines().skip(1)) {
        cells.extend((0..).map(|column| (row, column)).zip(line.chars()));
    }
    let (&start, _) = cells.iter().find(|(_, &cell)| cell == 'S').unwrap();

    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((row, column), steps)) = queue.pop_front() {
        match cells.remove(&(row, column)) {
            Some('E') => return format!("{steps}\n"),
            Some('#') | None => continue,
            Some(_) => {}
        }
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            queue.push_back(((row + down, column + right), steps + 1));
        }
    }
    "-1\n".to_owned()
}
