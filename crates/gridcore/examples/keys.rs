//! The shortest way out of a maze with keys and doors.
//!
//! The input is the number of rows and columns, then rows with walls `#`, a start `@` and exits
//! `>`. The keys `a` to `z` open the doors `A` to `Z`. A state is a cell and the keys held.

use gridcore::{Input, Output, Result, StateSearch, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size = input.read()?;
    let maze: Table<char, 2> = input.table(size)?;
    let floor = maze.select(|symbol| symbol != '#');
    let bit = |letter: char| 1_u32 << (letter.to_ascii_lowercase() as u8 - b'a');

    let mut search = StateSearch::new(|(cell, keys), next| {
        for to in floor.neighbours(cell) {
            match maze[to] {
                key @ 'a'..='z' => next.step((to, keys | bit(key))),
                door @ 'A'..='Z' if keys & bit(door) == 0 => {}
                _ => next.step((to, keys)),
            }
        }
    });
    let starts = maze.find('@').map(|cell| (cell, 0));
    match search.distance(starts, |(cell, _)| maze[cell] == '>') {
        Some(steps) => writeln!(out, "{steps}")?,
        None => writeln!(out, "no way out")?,
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridcore::run("keys", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("1 6\na.@.A>", solve).unwrap(), "7\n");
    assert_eq!(gridcore::answer("1 5\nb@Aa>", solve).unwrap(), "no way out\n");
}
