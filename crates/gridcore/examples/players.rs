//! The fewest moves that bring two players onto one cell (AtCoder ABC 339 D).
//!
//! The input is the side of a square, then rows with walls `#` and two players `P`. Both make each
//! move, and one who is blocked stays put. The answer is -1 where they cannot meet.

use gridcore::{moves, BoundedSearch, Input, OrMinusOne, Output, Result, Table};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let side = input.read()?;
    let map: Table<char, 2> = input.table([side, side])?;
    let open = map.select(|cell| cell != '#');
    let [one, other] = map.find('P').collect::<Vec<_>>()[..] else {
        return Err(input.error("expected two players"));
    };
    let mut search = BoundedSearch::new([map.size(); 2], |[one, other], next| {
        for offset in moves::CLOCKWISE {
            let moved = |cell| open.step(cell, offset).unwrap_or(cell);
            next.step([moved(one), moved(other)]);
        }
    });
    let steps = search.distance([[one, other]], |[one, other]| one == other);
    writeln!(out, "{}", steps.or_minus_one())
}

fn main() -> std::process::ExitCode {
    gridcore::run("players", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3\nP.P\n...\n...", solve).unwrap(), "2\n");
    assert_eq!(gridcore::answer("2\nP#\n#P", solve).unwrap(), "-1\n");
}
