//! From rows of walls and open cells straight to bits.
//!
//! A row that stands alone on its line with nothing between its cells is compared 64 bytes at a
//! time. That path only ever accepts: anything else goes to the general row reader, which takes
//! every form and words every error.

use super::*;

/// What the characters of a grid mean. Each string lists characters that mean the same; put the
/// commonest first, as that one is read fastest. White space is never a cell: where spaces are
/// floor, read a [`Picture`].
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
    /// A grid of the given size, and where each of the legend's marks stands. A character outside
    /// the legend is an error, and so is a mark that is missing or stands twice, and a side of 0.
    /// Rows may share a line with each other, or with what comes before.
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
    pub fn grid<const N: usize, const MARKS: usize>(
        &mut self,
        size: [usize; N],
        legend: &Legend<MARKS>,
    ) -> Result<(Grid<N>, [[usize; N]; MARKS])> {
        debug_assert!(
            ![legend.open, legend.wall].concat().contains(' '),
            "where spaces are cells, read a picture"
        );
        self.checked_area(&size)?;
        let layout = Layout::new(size);
        let words = memory::filled(0, layout.words.min(PIECE));
        let level_end = size[N - 2] * layout.row_words;
        let mut draft = Draft { legend, layout, words, at: 0, level_end, marks: [None; MARKS] };
        let columns = size[N - 1];
        while draft.at < layout.words {
            self.skip(is_space)?;
            // Wait for a whole row, up to a point: the header may be false.
            self.fill_to(columns.min(1 << 25) + 1)?;
            // Memory follows the text that has arrived, not the size that was claimed.
            let at = draft.at;
            memory::grow(
                &mut draft.words,
                layout.words.min(at + PIECE + self.unread().len() / 64),
                0,
            );
            with_lanes(
                #[inline(always)]
                |lanes| match columns {
                    // Knowing this bound, the compiler drops a loop and half of each block.
                    1..=32 => draft.plain_rows(lanes, self, columns, 0xffff_ffff),
                    _ => draft.plain_rows(lanes, self, columns, !0),
                },
            );
            if draft.at == at {
                draft.any_row(self)?;
            }
        }
        memory::grow(&mut draft.words, layout.words, 0);
        let mut cells = [[0; N]; MARKS];
        for (mark, cell) in cells.iter_mut().enumerate() {
            let missing =
                || self.error(format!("found no '{:.1}', expected one", legend.marks[mark]));
            *cell = layout.cell_of(draft.marks[mark].ok_or_else(missing)?);
        }
        Ok((Grid::from_words(layout, draft.words), cells))
    }

    /// A grid with no marks, whose cells are the characters of `open` and of `wall`.
    ///
    /// ```
    /// let floor = gridcore::Input::new(".#.\n...\n".as_bytes()).plain_grid([2, 3], ".", "#")?;
    /// assert_eq!(floor.count(), 5);
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`grid`](Self::grid).
    pub fn plain_grid<const N: usize>(
        &mut self,
        size: [usize; N],
        open: &'static str,
        wall: &'static str,
    ) -> Result<Grid<N>> {
        Ok(self.grid(size, &Legend { open, wall, marks: [] })?.0)
    }
}

/// A grid that is being read.
struct Draft<'a, const N: usize, const MARKS: usize> {
    legend: &'a Legend<MARKS>,
    layout: Layout<N>,
    words: Vec<u64>,
    /// The first word of the next row.
    at: usize,
    /// The word after the last row of this level.
    level_end: usize,
    /// The bit of each mark found so far.
    marks: [Option<usize>; MARKS],
}

impl<const N: usize, const MARKS: usize> Draft<'_, N, MARKS> {
    /// Takes the rows that are in the buffer and stand alone on their lines. `reach` covers all the
    /// bits that a row can have in a word. The result only lets `?` give up early.
    #[inline(always)]
    fn plain_rows(
        &mut self,
        lanes: Lanes,
        input: &mut Input,
        columns: usize,
        reach: u64,
    ) -> Option<()> {
        let Legend { open, wall, marks } = self.legend;
        let (open, wall, marks) = (first_byte(open)?, first_byte(wall)?, marks.map(first_byte));
        let whole = &input.buffer[input.head..input.tail + BLOCK];
        let (mut text, mut at, mut lines) = (whole, self.at, 0);
        let after = *text.get(columns).filter(|after| matches!(after, b'\n' | b'\r' | b' '))?;
        let stride = columns + 1 + usize::from(after != b'\n');
        'rows: while at + columns / 64 < self.words.len()
            && text.len() >= stride + BLOCK
            && text[columns] == after
            && text[stride - 1] == b'\n'
        {
            for word in 0..(columns - 1) / 64 + 1 {
                let block = &text[64 * word..];
                let cells = low_bits(columns - 64 * word) & reach;
                let not_walls = cells & !lanes.equal(block, [wall]);
                for bit in ones(not_walls & !lanes.equal(block, [open])) {
                    match marks.iter().position(|&mark| mark == Some(block[bit])) {
                        Some(mark) if is_first(&mut self.marks[mark], 64 * (at + word) + bit) => {}
                        _ => break 'rows,
                    }
                }
                self.words[at + word] = not_walls;
            }
            (text, at, lines) = (&text[stride..], at + columns / 64 + 1, lines + 1);
            if at == self.level_end {
                at = self.next_level();
                if at < self.words.len() && text.len() > BLOCK && text[0] == b'\n' {
                    (text, lines) = (&text[1..], lines + 1);
                }
            }
        }
        input.head += whole.len() - text.len();
        input.line += lines;
        self.at = at;
        None
    }

    /// Moves on from the end of a level, and returns the first word of the next.
    fn next_level(&mut self) -> usize {
        self.level_end += self.layout.level_words;
        self.level_end - self.layout.size[N - 2] * self.layout.row_words
    }

    /// Takes one row in any form, a character at a time.
    fn any_row(&mut self, input: &mut Input) -> Result<()> {
        let Legend { open, wall, marks } = self.legend;
        input.row(self.layout.size[N - 1], |input, column| {
            let (symbol, bit): (char, _) = (input.read()?, 64 * self.at + column);
            let fault = match marks.iter().position(|mark| mark.contains(symbol)) {
                Some(mark) if !is_first(&mut self.marks[mark], bit) => {
                    format!("found a second '{:.1}', expected one", marks[mark])
                }
                None if wall.contains(symbol) => return Ok(()),
                None if !open.contains(symbol) => {
                    format!("found {symbol:?}, expected one of \"{open}{wall}{}\"", marks.concat())
                }
                _ => {
                    memory::grow(&mut self.words, bit / 64 + 1, 0);
                    self.words[bit / 64] |= 1 << (bit % 64);
                    return Ok(());
                }
            };
            Err(input.error(fault))
        })?;
        self.at += self.layout.row_words;
        if self.at == self.level_end {
            self.at = self.next_level();
        }
        // Spaced cells past the last row would otherwise be taken for what follows the grid.
        let is_cell = |next| open.contains(next) || wall.contains(next);
        if self.at >= self.layout.words && input.skip(is_blank)?.is_some_and(is_cell) {
            return Err(input.unexpected("the end of the grid"));
        }
        Ok(())
    }
}

fn first_byte(class: &str) -> Option<u8> {
    class.bytes().next().filter(u8::is_ascii_graphic)
}

/// Notes that a mark stands at `bit`, and tells whether it stood nowhere else.
fn is_first(mark: &mut Option<usize>, bit: usize) -> bool {
    *mark.get_or_insert(bit) == bit
}
