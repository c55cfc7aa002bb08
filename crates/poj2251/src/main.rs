//! POJ 2251, Dungeon Master (also UVa 532, and `dungeon` on Kattis).
//!
//! A dungeon is a stack of levels of rock and empty cells. Each minute you may move to one of the
//! six cells that share a face with yours. How soon can you get from `S` to `E`, if at all?
//!
//! Every move costs the same, so a breadth-first search over the empty cells finds the answer.

#[cfg(feature = "show")]
mod show;

use std::process::ExitCode;

use gridcore::{Input, Legend, Output, Result};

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
        #[cfg(feature = "show")]
        show::dungeon(out, &empty, start, exit)?;
        if !input.has_more()? {
            return Ok(());
        }
    }
}

fn main() -> ExitCode {
    gridcore::run("poj2251", solve)
}
