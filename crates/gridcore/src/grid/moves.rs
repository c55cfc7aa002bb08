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
/// To the same cell.
pub const WAIT: [isize; 2] = [0, 0];

/// The four ways to face. A right turn adds 1 to the place in the list, modulo 4.
pub const CLOCKWISE: [[isize; 2]; 4] = [UP, RIGHT, DOWN, LEFT];

/// The usual letters for [`Route::spell`](crate::Route::spell).
pub const UDLR: [([isize; 2], char); 4] = [(UP, 'U'), (DOWN, 'D'), (LEFT, 'L'), (RIGHT, 'R')];

/// The same as arrows.
pub const ARROWS: [([isize; 2], char); 4] = [(UP, '^'), (DOWN, 'v'), (LEFT, '<'), (RIGHT, '>')];

/// The move that one of `^v<>` or `UDLR` stands for, or `None` for any other character.
///
/// ```
/// use gridcore::moves::{self, LEFT, UP};
///
/// assert_eq!("^\n<".chars().filter_map(moves::of).collect::<Vec<_>>(), [UP, LEFT]);
/// ```
#[must_use]
#[inline]
pub fn of(symbol: char) -> Option<[isize; 2]> {
    ARROWS.iter().chain(&UDLR).find(|&&(_, name)| name == symbol).map(|&(offset, _)| offset)
}

/// The jumps of a chess knight.
pub const KNIGHT: [[isize; 2]; 8] =
    [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];

/// The moves to the cells that share a face, in reading order.
pub fn faces<const N: usize>() -> impl Iterator<Item = [isize; N]> {
    (0..2 * N).map(face)
}

/// The move through one face: back along each axis in turn, then forward along them in reverse.
#[inline]
pub(crate) const fn face<const N: usize>(number: usize) -> [isize; N] {
    let mut offset = [0; N];
    if number < N {
        offset[number] = -1;
    } else {
        offset[2 * N - 1 - number] = 1;
    }
    offset
}

/// The moves to all cells that touch, diagonals too, in reading order.
pub fn around<const N: usize>() -> impl Iterator<Item = [isize; N]> {
    square(1).filter(|&offset| offset != [0; N])
}

/// The moves of at most `reach` along each axis, in reading order. The one of zeros, which waits,
/// is among them.
///
/// ```
/// assert_eq!(gridcore::moves::square::<2>(2).count(), 25);
/// ```
pub fn square<const N: usize>(reach: usize) -> impl Iterator<Item = [isize; N]> {
    let cells = size::all_cells([2 * reach + 1; N]);
    cells.map(move |cell| cell.map(|place| place as isize - reach as isize))
}

/// The moves that at most `steps` face steps make up, in reading order. The one of zeros, which
/// waits, is among them.
///
/// ```
/// use gridcore::moves::{self, DOWN, LEFT, RIGHT, UP, WAIT};
///
/// assert_eq!(moves::within(1).collect::<Vec<_>>(), [UP, LEFT, WAIT, RIGHT, DOWN]);
/// ```
pub fn within<const N: usize>(steps: usize) -> impl Iterator<Item = [isize; N]> {
    let length = |offset: &[isize; N]| offset.iter().map(|by| by.unsigned_abs()).sum::<usize>();
    square(steps).filter(move |offset| length(offset) <= steps)
}
