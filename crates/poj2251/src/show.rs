//! The drawing for `--show`.

use gridcore::{Colour, Drawing, Grid, Output, Result};

/// The levels with a shortest route as `*`, or when trapped, with all that can be reached as `o`.
pub fn dungeon(
    out: &mut Output,
    empty: &Grid<3>,
    start: [usize; 3],
    exit: [usize; 3],
) -> Result<()> {
    if !out.showing() {
        return Ok(());
    }
    let levels = Drawing::new(empty, '.', '#');
    let marked = match empty.route(start, exit) {
        Some(route) => levels.mark(route.path, '*', Colour::Yellow),
        None => levels.mark(empty.flood([start]).iter(), 'o', Colour::Blue),
    };
    out.draw(&marked.mark([start], 'S', Colour::Green).mark([exit], 'E', Colour::Red))?;
    writeln!(out)
}
