//! From rows of walls and open cells straight to bits.
//!
//! A row that stands alone on its line with nothing between its cells is compared 64 bytes at a
//! time. That path only ever accepts: anything else goes to the general row reader, which takes
//! every form and words every error.

use super::{is_space, Input};
use crate::bits::{low_bits, ones};
use crate::layout::Layout;
use crate::simd::{with_lanes, Lanes, BLOCK};
use crate::{memory, Grid, Result};

/// What the characters of a grid mean. Each string lists characters that mean the same; put the
/// commonest first, as that one is read fastest.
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
    /// the legend is an error, and so is a mark that is missing or stands twice.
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
    #[inline]
    pub fn grid<const N: usize, const MARKS: usize>(
        &mut self,
        size: [usize; N],
        legend: &Legend<MARKS>,
    ) -> Result<(Grid<N>, [[usize; N]; MARKS])> {
        self.checked_area(&size)?;
        let layout = Layout::new(size);
        let mut draft =
            Draft { layout, legend, words: Vec::new(), at: 0, row: 0, marks: [None; MARKS] };
        while draft.at < layout.words() {
            self.skip(is_space)?;
            self.fill_line(size[N - 1] + 1)?;
            // Memory follows the text that has arrived, not the size that was claimed.
            let room = draft.at + self.unread().len();
            memory::grow(&mut draft.words, room.min(layout.words()), 0);
            let before = draft.at;
            with_lanes(
                #[inline(always)]
                |lanes| match size[N - 1] {
                    // With a known bound, the compiler drops the half of each block not needed.
                    columns @ 0..=32 => self.plain_rows(lanes, &mut draft, columns, 0xffff_ffff),
                    columns => self.plain_rows(lanes, &mut draft, columns, !0),
                },
            );
            if draft.at == before {
                self.any_row(&mut draft)?;
            }
        }
        memory::grow(&mut draft.words, layout.words(), 0);
        let mut cells = [[0; N]; MARKS];
        for ((cell, bit), mark) in cells.iter_mut().zip(draft.marks).zip(legend.marks) {
            let missing = || self.error(format!("the grid has no {}, expected one", name(mark)));
            *cell = layout.cell_of(bit.ok_or_else(missing)?);
        }
        Ok((Grid::from_words(layout, draft.words), cells))
    }

    /// Takes as many plain rows as the buffer holds.
    #[inline(always)]
    fn plain_rows<const N: usize, const MARKS: usize>(
        &mut self,
        lanes: Lanes,
        draft: &mut Draft<N, MARKS>,
        columns: usize,
        usable: u64,
    ) {
        let Legend { open, wall, .. } = *draft.legend;
        let commonest = |class: &str| class.bytes().next().filter(u8::is_ascii);
        let (Some(open), Some(wall)) = (commonest(open), commonest(wall)) else { return };
        let text = &self.buffer[..self.tail + BLOCK];
        let (mut head, mut line) = (self.head, self.line);
        'rows: while draft.at + draft.layout.row_words <= draft.words.len() {
            let (mut start, mut breaks) = (head, 0);
            while start < self.tail && text[start] == b'\n' {
                (start, breaks) = (start + 1, breaks + 1);
            }
            if start + columns >= self.tail || text[start + columns] != b'\n' {
                break;
            }
            for word in 0..columns.div_ceil(64) {
                let from = start + 64 * word;
                let cells = low_bits(columns - 64 * word) & usable;
                let mut bits = lanes.equal(text, from, open) & cells;
                for bit in ones(cells & !bits & !lanes.equal(text, from, wall)) {
                    let byte = Some(text[from + bit]).filter(u8::is_ascii);
                    match byte.and_then(|byte| draft.is_open(byte.into(), 64 * word + bit)) {
                        Some(is_open) => bits |= u64::from(is_open) << bit,
                        None => break 'rows,
                    }
                }
                draft.words[draft.at + word] = bits;
            }
            (head, line) = (start + columns, line + breaks);
            draft.next_row();
        }
        (self.head, self.line) = (head, line);
    }

    fn any_row<const N: usize, const MARKS: usize>(
        &mut self,
        draft: &mut Draft<N, MARKS>,
    ) -> Result<()> {
        self.row(draft.layout.size[N - 1], |input, column| {
            let symbol = input.read()?;
            let is_open = draft.is_open(symbol, column).ok_or_else(|| {
                let Legend { open, wall, marks } = *draft.legend;
                input.error(match marks.iter().find(|mark| mark.contains(symbol)) {
                    Some(mark) => format!("found a second {}, expected one", name(mark)),
                    None => {
                        let known = [open, wall, &marks.concat()].concat();
                        format!("found {symbol:?}, expected one of {known:?}")
                    }
                })
            })?;
            draft.words[draft.at + column / 64] |= u64::from(is_open) << (column % 64);
            Ok(())
        })?;
        draft.next_row();
        Ok(())
    }
}

/// A grid that is being read.
struct Draft<'a, const N: usize, const MARKS: usize> {
    layout: Layout<N>,
    legend: &'a Legend<MARKS>,
    words: Vec<u64>,
    /// The first word of the next row.
    at: usize,
    /// Which row of its level that is.
    row: usize,
    /// The bit of each mark found so far.
    marks: [Option<usize>; MARKS],
}

impl<const N: usize, const MARKS: usize> Draft<'_, N, MARKS> {
    /// Whether `symbol` is open, or `None` if it may not stand in this column. Notes the marks.
    #[inline]
    fn is_open(&mut self, symbol: char, column: usize) -> Option<bool> {
        let is_in = |class: &str| class.chars().any(|member| member == symbol);
        let bit = 64 * self.at + column;
        match self.legend.marks.iter().position(|mark| is_in(mark)) {
            Some(mark) => (*self.marks[mark].get_or_insert(bit) == bit).then_some(true),
            None if is_in(self.legend.open) => Some(true),
            None => is_in(self.legend.wall).then_some(false),
        }
    }

    #[inline]
    fn next_row(&mut self) {
        let Layout { size, row_words, level_words } = self.layout;
        self.at += row_words;
        self.row += 1;
        if self.row == size[N - 2] {
            self.at += level_words - self.row * row_words;
            self.row = 0;
        }
    }
}

/// A mark as messages name it: by its first character.
fn name(mark: &str) -> String {
    format!("{:?}", mark.chars().next().unwrap_or_default())
}
