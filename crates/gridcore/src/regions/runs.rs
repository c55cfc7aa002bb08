//! Regions, by union-find over runs: stretches of a row that are known to hang together.
//!
//! ```text
//! 1 1 1 # 2 2 #     Runs are numbered from 1 in reading order. Each stretch in which two of
//! 3 # 4 4 4 # 5     them touch is one union, however long it is: 1 and 3, 1 and 4, 2 and 4.
//! ```
//!
//! A rule may end a run between two open cells. Where no move goes along a row, each cell is a run.

use std::collections::BTreeSet;

use crate::grid::bits::{bits_from, low_bits, ones};
use crate::grid::layout::Layout;
use crate::grid::{size, Grid};
use crate::memory;

/// The runs of a grid, and which of them have been joined.
#[derive(Clone)]
pub struct Runs<const N: usize> {
    pub layout: Layout<N>,
    words: Vec<RunWord>,
    /// For each run, an earlier one of its region or itself; once finished, its region.
    links: Vec<u32>,
}

/// A word of the grid, and the runs in it.
#[derive(Clone, Copy)]
struct RunWord {
    open: u64,
    /// The first cell of each run.
    starts: u64,
    /// How many runs start in earlier words.
    earlier: u32,
}

impl RunWord {
    /// The run of an open cell: the number of starts up to its bit.
    #[inline]
    fn run_at(self, bit: usize) -> u32 {
        self.earlier + (self.starts << (63 - bit)).count_ones()
    }
}

impl<const N: usize> Runs<N> {
    /// The runs of `open`, joined by every step by one of `offsets`.
    pub fn joined_by(open: &Grid<N>, offsets: &[[isize; N]]) -> Self {
        let mut backward = backward_offsets(open, offsets);
        let joins_along_rows = backward.remove(&moved_left([0; N]));
        let has_twin = |offset| joins_along_rows && backward.contains(&moved_left(offset));
        let joins: Vec<_> = backward.iter().map(|&offset| (offset, has_twin(offset))).collect();

        let mut runs = Runs::new(open, joins_along_rows.then_some(open));
        for start in size::row_starts(open.size()) {
            for &(offset, has_twin) in &joins {
                runs.join_rows(open, start, offset, has_twin);
            }
        }
        runs
    }

    /// The region of a cell, once finished.
    #[inline]
    pub fn region_of(&self, cell: [usize; N]) -> Option<usize> {
        let bit = self.layout.bit_of(cell);
        let is_open = self.words[bit / 64].open >> (bit % 64) & 1 != 0;
        is_open.then(|| self.links[self.run_of(bit) as usize] as usize)
    }

    /// The region of each cell in reading order plus one, or 0 for a wall, once finished.
    pub fn labels(&self) -> Vec<u32> {
        let (size, mut run) = (self.layout.size, 0);
        let mut labels = Vec::with_capacity(size::area(&size));
        for start in size::row_starts(size) {
            let words = &self.words[self.layout.row_of(start)..];
            labels.extend((0..size[N - 1]).map(|column| {
                let RunWord { open, starts, .. } = words[column / 64];
                run += (starts >> (column % 64) & 1) as usize;
                (self.links[run] + 1) * (open >> (column % 64) & 1) as u32
            }));
        }
        labels
    }

    /// Gives the region and the first and last cell of each run's part in each word, once finished.
    pub fn for_each_stretch(&self, mut visit: impl FnMut(usize, [usize; N], [usize; N])) {
        for start in size::row_starts(self.layout.size) {
            let row = &self.words[self.layout.row_of(start)..][..self.layout.row_words];
            for (at, &RunWord { open, starts, earlier }) in row.iter().enumerate() {
                // A run from the word before may go on in the lowest bit.
                let goes_on = open & !starts & 1;
                let regions = &self.links[earlier as usize + 1 - goes_on as usize..];
                // A cell is the last of its part unless the next one is open and starts no run.
                let lasts = open & !((open & !starts) >> 1);
                for ((first, last), &region) in ones(starts | goes_on).zip(ones(lasts)).zip(regions)
                {
                    let mut ends = [start; 2];
                    (ends[0][N - 1], ends[1][N - 1]) = (64 * at + first, 64 * at + last);
                    visit(region as usize, ends[0], ends[1]);
                }
            }
        }
    }

    #[inline]
    pub fn join_cells(&mut self, cell: [usize; N], other: [usize; N]) {
        self.join(self.run_of(self.layout.bit_of(cell)), self.run_of(self.layout.bit_of(other)));
    }

