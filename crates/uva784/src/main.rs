//! UVa 784, Maze Exploration.
//!
//! Each maze is a picture of rooms, closed by a line of underscores. Paint the `*`, and every space
//! that it reaches by steps up, down, left and right, with `#`, and print the picture again.
//!
//! Rooms and doors need no treatment of their own: anything but a space or a star is a wall, and a
//! flood fill from the stars finds what to paint.

use std::process::ExitCode;

use gridcore::{Colour, Input, Output, Result, Until};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let count: usize = input.read()?;
    for done in 0..count {
        let Some(maze) = input.picture(Until::LineStarting('_'))? else {
            return Err(input.error(format!("the input ends after {done} of {count} mazes")));
        };
        let reached = maze.cells_with([' ', '*']).flood(maze.find('*'));
        out.paint(maze, &reached, '#', Colour::Yellow)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    gridcore::run("uva784", solve)
}
