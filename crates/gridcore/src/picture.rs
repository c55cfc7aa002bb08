//! Lines of text as a grid, kept so that they can be painted and printed again.

use crate::bits::{low_bits, ones};
use crate::layout::Layout;
use crate::simd::{with_lanes, BLOCK};
use crate::{memory, Grid};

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
    starts: Vec<usize>,
    width: usize,
    /// The characters that `WIDE` stands for, in order.
    wide: Vec<char>,
}

impl<'a> Picture<'a> {
    /// The number of rows, and of cells in the longest.
    pub fn size(&self) -> [usize; 2] {
        [self.starts.len() - 1, self.width]
    }

    /// The grid of the cells that hold any of `symbols`.
    ///
    /// # Panics
    ///
    /// If a symbol is not ASCII.
    #[inline]
    pub fn select(&self, symbols: &str) -> Grid<2> {
        let layout = Layout::new(self.size());
        let mut words = memory::filled(0, layout.words());
        with_lanes(
            #[inline(always)]
            |lanes| {
                for symbol in symbols.chars().map(ascii) {
                    let rows = words.chunks_exact_mut(layout.row_words);
                    for (row, line) in rows.zip(self.starts.windows(2)) {
                        for (word, at, cells) in blocks(line[0], line[1] - 1) {
                            row[word] |= lanes.equal(self.text, at, symbol) & cells;
                        }
                    }
                }
            },
        );
        Grid::from_words(layout, words)
    }

    /// The cells that hold `symbol`, in reading order.
    ///
    /// # Panics
    ///
    /// If the symbol is not ASCII.
    #[inline]
    pub fn find(&self, symbol: char) -> Vec<[usize; 2]> {
        let (symbol, mut found, mut row) = (ascii(symbol), Vec::new(), 0);
        with_lanes(
            #[inline(always)]
            |lanes| {
                for (_, at, cells) in blocks(0, self.starts[self.starts.len() - 1]) {
                    for bit in ones(lanes.equal(self.text, at, symbol) & cells) {
                        while self.starts[row + 1] <= at + bit {
                            row += 1;
                        }
                        memory::push(&mut found, [row, at + bit - self.starts[row]]);
                    }
                }
            },
        );
        found
    }

    /// Takes each byte of `text` for a cell.
    pub(crate) fn new(text: &'a mut [u8], starts: Vec<usize>, width: usize) -> Self {
        Picture { text, starts, width, wide: Vec::new() }
    }

    /// Shrinks each UTF-8 character to one byte, and makes no-break spaces plain.
    pub(crate) fn narrowed(mut self) -> Self {
        let is_utf8 = std::str::from_utf8(self.bytes()).is_ok();
        let (mut from, mut len, mut row) = (0, 0, 0);
        while from < self.bytes().len() {
            let mut byte = self.text[from];
            let bytes = if is_utf8 { byte.leading_ones().max(1) as usize } else { 1 };
            if matches!(self.text[from..from + bytes], [0xa0] | [0xc2, 0xa0]) {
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
        let (text, starts) = (&mut *self.text, &self.starts);
        with_lanes(
            #[inline(always)]
            |lanes| {
                let rows = cells.raw().chunks_exact(cells.layout.row_words);
                for (row, line) in rows.zip(starts.windows(2)) {
                    for (word, at, cells) in blocks(line[0], line[1] - 1) {
                        if row[word] != 0 {
                            lanes.blend(text, at, row[word] & cells, symbol as u8);
                        }
                    }
                }
            },
        );
        Some(self.bytes())
    }

    /// Calls `visit` with the bytes of each character as it was read, and its cell if it has one.
    pub(crate) fn for_each<E>(
        &self,
        mut visit: impl FnMut(&[u8], Option<[usize; 2]>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut wide, mut row, mut column) = (self.wide.iter(), 0, 0);
        for &byte in self.bytes() {
            let cell = (byte != b'\n' && row < self.size()[0]).then_some([row, column]);
            match if byte == WIDE { wide.next() } else { None } {
                Some(symbol) => visit(symbol.encode_utf8(&mut [0; 4]).as_bytes(), cell)?,
                None => visit(&[byte], cell)?,
            }
            (row, column) = if byte == b'\n' { (row + 1, 0) } else { (row, column + 1) };
        }
        Ok(())
    }

    fn bytes(&self) -> &[u8] {
        &self.text[..self.text.len() - BLOCK]
    }
}

/// The blocks that cover `start..end`: the number of each, its start, and its bits within the range.
#[inline(always)]
fn blocks(start: usize, end: usize) -> impl Iterator<Item = (usize, usize, u64)> {
    (0..(end - start).div_ceil(BLOCK)).map(move |word| {
        let at = start + BLOCK * word;
        (word, at, low_bits(end - at))
    })
}

fn ascii(symbol: char) -> u8 {
    assert!(symbol.is_ascii() && symbol != '\n', "a picture is searched for ASCII cells only");
    symbol as u8
}
