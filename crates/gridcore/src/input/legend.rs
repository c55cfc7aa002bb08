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
    pub fn grid<const N: usize, const MARKS: usize>(
        &mut self,
        size: [usize; N],
        legend: &Legend<MARKS>,
    ) -> Result<(Grid<N>, [[usize; N]; MARKS])> {
        self.checked_area(&size)?;
        let layout = Layout::new(size);
        let (words, level_end) = (Vec::new(), size[N - 2] * layout.row_words);
        let mut draft = Draft { legend, layout, words, at: 0, level_end, marks: [None; MARKS] };
        with_lanes(
            #[inline(always)]
            |lanes| -> Result<()> {
                while draft.at < layout.words {
                    self.skip(is_space)?;
                    // Memory follows the text that has arrived, not the size that was claimed.
                    let (at, room) = (draft.at, draft.at + self.unread().len());
                    memory::grow(&mut draft.words, room.min(layout.words), 0);
                    match size[N - 1] {
                        // Knowing this bound, the compiler drops a loop and half of each block.
                        columns @ 1..=32 => draft.plain_rows(lanes, self, columns, 0xffff_ffff),
                        columns => draft.plain_rows(lanes, self, columns, !0),
                    };
                    if draft.at == at {
                        draft.any_row(lanes, self)?;
                    }
                }
                Ok(())
            },
        )?;
        memory::grow(&mut draft.words, layout.words, 0);
        let mut cells = [[0; N]; MARKS];
        for (mark, cell) in cells.iter_mut().enumerate() {
            let missing =
                || self.error(format!("found no {:?}, expected one", lead(legend.marks[mark])));
            *cell = layout.cell_of(draft.marks[mark].ok_or_else(missing)?);
        }
        Ok((Grid::from_words(layout, draft.words), cells))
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
    /// Takes the rows that are in the buffer and stand alone on their lines.
    #[inline(always)]
    fn plain_rows(
        &mut self,
        lanes: Lanes,
        input: &mut Input,
        columns: usize,
        lanes_used: u64,
    ) -> Option<()> {
        let ([open, wall], marks) = (self.common()?, self.legend.marks.map(first_byte));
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
                let cells = low_bits(columns - 64 * word) & lanes_used;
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
                let blank = stride - columns;
                if at < self.words.len()
                    && text.len() >= blank + BLOCK
                    && text[0] == after
                    && text[blank - 1] == b'\n'
                {
                    (text, lines) = (&text[blank..], lines + 1);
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

    /// Takes one row in any form: runs of the common characters a word at a time, others singly.
    #[inline(always)]
    fn any_row(&mut self, lanes: Lanes, input: &mut Input) -> Result<()> {
        let columns = self.layout.size[N - 1];
        input.row(
            columns,
            #[inline(always)]
            |input, column| {
                let (mut run, mut bits, block) = (0, 0, &input.buffer[input.head..]);
                if let Some([open, wall]) = self.common() {
                    let most = (columns - column).min(64 - column % 64).min(input.unread().len());
                    run = most.min(lanes.equal(block, [open, wall]).trailing_ones() as usize);
                    bits = lanes.equal(block, [open]) & low_bits(run);
                    input.head += run;
                }
                if run == 0 {
                    let symbol = input.read()?;
                    let is_open = self.is_open(symbol, 64 * self.at + column);
                    bits = is_open.ok_or_else(|| input.error(self.refusal(symbol)))?.into();
                }
                let word = self.at + column / 64;
                memory::grow(&mut self.words, word + 1, 0);
                self.words[word] |= bits << (column % 64);
                Ok(run.max(1))
            },
        )?;
        self.at += self.layout.row_words;
        if self.at == self.level_end {
            self.at = self.next_level();
        }
        Ok(())
    }

    /// The commonest open cell and wall, if each is one byte.
    fn common(&self) -> Option<[u8; 2]> {
        Some([first_byte(self.legend.open)?, first_byte(self.legend.wall)?])
    }

    /// Whether `symbol` is open, or `None` if it may not stand at `bit`. Notes where marks stand.
    #[cold]
    fn is_open(&mut self, symbol: char, bit: usize) -> Option<bool> {
        let is_in = |class: &str| class.chars().any(|member| member == symbol);
        match self.legend.marks.iter().position(|mark| is_in(mark)) {
            Some(mark) => is_first(&mut self.marks[mark], bit).then_some(true),
            None if is_in(self.legend.open) => Some(true),
            None => is_in(self.legend.wall).then_some(false),
        }
    }

    fn refusal(&self, symbol: char) -> String {
        let Legend { open, wall, marks } = self.legend;
        match marks.iter().find(|mark| mark.contains(symbol)) {
            Some(mark) => format!("found a second {:?}, expected one", lead(mark)),
            None => format!("found {symbol:?}, expected one of \"{open}{wall}{}\"", marks.concat()),
        }
    }
}

/// Messages name a mark by its first character.
fn lead(mark: &str) -> char {
    mark.chars().next().unwrap_or_default()
}

fn first_byte(class: &str) -> Option<u8> {
    class.bytes().next().filter(u8::is_ascii_graphic)
}

/// Notes that a mark stands at `bit`, and tells whether it stood nowhere else.
fn is_first(mark: &mut Option<usize>, bit: usize) -> bool {
    *mark.get_or_insert(bit) == bit
}
