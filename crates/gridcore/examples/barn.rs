//! The area that has exactly k coats of paint (USACO, "Painting the Barn", Silver).
//!
//! The input is the number of rectangles and k. A rectangle is two opposite corners, the lesser
//! first, with coordinates from 0 to 1000.

use gridcore::{BoxAdditions, Input, Output, Result};

fn solve(input: &mut Input, out: &mut Output) -> Result<()> {
    let (rectangles, wanted): (usize, i64) = input.read()?;
    let mut coats = BoxAdditions::new([1000, 1000]);
    for _ in 0..rectangles {
        let [x1, y1, x2, y2]: [usize; 4] = input.read()?;
        coats.add([x1..x2, y1..y2], 1);
    }
    writeln!(out, "{}", coats.into_table().select(|count| count == wanted).count())
}

fn main() -> std::process::ExitCode {
    gridcore::run("barn", solve)
}

#[test]
fn answers() {
    assert_eq!(gridcore::answer("3 2\n1 1 5 5\n4 4 7 6\n3 3 8 7", solve).unwrap(), "8\n");
}
