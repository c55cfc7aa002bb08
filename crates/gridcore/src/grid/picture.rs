//! Lines of text as a grid, kept so that they can be painted and printed again.

use std::fmt;
use std::ops::Range;

use crate::grid::bits::low_bits;
use crate::grid::layout::Layout;
use crate::grid::Grid;
use crate::memory;
use crate::simd::{with_lanes, BLOCK};

/// Stands in the text for a character of several bytes.
const WIDE: u8 = 0x80;

/// Lines of text in which every character, a space too, is a cell. Read one with
/// [`Input::picture`](crate::Input::picture), and print it with
/// [`Output::paint`](crate::Output::paint).
///
/// It is as wide as its longest line, and the area beyond the end of a shorter one holds no
/// character. Where the text is valid UTF-8 a column is a character, and otherwise a byte. A
/// no-break space is a space.
pub struct Picture<'a> {
    /// One byte a cell, line ends and closing line included, then a block of slack.
    text: &'a mut [u8],
    /// Where each row starts, and where the line after the last one does.
    starts: &'a mut [usize],
    width: usize,
    /// The characters that `WIDE` stands for, in order.
    wide: Vec<char>,
}

/// A character of a picture: one byte, which need not be UTF-8, or a character of several.
pub enum Symbol {
    Byte(u8),
    Wide(char),
}

