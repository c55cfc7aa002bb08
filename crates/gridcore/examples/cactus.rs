//! The fewest cacti in a field that they wall off from left to right (Codeforces 1749 E).
//!
//! Each case is the number of rows and columns, then rows of cacti `#` and sand `.`. No two cacti
//! may share a side, so a wall goes by diagonals. The answer counts the old cacti too.

use gridcore::{Grid, Input, Output, Result};

const DIAGONALS: [[isize; 2]; 4] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    for _ in 0..input.read::<usize>()? {
        let size @ [rows, columns] = input.read()?;
        let cacti = input.plain_grid(size, "#", ".")?;
        let roomy = Grid::from_fn(size, |cell| cacti.neighbours(cell).next().is_none());
        let is_new = |cell| !cacti.get(cell);
        let wall = roomy.walk().moves(DIAGONALS).cost_by_cell(is_new).start_cost(is_new);
        let column = |column| (0..rows).map(move |row| [row, column]);
        match wall.distance(column(0), column(columns - 1)) {
            Some(planted) => writeln!(out, "YES\n{}", cacti.count() + planted)?,
            None => writeln!(out, "NO")?,
        }
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridcore::run("cactus", solve)
}

#[test]
fn answers() {
    let input = "2\n2 3\n#..\n...\n2 4\n.#..\n..#.";
    assert_eq!(gridcore::answer(input, solve).unwrap(), "YES\n3\nYES\n4\n");
    assert_eq!(gridcore::answer("1\n1 2\n..", solve).unwrap(), "NO\n");
}
