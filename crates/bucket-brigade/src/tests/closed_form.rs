//! The answer for a farm with one rock, with no search. The kit takes it for its oracle too.

pub type Cell = [i32; 2];

/// The Manhattan distance less one, and two more to go round a rock in a straight line's way.
pub fn closed_form(barn: Cell, lake: Cell, rock: Cell) -> i32 {
    let in_line = barn[0] == lake[0] || barn[1] == lake[1];
    let between = distance(barn, rock) + distance(rock, lake) == distance(barn, lake);
    distance(barn, lake) - 1 + if in_line && between { 2 } else { 0 }
}

pub fn distance(a: Cell, b: Cell) -> i32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}
