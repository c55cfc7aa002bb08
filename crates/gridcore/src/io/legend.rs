//! From rows of walls and open cells straight to bits.

use super::error::Result;
use super::input::Input;
use crate::grid::layout::Layout;
use crate::grid::{simd, Grid};

/// How many words a grid may have beyond those that have been read.
const WORDS_AHEAD: usize = 1 << 12;
/// How many cells are compared at once. A word of the grid holds a whole number of such blocks.
const BLOCK: usize = 32;

/// What the characters of a grid mean. Each string lists characters that mean the same; put the
/// commonest first, as that one is read fastest. White space is never a cell: where spaces are
/// floor, read a [`Picture`](crate::Picture).
#[derive(Clone, Copy, Debug)]
pub struct Legend<const MARKS: usize> {
    /// Open cells.
    pub open: &'static str,
    /// Walls.
    pub wall: &'static str,
    /// Open cells that stand exactly once in the grid, such as a start and an exit.
    pub marks: [&'static str; MARKS],
}

impl Input<'_> {
    /// A grid of the given size, and where each of the legend's marks stands.
    /// Rows may share a line, as in a sample that a web page has folded.
    ///
    /// ```
    /// use gridcore::{Input, Legend};
    ///
    /// const MAZE: Legend<2> = Legend { open: ".", wall: "#", marks: ["S", "Ee"] };
    /// let mut input = Input::new("2 3\nS#e\n...\n".as_bytes());
    /// let size: [usize; 2] = input.read()?;
    /// let (open, [start, exit]) = input.grid(size, &MAZE)?;
    /// assert_eq!((open.count(), start, exit), (5, [0, 0], [0, 2]));
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On a character outside the legend, on a mark that is missing or stands twice, and on rows
    /// that do not fit the size, as for [`table`](Self::table).
    ///
    /// # Panics
    ///
    /// In a debug build, if the legend lists a space as open or as a wall.
    #[inline]
    #[track_caller]
    pub fn grid<const N: usize, const MARKS: usize>(
        &mut self,
        size: [usize; N],
        legend: &Legend<MARKS>,
    ) -> Result<(Grid<N>, [[usize; N]; MARKS])> {
        #[cfg(feature = "local")]
        {
            let has_space = || [legend.open, legend.wall].concat().contains(' ');
            debug_assert!(!has_space(), "where spaces are cells, read a picture");
            self.check_size(&size)?;
        }
        let layout = Layout::new(size);
        let commonest = |class: &str| class.bytes().next().filter(u8::is_ascii_graphic);
        let (open, wall) = (commonest(legend.open), commonest(legend.wall));
        // The words grow with the text that has arrived, not with the size that was claimed.
        let (mut words, mut marks) = (Vec::new(), [None; MARKS]);
        self.read_rows(size, |input, cell| {
            let find = |byte| match *input.unread() {
                // Where cells are spaced, a whole block would be compared for each.
                [first, b' ', ..] => u64::from(first == byte),
                ref text => simd::equal::<BLOCK>(text, byte),
            };
            let (column, walls) = (cell[N - 1], wall.map_or(0, find));
            let mut len = (size[N - 1] - column).min(BLOCK - column % BLOCK);
            let mut cells = !walls & ((1 << len) - 1);
            // The commonest two symbols are taken in runs. Any other is looked up by itself.
            let others = cells & !open.map_or(0, find);
            if others != 0 {
                len = others.trailing_zeros() as usize;
                cells &= (1 << len) - 1;
                if len == 0 {
                    cells = input.take_symbol(legend, cell, &mut marks)?.into();
                }
            }
            input.head += len;
            let word = layout.bit_of(cell) / 64;
            if word >= words.len() {
                words.resize(layout.words.min(word + WORDS_AHEAD), 0);
            }
            words[word] |= cells << (column % 64);
            Ok(len.max(1))
        })?;
        #[cfg(feature = "local")]
        self.check_grid_end([legend.open, legend.wall])?;
        if let Some(missing) = marks.iter().position(Option::is_none) {
            let mark = legend.marks[missing];
            return Err(self.error(format!("found no '{mark:.1}', expected one")));
        }
        words.resize(layout.words, 0);
        Ok((Grid::from_words(layout, words), marks.map(Option::unwrap)))
    }

    /// Takes the symbol of `cell`, and tells whether it is open. A mark is noted in `marks`.
    fn take_symbol<Cell, const MARKS: usize>(
        &mut self,
        legend: &Legend<MARKS>,
        cell: Cell,
        marks: &mut [Option<Cell>],
    ) -> Result<bool> {
        let symbol = self.character()?;
        let lists = |class: &&str| class.chars().any(|it| it == symbol);
        match legend.marks.iter().position(lists) {
            Some(mark) if marks[mark].replace(cell).is_none() => return Ok(true),
            None if lists(&legend.wall) => return Ok(false),
            None if lists(&legend.open) => return Ok(true),
            _ => {}
        }
        #[cfg(feature = "local")]
        self.explain_symbol(symbol, [legend.open, legend.wall], &legend.marks)?;
        Err(self.error(format!("did not expect {symbol:?}")))
    }

    /// A grid with no marks, whose cells are the characters of `open` and of `wall`.
    ///
    /// ```
    /// let floor = gridcore::Input::new(".#.\n...\n".as_bytes()).plain_grid([2, 3], ".", "#")?;
    /// assert_eq!(floor.count(), 5);
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    #[track_caller]
    pub fn plain_grid<const N: usize>(
        &mut self,
        size: [usize; N],
        open: &'static str,
        wall: &'static str,
    ) -> Result<Grid<N>> {
        Ok(self.grid(size, &Legend { open, wall, marks: [] })?.0)
    }
}
