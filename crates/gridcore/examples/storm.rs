//! The fewest minutes to cross a valley of moving blizzards, from the top left to the bottom right.
//!
//! The input is rows of clear ground `.` and blizzards `<`, `>`, `^` and `v`, with no size given.
//! Each minute every blizzard moves one cell, and comes round again at the edge. You step or wait,
//! and may never share a cell with one. The answer is -1 where there is no way.

use gridcore::{moves, Input, OrMinusOne, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let valley = input.map()?;
    let [rows, columns] = valley.size();
    let period = (1..).map(|laps| laps * rows).find(|time| time % columns == 0).unwrap();
    let walk = valley.walk().moves(moves::within(1)).timed(period, |[row, column], time| {
        let (down, across) = (time % rows, time % columns);
        valley[[row, (column + columns - across) % columns]] != '>'
            && valley[[row, (column + across) % columns]] != '<'
            && valley[[(row + rows - down) % rows, column]] != 'v'
            && valley[[(row + down) % rows, column]] != '^'
    });
    writeln!(out, "{}", walk.distance([0, 0], [rows - 1, columns - 1]).or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("storm", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("...\n...", solve).unwrap(), "3\n");
    // Both first steps are blocked for a minute.
    assert_eq!(gridcore::answer("...\n.^>\n...", solve).unwrap(), "5\n");
    assert_eq!(gridcore::answer(".v", solve).unwrap(), "-1\n");
}
