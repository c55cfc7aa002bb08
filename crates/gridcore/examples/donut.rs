//! The fewest steps through a ring-shaped maze with portals (Advent of Code 2019, day 20).
//!
//! The input is a picture with floor `.`, and names of two capitals beside some cells. Two cells
//! with one name are a portal, and the way is from `AA` to `ZZ`. In the second answer, an inner
//! portal leads a level down and an outer one a level up, and both ends are on the top level.

use std::collections::HashMap;

use gridcore::{moves, Input, OrMinusOne, Output, Result, Until};

const LEVELS: usize = 200;
/// The names take this many cells round the maze.
const MARGIN: usize = 2;

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let picture = input.picture(Until::BlankLine)?.map(|picture| picture.to_table(' '));
    let map = picture.ok_or_else(|| input.error("expected a maze"))?;
    let floor = map.select(|cell| cell == '.');
    let mut named: HashMap<[char; 2], Vec<[usize; 2]>> = HashMap::new();
    for cell in &floor {
        for offset in moves::CLOCKWISE {
            let letter = |from| map.step(from, offset).filter(|&to| map[to].is_ascii_uppercase());
            if let Some((near, far)) = letter(cell).and_then(|near| Some((near, letter(near)?))) {
                named.entry([map[near.min(far)], map[near.max(far)]]).or_default().push(cell);
            }
        }
    }
    let (start, end) = (named[&['A', 'A']][0], named[&['Z', 'Z']][0]);
    let pairs = named.values().filter(|cells| cells.len() == 2).map(|cells| [cells[0], cells[1]]);
    let walk = floor.walk().portals(pairs);
    writeln!(out, "{}", walk.distance(start, end).or_minus_one())?;

    let [bottom, right] = map.size().map(|side| side - 1 - MARGIN);
    let is_outer = |[row, column]: [usize; 2]| {
        [MARGIN, bottom].contains(&row) || [MARGIN, right].contains(&column)
    };
    let walk = walk.states(LEVELS, |step| match step.way {
        0..=3 => Some(step.state),
        _ if is_outer(step.from) => step.state.checked_sub(1),
        _ => Some(step.state + 1).filter(|&level| level < LEVELS),
    });
    writeln!(out, "{}", walk.distance(start, (end, 0)).or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("donut", solve)
}

#[test]
fn answers() {
    let maze = "\
~~~A~B~Z~~~
~~~A~C~Z~~~
~~#.#.#.#~~
~~#.#...#~~
~~#.BC###~~
~~#######~~
~~~~~~~~~~~
~~~~~~~~~~~";
    assert_eq!(gridcore::answer(maze, solve).unwrap(), "7\n-1\n");
}
