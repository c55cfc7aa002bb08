//! From rows of walls and open cells straight to bits.

use super::error::Result;
use super::input::Input;
use super::rows::Draft;
use crate::grid::bits::ones;
use crate::grid::layout::Layout;
use crate::grid::{simd, Grid};

/// How many words a grid may have beyond those that have been read.
const WORDS_AHEAD: usize = 1 << 12;
/// The cells of a plain row that are compared at once.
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
        let commonest = match (legend.open.as_bytes(), legend.wall.as_bytes()) {
            (&[open @ b'!'..=b'~', ..], &[wall @ b'!'..=b'~', ..]) => Some([open, wall]),
            _ => None,
        };
        let (words, marks) = (Vec::new(), [None; MARKS]);
        let mut draft = GridDraft { legend, commonest, layout, words, row: [0; N], marks };
        self.read_rows(&size, &mut draft)?;
        #[cfg(feature = "local")]
        self.check_grid_end([legend.open, legend.wall])?;
        if let Some(missing) = draft.marks.iter().position(Option::is_none) {
            return Err(
                self.error(format!("found no '{:.1}', expected one", legend.marks[missing]))
            );
        }
        draft.words.resize(layout.words, 0);
        Ok((Grid::from_words(layout, draft.words), draft.marks.map(Option::unwrap)))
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

struct GridDraft<'a, const N: usize, const MARKS: usize> {
    legend: &'a Legend<MARKS>,
    /// The first open cell and wall of the legend, if each is a byte. Other cells are looked up.
    commonest: Option<[u8; 2]>,
    layout: Layout<N>,
    /// These grow with the text that has arrived, not with the size that was claimed.
    words: Vec<u64>,
    /// The first cell of the row that is being read.
    row: [usize; N],
    /// The cell of each mark found so far.
    marks: [Option<[usize; N]>; MARKS],
}

impl<const N: usize, const MARKS: usize> Draft for GridDraft<'_, N, MARKS> {
    #[inline(always)]
    fn take_row(&mut self, text: &[u8], columns: usize) -> bool {
        let Some([open, wall]) = self.commonest else { return false };
        for start in (0..columns).step_by(BLOCK) {
            let block = &text[start..];
            let cells = (1 << (columns - start).min(BLOCK)) - 1;
            let mut not_walls = cells & !simd::equal::<BLOCK>(block, wall);
            for bit in ones(not_walls & !simd::equal::<BLOCK>(block, open)) {
                let symbol = Some(char::from(block[bit])).filter(char::is_ascii_graphic);
                let Some(is_open) = symbol.and_then(|it| self.look_up(it, start + bit)) else {
                    return false;
                };
                not_walls ^= u64::from(!is_open) << bit;
            }
            self.put(start, not_walls);
        }
        self.end_row();
        true
    }

    #[inline(always)]
    fn take_cell(&mut self, input: &mut Input, column: usize) -> Result<()> {
        let symbol = input.character()?;
        let found = match self.commonest {
            Some([_, wall]) if symbol == char::from(wall) => Some(false),
            Some([open, _]) if symbol == char::from(open) => Some(true),
            _ => self.look_up(symbol, column),
        };
        let Some(is_open) = found else {
            #[cfg(feature = "local")]
            input.explain_symbol(
                symbol,
                [self.legend.open, self.legend.wall],
                &self.legend.marks,
            )?;
            return Err(input.error(format!("did not expect {symbol:?}")));
        };
        self.put(column, is_open.into());
        if column + 1 == self.layout.size[N - 1] {
            self.end_row();
        }
        Ok(())
    }
}

impl<const N: usize, const MARKS: usize> GridDraft<'_, N, MARKS> {
    /// Whether `symbol` is open, or `None` if it may not stand here. A mark is noted, and may be met
    /// again if its row is read again.
    fn look_up(&mut self, symbol: char, column: usize) -> Option<bool> {
        let (Legend { open, wall, marks }, mut cell) = (self.legend, self.row);
        cell[N - 1] = column;
        let lists = |class: &&str| class.chars().any(|it| it == symbol);
        match marks.iter().position(lists) {
            Some(mark) => (*self.marks[mark].get_or_insert(cell) == cell).then_some(true),
            None => (lists(wall) || lists(open)).then_some(!lists(wall)),
        }
    }

    /// Sets `cells` from `column` on, within one word of the row.
    #[inline(always)]
    fn put(&mut self, column: usize, cells: u64) {
        let word = self.layout.row_of(self.row) + column / 64;
        if word >= self.words.len() {
            self.words.resize(self.layout.words.min(word + WORDS_AHEAD), 0);
        }
        // A row that is read again gets the same cells, since it starts with the same bytes.
        self.words[word] |= cells << (column % 64);
    }

    fn end_row(&mut self) {
        self.row[N - 2] += 1;
        if N == 3 && self.row[1] == self.layout.size[1] {
            (self.row[0], self.row[1]) = (self.row[0] + 1, 0);
        }
    }
}
