//! From rows of walls and open cells straight to bits.
//!
//! A row that stands alone on its line with nothing between its cells is compared 64 bytes at a
//! time. That path reports no errors. Any row that it does not accept is read again a character
//! at a time, which handles the other forms and finds what is wrong.

use std::array::from_fn;
use std::mem;

use crate::error::Result;
use crate::grid::bits::{low_bits, ones};
use crate::grid::layout::Layout;
use crate::grid::Grid;
use crate::input::cursor::{is_blank, Cursor};
use crate::input::rows::Rows;
use crate::input::Input;
use crate::memory;
use crate::simd::{with_lanes, Lanes, BLOCK};

/// How many words a grid may have beyond those that the text so far could fill.
const WORDS_AHEAD: usize = 1 << 16;
/// Rows of up to this many cells need only half of a block.
const HALF_BLOCK: usize = BLOCK / 2;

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
    ///
    /// # Errors
    ///
    /// On a character outside the legend, on a mark that is missing or stands twice, and on rows
    /// that do not fit the size, as for [`table`](Self::table).
    ///
    /// # Panics
    ///
    /// In a debug build, if the legend lists a space as open or as a wall.
    #[inline(always)]
    #[track_caller]
    pub fn grid<const N: usize, const MARKS: usize>(
        &mut self,
        size: [usize; N],
        legend: &Legend<MARKS>,
    ) -> Result<(Grid<N>, [[usize; N]; MARKS])> {
        debug_assert!(
            ![legend.open, legend.wall].concat().contains(' '),
            "where spaces are cells, read a picture"
        );
        let mut rows = Rows::new(self, size)?;
        let mut draft = GridDraft::new(legend, Layout::new(size));
        while rows.left() > 0 {
            rows.begin(self)?;
            if !rows.read_plain(self, |cursor| draft.take_plain_rows(cursor))? {
                rows.read(self, |input, column| draft.take_cell(input, column).map(|()| 1))?;
                draft.next = draft.next.after(&draft.layout);
            }
        }
        rows.finish(self)?;
        self.refuse_more_cells(legend)?;
        draft.finish(self)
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
    #[track_caller]
    pub fn plain_grid<const N: usize>(
        &mut self,
        size: [usize; N],
        open: &'static str,
        wall: &'static str,
    ) -> Result<Grid<N>> {
        Ok(self.grid(size, &Legend { open, wall, marks: [] })?.0)
    }

    /// Cells past the last row would otherwise be taken for what follows the grid.
    #[inline(always)]
    fn refuse_more_cells<const MARKS: usize>(&mut self, legend: &Legend<MARKS>) -> Result<()> {
        if self.cursor.at_line_start() {
            return Ok(());
        }
        match self.cursor.skip(is_blank)?.map(|next| next.symbol) {
            Some(next) if legend.open.contains(next) || legend.wall.contains(next) => {
                Err(self.unexpected("the end of the grid"))
            }
            _ => Ok(()),
        }
    }
}

/// A grid that is being read.
struct GridDraft<'a, const N: usize, const MARKS: usize> {
    legend: &'a Legend<MARKS>,
    layout: Layout<N>,
    /// These grow with the text that has arrived, not with the size that was claimed.
    words: Vec<u64>,
    next: RowPlace,
    /// The cell of each mark found so far.
    marks: [Option<[usize; N]>; MARKS],
}

/// Where a row lies.
#[derive(Clone, Copy, Default)]
struct RowPlace {
    level: usize,
    /// Its place within the level.
    row: usize,
    first_word: usize,
}

impl RowPlace {
    #[inline(always)]
    fn after<const N: usize>(self, layout: &Layout<N>) -> RowPlace {
        let RowPlace { level, row, first_word } = self;
        if row + 1 < layout.size[N - 2] {
            RowPlace { level, row: row + 1, first_word: first_word + layout.row_words }
        } else {
            RowPlace { level: level + 1, row: 0, first_word: (level + 1) * layout.level_words }
        }
    }

    #[inline(always)]
    fn cell<const N: usize>(self, column: usize) -> [usize; N] {
        let mut cell = [self.level; N];
        (cell[N - 2], cell[N - 1]) = (self.row, column);
        cell
    }
}

impl<'a, const N: usize, const MARKS: usize> GridDraft<'a, N, MARKS> {
    #[inline(always)]
    fn new(legend: &'a Legend<MARKS>, layout: Layout<N>) -> Self {
        let words = memory::filled(0, layout.words.min(WORDS_AHEAD));
        GridDraft { legend, layout, words, next: RowPlace::default(), marks: [None; MARKS] }
    }

    /// Takes the plain rows that have arrived, and returns their number.
    #[inline(always)]
    fn take_plain_rows(&mut self, cursor: &mut Cursor) -> usize {
        let room = self.next.first_word + cursor.unread().len() / BLOCK + WORDS_AHEAD;
        memory::grow(&mut self.words, room.min(self.layout.words), 0);
        with_lanes(
            #[inline(always)]
            |lanes| match self.layout.size[N - 1] {
                // Knowing this bound, the compiler drops a loop and half of each block.
                columns @ 1..=HALF_BLOCK => self.take_rows(lanes, cursor, columns, HALF_BLOCK),
                columns => self.take_rows(lanes, cursor, columns, BLOCK),
            },
        )
    }

