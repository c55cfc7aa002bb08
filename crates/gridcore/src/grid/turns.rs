//! Turning and mirroring a flat grid or table.

use super::bits::bit_at;
use super::table::Table;
use super::Grid;

impl<T: Clone> Table<T, 2> {
    /// The table after so many quarter turns clockwise. A negative number turns it the other way.
    ///
    /// ```
    /// let table = gridcore::Table::from_fn([2, 3], |[row, column]| 3 * row + column);
    /// assert_eq!(table.to_string(), "012\n345\n");
    /// assert_eq!(table.rotated(1).to_string(), "30\n41\n52\n");
    /// assert_eq!(table.transposed().to_string(), "03\n14\n25\n");
    /// assert_eq!(table.flipped_left_right().to_string(), "210\n543\n");
    /// assert_eq!(table.flipped_up_down().to_string(), "345\n012\n");
    /// ```
    #[must_use]
    pub fn rotated(&self, quarter_turns: i32) -> Self {
        self.mirrored(Mirrors::of_turns(quarter_turns))
    }

    /// The table with its rows as columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.mirrored(Mirrors::DIAGONAL)
    }

    /// The table with each row reversed.
    #[must_use]
    pub fn flipped_left_right(&self) -> Self {
        self.mirrored(Mirrors::LEFT_RIGHT)
    }

    /// The table with its last row first.
    #[must_use]
    pub fn flipped_up_down(&self) -> Self {
        self.mirrored(Mirrors::UP_DOWN)
    }

    fn mirrored(&self, by: Mirrors) -> Self {
        let origin = by.origins(self.size, self.size[1]);
        Table::from_fn(by.swapped(self.size), |cell| self.values[origin(cell)].clone())
    }
}

impl Grid<2> {
    /// As [`Table::rotated`].
    #[must_use]
    pub fn rotated(&self, quarter_turns: i32) -> Self {
        self.mirrored(Mirrors::of_turns(quarter_turns))
    }

    /// As [`Table::transposed`].
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.mirrored(Mirrors::DIAGONAL)
    }

    /// As [`Table::flipped_left_right`].
    #[must_use]
    pub fn flipped_left_right(&self) -> Self {
        self.mirrored(Mirrors::LEFT_RIGHT)
    }

    /// As [`Table::flipped_up_down`].
    #[must_use]
    pub fn flipped_up_down(&self) -> Self {
        self.mirrored(Mirrors::UP_DOWN)
    }

    fn mirrored(&self, by: Mirrors) -> Self {
        let (origin, words) = (by.origins(self.size(), 64 * self.layout.row_words), self.words());
        Grid::from_fn(by.swapped(self.size()), |cell| bit_at(words, origin(cell)) != 0)
    }
}

/// Any turn or flip: reverse some axes, and then perhaps swap the two.
#[derive(Clone, Copy)]
struct Mirrors {
    reverses: [bool; 2],
    swaps: bool,
}

impl Mirrors {
    const DIAGONAL: Self = Mirrors { reverses: [false, false], swaps: true };
    const LEFT_RIGHT: Self = Mirrors { reverses: [false, true], swaps: false };
    const UP_DOWN: Self = Mirrors { reverses: [true, false], swaps: false };

    fn of_turns(quarter_turns: i32) -> Self {
        let turns = quarter_turns.rem_euclid(4);
        Mirrors { reverses: [turns == 1 || turns == 2, turns >= 2], swaps: turns % 2 == 1 }
    }

    fn swapped<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.swaps {
            [second, first]
        } else {
            [first, second]
        }
    }

    /// Gives the place that each new cell had in a grid of this `size`, whose rows were `row_len`
    /// places apart. A step along a new row or column always adds the same to that place.
    fn origins(self, size: [usize; 2], row_len: usize) -> impl Fn([usize; 2]) -> usize {
        let (mut first, mut strides) = (0, [row_len as isize, 1]);
        for axis in (0..2).filter(|&axis| self.reverses[axis]) {
            first += (size[axis] as isize - 1) * strides[axis];
            strides[axis] *= -1;
        }
        let [down, right] = self.swapped(strides);
        move |[row, column]| (first + row as isize * down + column as isize * right) as usize
    }
}
