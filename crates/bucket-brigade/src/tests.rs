//! The solver against the closed form, on every farm that has one rock.

use itertools::Itertools;

#[test]
fn the_search_equals_the_closed_form_on_every_placement() {
    let empty = "..........\n".repeat(10).into_bytes();
    for cells in (0..10_usize).cartesian_product(0..10_usize).permutations(3) {
        let mut farm = empty.clone();
        for (&(row, column), mark) in cells.iter().zip(*b"BLR") {
            farm[11 * row + column] = mark;
        }
        let (barn, lake, rock) = (cells[0], cells[1], cells[2]);
        let in_line = barn.0 == lake.0 || barn.1 == lake.1;
        let between = apart(barn, rock) + apart(rock, lake) == apart(barn, lake);
        let cows = apart(barn, lake) - 1 + if in_line && between { 2 } else { 0 };
        let answer = gridcore::answer(&farm, super::solve).unwrap();
        assert_eq!(answer, format!("{cows}\n"), "barn, lake and rock at {cells:?}");
    }
}

fn apart(a: (usize, usize), b: (usize, usize)) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}