    /// The same, where a row has at most `most_cells` in any one word.
    #[inline(always)]
    fn take_rows(
        &mut self,
        lanes: Lanes,
        cursor: &mut Cursor,
        columns: usize,
        most_cells: usize,
    ) -> usize {
        let Legend { open, wall, marks } = self.legend;
        let (Some(open), Some(wall)) = (first_byte(open), first_byte(wall)) else { return 0 };
        let marks = marks.map(first_byte);
        let (mut text, mut row) = (cursor.padded(), self.next);
        // Some generators leave a space at the end of every row.
        let after_row = if text.get(columns) == Some(&b' ') { b' ' } else { b'\n' };
        let stride = columns + 1 + usize::from(after_row == b' ');
        let (mut rows, mut gaps) = (0, 0);
        // The row must have its words, have arrived whole, and end where the size says.
        'rows: while row.first_word + columns / BLOCK < self.words.len()
            && text.len() >= stride + BLOCK
            && text[columns] == after_row
            && text[stride - 1] == b'\n'
        {
            for word in 0..(columns - 1) / BLOCK + 1 {
                let block = &text[BLOCK * word..];
                let cells = low_bits(columns - BLOCK * word) & low_bits(most_cells);
                let not_walls = cells & !lanes.equal(block, [wall]);
                // A cell that is not the commonest wall or open cell must be a mark.
                for bit in ones(not_walls & !lanes.equal(block, [open])) {
                    match marks.iter().position(|&mark| mark == Some(block[bit])) {
                        Some(mark) if self.place_mark(mark, row.cell(BLOCK * word + bit)) => {}
                        _ => break 'rows,
                    }
                }
                self.words[row.first_word + word] = not_walls;
            }
            (text, row, rows) = (&text[stride..], row.after(&self.layout), rows + 1);
            // An empty line often parts the levels.
            if row.row == 0 && row.first_word < self.words.len() && text[0] == b'\n' {
                (text, gaps) = (&text[1..], gaps + 1);
            }
        }
        cursor.advance(rows * stride + gaps, rows + gaps);
        self.next = row;
        rows
    }

    /// Takes one cell of a row in any form.
    #[inline(always)]
    fn take_cell(&mut self, input: &mut Input, column: usize) -> Result<()> {
        let (symbol, word): (char, _) = (input.read()?, self.next.first_word + column / 64);
        let is_first_of = |class: &str| first_byte(class).map(char::from) == Some(symbol);
        // Open cells and walls come in no order, so a branch between the two would often miss.
        let (is_open, is_wall) = (is_first_of(self.legend.open), is_first_of(self.legend.wall));
        let is_open =
            if is_open | is_wall { !is_wall } else { self.take_rare_cell(input, symbol, column)? };
        memory::grow(&mut self.words, word + 1, 0);
        self.words[word] |= u64::from(is_open) << (column % 64);
        Ok(())
    }

    /// Looks `symbol` up in the whole legend, and tells whether its cell is open.
    fn take_rare_cell(&mut self, input: &Input, symbol: char, column: usize) -> Result<bool> {
        let Legend { open, wall, marks } = self.legend;
        let fault = match marks.iter().position(|mark| mark.contains(symbol)) {
            Some(mark) if self.place_mark(mark, self.next.cell(column)) => return Ok(true),
            Some(mark) => format!("found a second '{:.1}', expected one", marks[mark]),
            None if wall.contains(symbol) => return Ok(false),
            None if open.contains(symbol) => return Ok(true),
            None => format!("found {symbol:?}, expected one of \"{open}{wall}{}\"", marks.concat()),
        };
        Err(input.error(fault))
    }

    /// Notes that a mark stands on `cell`, and tells whether it stood nowhere else. A row may be
    /// read twice, so the same cell again is no fault.
    #[inline(always)]
    fn place_mark(&mut self, mark: usize, cell: [usize; N]) -> bool {
        if let Some(earlier) = self.marks[mark] {
            return earlier == cell;
        }
        self.marks[mark] = Some(cell);
        true
    }

    /// The grid, and the cell of each mark.
    #[inline(always)]
    fn finish(&mut self, input: &Input) -> Result<(Grid<N>, [[usize; N]; MARKS])> {
        if let Some(mark) = self.marks.iter().position(Option::is_none) {
            let symbols = self.legend.marks[mark];
            return Err(input.error(format!("found no '{symbols:.1}', expected one")));
        }
        memory::grow(&mut self.words, self.layout.words, 0);
        let cells = from_fn(|mark| from_fn(|axis| self.marks[mark].map_or(0, |cell| cell[axis])));
        Ok((Grid::from_words(self.layout, mem::take(&mut self.words)), cells))
    }
}

/// The commonest character of a class, if it is one byte.
#[inline]
fn first_byte(class: &str) -> Option<u8> {
    class.bytes().next().filter(u8::is_ascii_graphic)
}
