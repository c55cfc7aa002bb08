//! Moves, as offsets in the order of the coordinates. Any list of offsets works where these do.
//!
//! ```
//! use gridcore::moves::{self, DOWN, LEFT, RIGHT, UP};
//!
//! assert_eq!(moves::faces().collect::<Vec<_>>(), [UP, LEFT, RIGHT, DOWN]);
//! assert_eq!(moves::faces::<3>().count(), 6);
//! assert_eq!(moves::around::<2>().count(), 8);
//! assert_eq!(moves::around::<3>().count(), 26);
//! ```

use crate::grid::size;

/// To the row before.
pub const UP: [isize; 2] = [-1, 0];
/// To the row after.
pub const DOWN: [isize; 2] = [1, 0];
/// To the column before.
pub const LEFT: [isize; 2] = [0, -1];
/// To the column after.
pub const RIGHT: [isize; 2] = [0, 1];

/// The jumps of a chess knight.
pub const KNIGHT: [[isize; 2]; 8] =
    [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];

/// The moves to the cells that share a face, in reading order.
pub fn faces<const N: usize>() -> impl Iterator<Item = [isize; N]> {
    (0..2 * N).map(face)
}

/// [`faces`] as a slice that needs no allocation, for the two or three dimensions of a grid.
#[inline(always)]
pub(crate) fn face_list<const N: usize>() -> &'static [[isize; N]] {
    struct Faces<const N: usize>;
    impl<const N: usize> Faces<N> {
        const LIST: [[isize; N]; 6] = [face(0), face(1), face(2), face(3), face(4), face(5)];
    }
    &Faces::LIST[..2 * N]
}

/// The move through one face: back along each axis in turn, then forward along them in reverse.
const fn face<const N: usize>(number: usize) -> [isize; N] {
    let mut offset = [0; N];
    if number < N {
        offset[number] = -1;
    } else if number < 2 * N {
        offset[2 * N - 1 - number] = 1;
    }
    offset
}

/// The moves to all cells that touch, diagonals too, in reading order.
pub fn around<const N: usize>() -> impl Iterator<Item = [isize; N]> {
    let cube = size::all_cells([3; N]).map(|cell| cell.map(|place| place as isize - 1));
    cube.filter(|&offset| offset != [0; N])
}
