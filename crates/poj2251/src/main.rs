//! POJ 2251, Dungeon Master (also UVa 532, and `dungeon` on Kattis).
//!
//! A dungeon is a stack of levels of rock and empty cells. Each minute you may move to one of the
//! six cells that share a face with yours. How soon can you get from `S` to `E`, if at all?
//!
//! Every move costs the same, so a breadth-first search over the empty cells finds the answer.

use std::process::ExitCode;

use gridcore::{Colour, Drawing, Grid, Input, Legend, Output, Result};

const DUNGEON: Legend<2> = Legend { open: ".", wall: "#", marks: ["Ss", "Ee"] };

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    loop {
        let size: [usize; 3] = input.read()?;
        if size == [0, 0, 0] {
            return Ok(());
        }
        let (empty, [start, exit]) = input.grid(size, &DUNGEON)?;
        match empty.distance(start, exit) {
            Some(minutes) => writeln!(out, "Escaped in {minutes} minute(s).")?,
            None => writeln!(out, "Trapped!")?,
        }
        if out.showing() {
            out.draw(&drawing(&empty, start, exit))?;
            writeln!(out)?;
        }
        if !input.has_more()? {
            return Ok(());
        }
    }
}

/// The levels with a shortest route as `*`, or when trapped, with all that can be reached as `o`.
fn drawing(empty: &Grid<3>, start: [usize; 3], exit: [usize; 3]) -> Drawing<3> {
    let levels = Drawing::new(empty, '.', '#');
    let marked = match empty.route(start, exit) {
        Some(route) => levels.mark(route.path, '*', Colour::Yellow),
        None => levels.mark(empty.flood([start]).iter(), 'o', Colour::Blue),
    };
    marked.mark([start], 'S', Colour::Green).mark([exit], 'E', Colour::Red)
}

fn main() -> ExitCode {
    gridcore::run("poj2251", solve)
}
