//! The maps that the workloads are drawn on.

use std::collections::VecDeque;
use std::{iter, mem};

use stresskit::{Cells, Dice};

pub type Map = Cells<u8, 2>;

/// The side of the square that is cleared round each end of a search, so that neither is sealed.
pub const CLEARING: usize = 12;

pub fn rubble(dice: &mut Dice, size: [usize; 2], percent: usize) -> Map {
    Cells::from_fn(size, |_| if dice.chance(percent) { b'#' } else { b'.' })
}

/// Each cell is any of `symbols`.
pub fn mixed(dice: &mut Dice, size: [usize; 2], symbols: &[u8]) -> Map {
    Cells::from_fn(size, |_| dice.pick(symbols))
}

/// A perfect maze with no marks. Its sides should be odd.
pub fn maze(dice: &mut Dice, size: [usize; 2]) -> Map {
    let mut map = Cells::perfect_maze(size, dice);
    map.cells.iter_mut().filter(|cell| **cell != b'#').for_each(|floor| *floor = b'.');
    map
}

/// Puts one of `symbols` on a random cell, `count` times.
pub fn scatter(dice: &mut Dice, mut map: Map, count: usize, symbols: &[u8]) -> Map {
    for _ in 0..count {
        let cell = dice.range(0..=map.cells.len() - 1);
        map.cells[cell] = dice.pick(symbols);
    }
    map
}

/// Makes floor of the rectangle whose top left corner is the cell `first`.
pub fn clear(map: &mut Map, first: usize, [rows, columns]: [usize; 2]) {
    for row in 0..rows {
        map.cells[first + row * map.size[1]..][..columns].fill(b'.');
    }
}

/// Clears the first and the last corner, and puts `marks` on them. Walls would cut a narrow map,
/// so its middle lane is cleared too.
pub fn with_ends(mut map: Map, marks: &[u8; 2]) -> Map {
    let [rows, columns] = map.size;
    let (last, side) = (map.cells.len() - 1, CLEARING.min(rows).min(columns));
    clear(&mut map, 0, [side; 2]);
    clear(&mut map, last - (side - 1) * (columns + 1), [side; 2]);
    if rows < CLEARING {
        clear(&mut map, rows / 2 * columns, [1, columns]);
    } else if columns < CLEARING {
        clear(&mut map, columns / 2, [rows, 1]);
    }
    [map.cells[0], map.cells[last]] = *marks;
    map
}

/// The cells that `start` leads to, each with its distance, the nearest first.
pub fn distances(map: &Map, start: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
    let mut is_closed: Vec<_> = map.cells.iter().map(|&cell| cell == b'#').collect();
    is_closed[start] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    iter::from_fn(move || {
        let (cell, far) = queue.pop_front()?;
        for next in map.neighbours(cell) {
            if !mem::replace(&mut is_closed[next], true) {
                queue.push_back((next, far + 1));
            }
        }
        Some((cell, far))
    })
}
