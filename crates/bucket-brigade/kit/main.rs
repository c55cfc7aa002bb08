//! Random farms and two answers to them that share nothing with the solver's search, for
//! `cargo xtask stress` and `cargo xtask bench`.

#[path = "../src/tests/closed_form.rs"]
mod closed_form;

use std::collections::HashSet;

use itertools::Itertools;
use stresskit::{Cells, Dice};

use closed_form::{closed_form, distance, Cell};

fn main() {
    // A farm has one size, so its time is nearly all that of starting a process.
    stresskit::main(generate, oracle, &[("farm", |dice, _| one_rock(dice))]);
}

fn generate(dice: &mut Dice) -> String {
    if dice.within_statement() || !dice.chance(50) {
        return one_rock(dice);
    }
    let mut farm = dice.maze([10, 10], b"BL").to_string().replace('#', "R");
    // A lake that is cut off makes the input invalid, so clear rocks until it is not.
    while search(&farm).is_none() {
        farm = farm.replacen('R', ".", 1);
    }
    farm
}

/// The contest's own kind of farm. Often all three share a line, where alone the rock can matter.
fn one_rock(dice: &mut Dice) -> String {
    let line = dice.chance(40).then(|| (dice.range(0..=1), dice.range(0..=9)));
    let mut free = (0..10).cartesian_product(0..10).map(<[usize; 2]>::from).collect_vec();
    free.retain(|cell| line.map_or(true, |(axis, at)| cell[axis] == at));
    let barn = free.remove(dice.range(0..=free.len() - 1));
    let rock = free.remove(dice.range(0..=free.len() - 1));
    // The statement keeps the barn and the lake apart.
    free.retain(|cell| cell[0].abs_diff(barn[0]) + cell[1].abs_diff(barn[1]) > 1);
    let marks = [barn, rock, dice.pick(&free)];
    let mark = |at| marks.iter().position(|&mark| mark == at);
    Cells::from_fn([10, 10], |at| mark(at).map_or(b'.', |index| b"BRL"[index])).to_string()
}

fn oracle(farm: &str) -> String {
    let cows = match find(farm, 'R')[..] {
        [rock] => closed_form(find(farm, 'B')[0], find(farm, 'L')[0], rock),
        _ => search(farm).unwrap(),
    };
    format!("{cows}\n")
}

/// Grows the set of cells that water can reach, by one cow at a time.
fn search(farm: &str) -> Option<i32> {
    let barn = find(farm, 'B')[0];
    let mut free: HashSet<Cell> = find(farm, '.').into_iter().collect();
    let mut wet = find(farm, 'L');
    for cows in 0.. {
        if wet.iter().any(|&cell| distance(cell, barn) == 1) {
            return Some(cows);
        }
        let around = |&[r, c]: &Cell| [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]];
        wet = wet.iter().flat_map(around).filter(|cell| free.remove(cell)).collect();
        if wet.is_empty() {
            break;
        }
    }
    None
}

fn find(farm: &str, wanted: char) -> Vec<Cell> {
    let indices = farm.lines().flat_map(str::chars).positions(|cell| cell == wanted);
    indices.map(|index| [index as i32 / 10, index as i32 % 10]).collect()
}
