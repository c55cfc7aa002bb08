//! The best score through a maze, and the cells on any best route (Advent of Code 2024, day 16).
//!
//! The input is rows with walls `#`, a start `S` and an end `E`, with no size given. The reindeer
//! starts facing right. A step forward scores 1, and each quarter turn 1000.

use gridcore::{moves, Input, Legend, Output, Result};

const MAZE: Legend<2> = Legend { open: ".", wall: "#", marks: ["S", "E"] };
const FACING_RIGHT: usize = 1;
/// The score of a step, by the right turns that come before it.
const SCORES: [u32; 4] = [1, 1001, 2001, 1001];

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let size = input.size_ahead::<char>()?;
    let (open, [start, end]) = input.grid(size, &MAZE)?;
    let walk = open.walk().moves(moves::CLOCKWISE).states(4, |step| Some(step.way));
    let walk = walk.cost(|step| SCORES[(4 + step.way - step.state) % 4]);
    match walk.best_routes((start, FACING_RIGHT), end) {
        Some(best) => writeln!(out, "{}\n{}", best.distance, best.cells.count()),
        None => writeln!(out, "no way"),
    }
}

fn main() -> std::process::ExitCode {
    gridcore::run("reindeer", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("..E\nS..", solve).unwrap(), "1003\n4\n");
    assert_eq!(gridcore::answer("...\nS#E\n...", solve).unwrap(), "3004\n8\n");
    assert_eq!(gridcore::answer("S#E", solve).unwrap(), "no way\n");
}
