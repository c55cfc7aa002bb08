//! The drawing for `--show`.

use gridcore::{Colour, Drawing, Grid, Output, Result};

/// The farm with its cows, given the path from the lake to the barn.
pub fn farm(out: &mut Output, field: &Grid<2>, path: &[[usize; 2]]) -> Result<()> {
    if !out.showing() {
        return Ok(());
    }
    let farm = Drawing::new(field, '.', 'R')
        .mark(path.iter().copied(), 'C', Colour::Yellow)
        .mark([path[0]], 'L', Colour::Blue)
        .mark([path[path.len() - 1]], 'B', Colour::Red);
    out.draw(&farm)
}
