//! Shortest ways with diagonal steps, for many trips on one map (the Moving AI benchmarks).
//!
//! The input is a `.map` file followed by its `.scen` file. A diagonal step is √2 long, and may not
//! cut a corner. The answer is -1 where there is no way.

use std::f64::consts::SQRT_2;

use gridcore::{moves, Input, Output, Result};

/// The length of the way between two cells, with nothing between them.
fn octile(from: [usize; 2], to: [usize; 2]) -> f64 {
    let (rows, columns) = (from[0].abs_diff(to[0]), from[1].abs_diff(to[1]));
    rows.abs_diff(columns) as f64 + SQRT_2 * rows.min(columns) as f64
}

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    input.line()?;
    let (_, rows, _, columns, _): (String, usize, String, usize, String) = input.read()?;
    let open = input.plain_grid([rows, columns], ".GS", "@OTW")?;
    input.line()?;
    let walk = (open.walk().moves(moves::around()))
        .allow(|step| open.get([step.from[0], step.to[1]]) && open.get([step.to[0], step.from[1]]))
        .real_cost(|step| if step.offset.contains(&0) { 1.0 } else { SQRT_2 });
    while input.has_more()? {
        let _bucket_map_and_size: (u32, String, [usize; 2]) = input.read()?;
        let ([x, y], [u, v]) = (input.cell([columns, rows], 0)?, input.cell([columns, rows], 0)?);
        let _published_length: f64 = input.read()?;
        let length = walk.clone().estimate(|cell| octile(cell, [v, u])).distance([y, x], [v, u]);
        writeln!(out, "{:.6}", length.unwrap_or(-1.0))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridcore::run("octile", solve)
}

#[test]
fn answers() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n..@\n...\nversion 1\n";
    let trips = "0 a.map 3 2 0 0 2 1 0\n0 a.map 3 2 1 0 2 1 0\n0 a.map 3 2 0 0 2 0 0\n";
    let lengths = gridcore::answer(format!("{map}{trips}"), solve).unwrap();
    assert_eq!(lengths, "2.414214\n2.000000\n-1.000000\n");
}
