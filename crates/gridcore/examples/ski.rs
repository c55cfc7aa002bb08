//! The sum of the ratings of some starts (USACO, "Ski Course Rating").
//!
//! The input is the number of rows and columns and a number t, then rows of heights, then rows with
//! 1 for each start. A start's rating is the least difference in height that one must be able to
//! cross, to reach t cells from it.

use gridcore::{Input, Output, Result, Table, UnionFind};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let (size, least): ([usize; 2], usize) = input.read()?;
    let height: Table<u32, 2> = input.table(size)?;
    let mut unrated = UnionFind::with_values(input.digits(size)?.map(u32::from));
    let mut total = 0;
    // If one cell is enough, every rating is 0, and no pair is needed.
    for (rating, one, other) in height.pairs_by(u32::abs_diff).filter(|_| least > 1) {
        if unrated.join_with(one, other, |a, b| a + b) && unrated.size_of(one) >= least {
            total += u64::from(rating) * u64::from(std::mem::take(unrated.value(one)));
        }
    }
    writeln!(out, "{total}")
}

fn main() -> std::process::ExitCode {
    gridcore::run("ski", solve)
}

#[test]
fn answers() {
    let heights = "20 21 18 99 5\n19 22 20 16 17\n18 17 40 60 80";
    let input = format!("3 5 10\n{heights}\n1 0 0 0 0\n0 0 0 0 0\n0 0 0 0 1");
    assert_eq!(gridcore::answer(input, solve).unwrap(), "24\n");
}