impl<'a> Picture<'a> {
    /// The number of rows, and of cells in the longest.
    #[inline]
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        [self.starts.len() - 1, self.width]
    }

    /// The grid of the cells whose character passes `test`.
    ///
    /// ```
    /// let mut input = gridcore::Input::new("█ a\n.\n".as_bytes());
    /// let picture = input.picture(gridcore::Until::Rows(2))?.expect("there is text");
    /// assert_eq!(picture.select(|cell| cell != '█').to_string(), "#..\n.##\n");
    /// # Ok::<(), gridcore::Error>(())
    /// ```
    #[must_use]
    pub fn select(&self, mut test: impl FnMut(char) -> bool) -> Grid<2> {
        let mut grid = Grid::empty(self.size());
        for (symbol, cell) in self.symbols() {
            if let Some(cell) = cell {
                let passes = match symbol {
                    Symbol::Byte(byte) => test(byte.into()),
                    Symbol::Wide(symbol) => test(symbol),
                };
                grid.set(cell, passes);
            }
        }
        grid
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
        for symbol in symbols {
            assert_searchable(symbol);
        }
        let (layout, symbols) = (Layout::new(self.size()), symbols.map(|symbol| symbol as u8));
        let mut words = memory::filled(0, layout.words);
        let (text, starts, slots) = (&*self.text, &*self.starts, &mut words[..]);
        with_lanes(
            #[inline(always)]
            move |lanes| {
                for_blocks(
                    starts,
                    layout.row_words,
                    #[inline(always)]
                    |word, at, cells| {
                        slots[word] = lanes.equal(&text[at..], symbols) & cells;
                    },
                );
            },
        );
        Grid::from_words(layout, words)
    }

    /// The cells that hold `symbol`, in reading order.
    ///
    /// # Panics
    ///
    /// If the symbol is a line end or is not ASCII.
    #[track_caller]
    pub fn find(&self, symbol: char) -> impl Iterator<Item = [usize; 2]> + '_ {
        assert_searchable(symbol);
        let (text, starts) = (&*self.text, &*self.starts);
        let (mut from, mut row, end) = (0, 0, starts[starts.len() - 1]);
        std::iter::from_fn(move || {
            let at = position(text, from..end, symbol as u8)?;
            from = at + 1;
            while starts[row + 1] <= at {
                row += 1;
            }
            Some([row, at - starts[row]])
        })
    }

    /// Takes each byte of `text` for a cell.
    pub(crate) fn new(text: &'a mut [u8], starts: &'a mut [usize], width: usize) -> Self {
        Picture { text, starts, width, wide: Vec::new() }
    }

    /// Shrinks each UTF-8 character to one byte, and makes no-break spaces plain.
    pub(crate) fn narrowed(mut self) -> Self {
        let is_utf8 = std::str::from_utf8(self.bytes()).is_ok();
        let (mut from, mut len, mut row) = (0, 0, 0);
        while from < self.bytes().len() {
            let mut byte = self.text[from];
            // In UTF-8, a character of several bytes starts with as many 1 bits as it has bytes.
            let bytes = if is_utf8 { byte.leading_ones().max(1) as usize } else { 1 };
            let is_no_break_space = matches!(self.text[from..from + bytes], [0xa0] | [0xc2, 0xa0]);
            if is_no_break_space {
                byte = b' ';
            } else if bytes > 1 {
                let symbol = String::from_utf8_lossy(&self.text[from..from + bytes]).chars().next();
                memory::push(&mut self.wide, symbol.unwrap_or_default());
                byte = WIDE;
            }
            self.text[len] = byte;
            (from, len) = (from + bytes, len + 1);
            if byte == b'\n' && row + 1 < self.starts.len() {
                row += 1;
                self.starts[row] = len;
            }
        }
        Picture { text: &mut self.text[..len + BLOCK], ..self }
    }

    /// The text with `symbol` on `cells`, unless some character takes more than a byte.
    #[inline]
    pub(crate) fn painted(&mut self, cells: &Grid<2>, symbol: char) -> Option<&[u8]> {
        if !self.wide.is_empty() || !symbol.is_ascii() {
            return None;
        }
        let (text, starts, words) = (&mut *self.text, &*self.starts, cells.raw());
        with_lanes(
            #[inline(always)]
            move |lanes| {
                for_blocks(
                    starts,
                    cells.layout.row_words,
                    #[inline(always)]
                    |word, at, cells| {
                        if words[word] != 0 {
                            lanes.blend(text, at, words[word] & cells, symbol as u8);
                        }
                    },
                );
            },
        );
        Some(self.bytes())
    }

    /// Each character as it was read, and its cell if it has one.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (Symbol, Option<[usize; 2]>)> + '_ {
        let (mut wide, mut row, mut column) = (self.wide.iter(), 0, 0);
        self.bytes().iter().map(move |&byte| {
            let cell = (byte != b'\n' && row < self.size()[0]).then_some([row, column]);
            (row, column) = if byte == b'\n' { (row + 1, 0) } else { (row, column + 1) };
            let symbol = if byte == WIDE { wide.next() } else { None };
            (symbol.map_or(Symbol::Byte(byte), |&symbol| Symbol::Wide(symbol)), cell)
        })
    }

    fn bytes(&self) -> &[u8] {
        &self.text[..self.text.len() - BLOCK]
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Picture").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// Calls `visit` for each block of each row, with the grid's word for it, its place in the text,
/// and the bits that lie within the row.
#[inline(always)]
fn for_blocks(starts: &[usize], row_words: usize, mut visit: impl FnMut(usize, usize, u64)) {
    for (row, line) in starts.windows(2).enumerate() {
        let (mut word, mut at, end) = (row * row_words, line[0], line[1] - 1);
        while end - at >= BLOCK {
            visit(word, at, !0);
            (word, at) = (word + 1, at + BLOCK);
        }
        visit(word, at, low_bits(end - at));
    }
}

/// The first place within `range` that holds `byte`. The text goes on for a block after the range.
#[inline]
fn position(text: &[u8], Range { mut start, end }: Range<usize>, byte: u8) -> Option<usize> {
    with_lanes(
        #[inline(always)]
        move |lanes| {
            while start < end {
                let hits = lanes.equal(&text[start..], [byte]);
                if hits != 0 {
                    return Some(start + hits.trailing_zeros() as usize).filter(|&at| at < end);
                }
                start += BLOCK;
            }
            None
        },
    )
}

#[inline]
#[track_caller]
fn assert_searchable(symbol: char) {
    assert!(symbol.is_ascii() && symbol != '\n', "a picture is searched for ASCII cells only");
}
