//! The shortest way out of a maze with keys and doors.
//!
//! The input is the number of rows and columns, then rows with walls `#`, a start `@` and exits
//! `>`. The keys `a` to `z` open the doors `A` to `Z`. The state has a bit for each key held,
//! so each kind of key doubles the states. For very many kinds, use a `StateSearch`.

use std::collections::BTreeSet;

use gridcore::{Input, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size = input.read()?;
    let maze: Table<char, 2> = input.table(size)?;
    let floor = maze.select(|symbol| symbol != '#');
    let keys = BTreeSet::from_iter(maze.values().filter(|symbol| symbol.is_ascii_lowercase()));
    let bit = |key: char| keys.iter().position(|&&it| it == key).map_or(0, |place| 1 << place);

    let walk = floor.walk().states_by_cell(1 << keys.len(), |cell, held| match maze[cell] {
        key @ 'a'..='z' => Some(held | bit(key)),
        door @ 'A'..='Z' if held & bit(door.to_ascii_lowercase()) == 0 => None,
        _ => Some(held),
    });
    match walk.distance(maze.find('@'), maze.find('>')) {
        Some(steps) => writeln!(out, "{steps}"),
        None => writeln!(out, "no way out"),
    }
}

fn main() -> std::process::ExitCode {
    gridcore::run("keys", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("1 6\nz.@.Z>", solve).unwrap(), "7\n");
    assert_eq!(gridcore::answer("1 5\nb@Aa>", solve).unwrap(), "no way out\n");
    assert_eq!(gridcore::answer("1 3\n@A>", solve).unwrap(), "no way out\n");
}
