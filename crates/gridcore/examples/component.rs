//! The largest region after one row or column is filled (Codeforces 1985 H1).
//!
//! The input is the number of cases. A case is the number of rows and columns, then rows of filled
//! cells `#` and empty ones `.`.

use gridcore::{Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    for _ in 0..input.read::<usize>()? {
        let size: [usize; 2] = input.read()?;
        let filled = input.plain_grid(size, "#", ".")?;
        // Each row and each column scores its empty cells, and the regions that it touches.
        let mut scores = size.map(|side| vec![0; side]);
        for [row, column] in &filled.complement() {
            scores[0][row] += 1;
            scores[1][column] += 1;
        }
        let regions = filled.walk().regions();
        for (ranges, cells) in regions.boxes().iter().zip(regions.sizes()) {
            for (range, scores) in ranges.iter().zip(&mut scores) {
                let touched = range.start.saturating_sub(1)..scores.len().min(range.end + 1);
                scores[touched].iter_mut().for_each(|score| *score += cells);
            }
        }
        writeln!(out, "{}", scores.iter().flatten().max().unwrap())?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridcore::run("component", solve)
}

#[test]
fn answers() {
    let input = "3\n1 1\n.\n4 2\n..\n#.\n#.\n.#\n3 5\n.#.#.\n..#..\n.#.#.";
    assert_eq!(gridcore::answer(input, solve).unwrap(), "1\n6\n9\n");
}
