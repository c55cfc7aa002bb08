//! Lines of text as a grid, kept so that they can be painted and printed again.

use std::ops::Index;

use super::bits::low_bits;
use super::layout::Layout;
use super::table::Table;
use super::{simd, size, Grid};
use crate::memory;

/// Stands in the text for a character of several bytes.
const WIDE: u8 = 0x80;

/// Lines of text in which every character, a space too, is a cell. Read one with
/// [`Input::picture`](crate::Input::picture), and print it with
/// [`Output::paint`](crate::Output::paint).
///
/// It is as wide as its longest line, and the area beyond the end of a shorter one holds no
/// character. Where the text is valid UTF-8 a column is a character, and otherwise a byte.
///
/// ```
/// let mut input = gridcore::Input::new("█ a\n.\n".as_bytes());
/// let picture = input.picture(gridcore::Until::Rows(2))?.expect("there is text");
/// assert_eq!((picture[[0, 0]], picture.get([1, 0]), picture.get([1, 1])), ('█', Some('.'), None));
/// assert_eq!(picture.select(|cell| cell != '█').to_string(), "#..\n.##\n");
/// assert_eq!(picture.to_table('?').to_string(), "█ a\n.??\n");
/// # Ok::<(), gridcore::Error>(())
/// ```
#[derive(Debug)]
pub struct Picture<'a> {
    /// One byte a cell, with the line ends and the closing line.
    pub(crate) text: &'a mut [u8],
    /// Where each row starts, and where the line after the last one does.
    starts: Vec<usize>,
    width: usize,
    /// The characters that `WIDE` stands for, by their places in the text.
    pub(crate) wide: Vec<(usize, char)>,
}

impl<'a> Picture<'a> {
    /// The picture of the first `rows` lines of `text`.
    pub(crate) fn new(mut text: &'a mut [u8], rows: usize) -> Self {
        let mut wide = Vec::new();
        if let Some(Ok(utf8)) = (!text.is_ascii()).then(|| std::str::from_utf8(text)) {
            wide.extend(utf8.chars().enumerate().filter(|(_, symbol)| !symbol.is_ascii()));
            let narrow = |symbol: char| if symbol.is_ascii() { symbol as u8 } else { WIDE };
            let narrowed: Vec<u8> = utf8.chars().map(narrow).collect();
            text = &mut text[..narrowed.len()];
            text.copy_from_slice(&narrowed);
        }
        let (mut starts, mut width) = (memory::filled(0, rows + 1), 0);
        for (row, end) in (0..rows).zip(simd::places(text, b'\n')) {
            width = width.max(end - starts[row]);
            starts[row + 1] = end + 1;
        }
        Picture { text, starts, width, wide }
    }

    /// The number of rows, and of cells in the longest.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        [self.starts.len() - 1, self.width]
    }

    /// The character of `cell`, or `None` beyond the end of its line and outside the picture.
    #[must_use]
    pub fn get(&self, cell: [usize; 2]) -> Option<char> {
        self.symbol(cell).copied()
    }

    /// The characters as a table, with `filler` beyond the end of each short line.
    #[must_use]
    pub fn to_table(&self, filler: char) -> Table<char, 2> {
        Table::from_fn(self.size(), |cell| self.get(cell).unwrap_or(filler))
    }

    /// The grid of the cells whose character passes `test`.
    #[must_use]
    pub fn select(&self, mut test: impl FnMut(char) -> bool) -> Grid<2> {
        Grid::from_fn(self.size(), |cell| self.get(cell).is_some_and(&mut test))
    }

    /// The grid of the cells that hold any of `symbols`. Far faster than [`select`](Self::select).
    ///
    /// # Panics
    ///
    /// If a symbol is a line end or is not ASCII.
    #[must_use]
    #[track_caller]
    #[inline]
    pub fn cells_with<const K: usize>(&self, symbols: [char; K]) -> Grid<2> {
        assert_searchable(&symbols);
        let layout = Layout::new(self.size());
        let mut words = memory::filled(0, layout.words);
        for (row, line) in words.chunks_mut(layout.row_words).zip(self.starts.windows(2)) {
            let end = line[1] - 1;
            for (word, start) in row.iter_mut().zip((line[0]..end).step_by(64)) {
                let holding = |&symbol| simd::equal::<64>(&self.text[start..], symbol as u8);
                *word = symbols.iter().map(holding).fold(0, |any, bits| any | bits)
                    & low_bits(end - start);
            }
        }
        Grid::from_words(layout, words)
    }

    /// An iterator over the cells that hold `symbol`, in reading order.
    ///
    /// # Panics
    ///
    /// If the symbol is a line end or is not ASCII.
    #[track_caller]
    pub fn find(&self, symbol: char) -> impl Iterator<Item = [usize; 2]> + '_ {
        assert_searchable(&[symbol]);
        let rows = &self.text[..self.starts[self.size()[0]]];
        simd::places(rows, symbol as u8).map(move |place| {
            let row = self.starts.partition_point(|&start| start <= place) - 1;
            [row, place - self.starts[row]]
        })
    }

    /// As [`Table::find_one`].
    #[must_use]
    #[track_caller]
    pub fn find_one(&self, symbol: char) -> [usize; 2] {
        size::only(self.find(symbol), symbol)
    }

    /// Writes `byte` over each of `cells` that holds a character.
    pub(crate) fn fill(&mut self, cells: &Grid<2>, byte: u8) {
        for (row, line) in cells.words().chunks(cells.layout.row_words).zip(self.starts.windows(2))
        {
            let end = line[1] - 1;
            for (&word, start) in row.iter().zip((line[0]..end).step_by(64)) {
                if word != 0 {
                    simd::blend(&mut self.text[start..], word & low_bits(end - start), byte);
                }
            }
        }
    }

    /// The character of several bytes that the byte at `place` stands for.
    pub(crate) fn wide_at(&self, place: usize) -> Option<&char> {
        let found = self.wide.binary_search_by_key(&place, |&(place, _)| place).ok()?;
        Some(&self.wide[found].1).filter(|_| self.text[place] == WIDE)
    }

    fn symbol(&self, cell: [usize; 2]) -> Option<&char> {
        /// Indexing must lend a `char`, so each byte has one here.
        static BYTES: [char; 256] = {
            let (mut symbols, mut byte) = (['\0'; 256], 0);
            while byte < 256 {
                symbols[byte] = byte as u8 as char;
                byte += 1;
            }
            symbols
        };
        let line = self.starts.get(cell[0]..)?.get(..2)?;
        let place = (cell[1] < line[1] - 1 - line[0]).then(|| line[0] + cell[1])?;
        Some(self.wide_at(place).unwrap_or(&BYTES[usize::from(self.text[place])]))
    }
}

/// Panics where [`Picture::get`] gives `None`.
impl Index<[usize; 2]> for Picture<'_> {
    type Output = char;

    #[track_caller]
    fn index(&self, cell: [usize; 2]) -> &char {
        self.symbol(cell).expect("the picture has no character in that cell")
    }
}

#[track_caller]
fn assert_searchable(symbols: &[char]) {
    let is_searchable = |&symbol: &char| symbol.is_ascii() && symbol != '\n';
    assert!(symbols.iter().all(is_searchable), "a picture is searched for ASCII cells only");
}