    /// Each run as a region of its own. The cells of `goes_on` share the run of an open cell on
    /// their left.
    pub fn new(grid: &Grid<N>, goes_on: Option<&Grid<N>>) -> Self {
        let (mut runs, mut word_before) = (0, 0);
        let words = grid.words().iter().enumerate().map(|(at, &open)| {
            let after_an_open_cell = open << 1 | word_before >> 63;
            let starts = open & !(after_an_open_cell & goes_on.map_or(0, |it| it.words()[at]));
            let word = RunWord { open, starts, earlier: runs };
            (runs, word_before) = (runs + starts.count_ones(), open);
            word
        });
        let (words, mut links) = (words.collect(), memory::filled(0, runs as usize + 1));
        links.iter_mut().zip(0..).for_each(|(link, run)| *link = run);
        Runs { layout: grid.layout, words, links }
    }

    /// Joins the runs of the row at `start` to those that lie at `offset` from them. With
    /// `has_twin`, the runs that also touch one column further left have been joined already.
    #[inline]
    fn join_rows(&mut self, open: &Grid<N>, start: [usize; N], offset: [isize; N], has_twin: bool) {
        let (mut to_row, shift) = (offset, offset[N - 1]);
        to_row[N - 1] = 0;
        let Some(other_start) = size::step(open.size(), start, to_row) else { return };
        let (first, other_row) = (self.layout.row_of(start), open.row(other_start));
        let other_first_bit = 64 * self.layout.row_of(other_start);
        for at in 0..self.layout.row_words {
            let (word, column) = (self.words[first + at], 64 * at as isize + shift);
            let mut contacts = word.open & bits_from(other_row, column);
            // A contact that is not the first of both runs' stretch repeats the one before it.
            contacts &= !(contacts << 1) | word.starts;
            if has_twin {
                let twin = word.open & bits_from(other_row, column - 1);
                contacts &= !(twin | twin >> 1);
            }
            for bit in ones(contacts) {
                let other = self.run_of(other_first_bit + (column + bit as isize) as usize);
                self.join(word.run_at(bit), other);
            }
        }
    }

    #[inline]
    fn run_of(&self, bit: usize) -> u32 {
        self.words[bit / 64].run_at(bit % 64)
    }

    #[inline]
    fn join(&mut self, run: u32, other: u32) {
        let (a, b) = (self.first_of(run), self.first_of(other));
        self.links[a.max(b) as usize] = a.min(b);
    }

    /// The first run of the region that holds `run`. Halves the way there for the next call.
    #[inline]
    fn first_of(&mut self, mut run: u32) -> u32 {
        let links = &mut self.links[..];
        loop {
            // Most ways are two links or shorter, so two are taken before any test.
            let parent = links[run as usize];
            let grandparent = links[parent as usize];
            links[run as usize] = grandparent;
            if links[grandparent as usize] == grandparent {
                return grandparent;
            }
            run = grandparent;
        }
    }

    /// Numbers the regions, and returns how many cells each has.
    pub fn finish(&mut self) -> Vec<usize> {
        // Links point backwards, so in reading order each leads to a run that has its number.
        let mut count = 0;
        for run in 1..self.links.len() {
            let parent = self.links[run] as usize;
            // A run that is its own parent reads back the new number, and any other its parent's.
            // That saves a branch.
            self.links[run] = count;
            self.links[run] = self.links[parent];
            count += u32::from(parent == run);
        }
        let mut sizes = memory::filled(0, count as usize);
        for word in self.words.iter().filter(|word| word.open != 0) {
            // The cells before each start belong to the run before it.
            let (mut rest, mut run) = (word.open, word.earlier as usize);
            for start in ones(word.starts) {
                sizes[self.links[run] as usize] += (rest & low_bits(start)).count_ones() as usize;
                (rest, run) = (rest & !low_bits(start), run + 1);
            }
            sizes[self.links[run] as usize] += rest.count_ones() as usize;
        }
        sizes
    }
}

/// Those of `offsets` that fit the grid, each turned back in reading order, since a step joins both
/// ways.
pub fn backward_offsets<const N: usize>(
    open: &Grid<N>,
    offsets: &[[isize; N]],
) -> BTreeSet<[isize; N]> {
    let fitting = offsets.iter().filter(|&&by| size::spans(open.size(), by));
    fitting.map(|&offset| offset.min(offset.map(|by| -by))).collect()
}

pub fn moved_left<const N: usize>(mut offset: [isize; N]) -> [isize; N] {
    offset[N - 1] -= 1;
    offset
}
