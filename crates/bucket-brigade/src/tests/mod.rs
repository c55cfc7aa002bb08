//! The solver against the closed form, on every farm that has one rock.

mod closed_form;

use itertools::Itertools;

use closed_form::closed_form;

#[test]
fn the_search_equals_the_closed_form_on_every_placement() {
    let empty = "..........\n".repeat(10).into_bytes();
    for cells in (0..10).cartesian_product(0..10).map(<[i32; 2]>::from).permutations(3) {
        let mut farm = empty.clone();
        for (&[row, column], mark) in cells.iter().zip(*b"BLR") {
            farm[(11 * row + column) as usize] = mark;
        }
        let cows = closed_form(cells[0], cells[1], cells[2]);
        let answer = gridcore::answer(&farm, super::solve).unwrap();
        assert_eq!(answer, format!("{cows}\n"), "barn, lake and rock at {cells:?}");
    }
}
