//! Regions, by union-find over runs: stretches of a row that are known to hang together.
//!
//! ```text
//! 1 1 1 # 2 2 #     Runs are numbered from 1 in reading order. Each stretch in which two of
//! 3 # 4 4 4 # 5     them touch is one union, however long it is: 1 and 3, 1 and 4, 2 and 4.
//! ```
//!
//! Where a rule may part two neighbours, or no move goes along a row, each cell is a run.

use crate::grid::bits::{low_bits, ones};
use crate::grid::layout::Layout;
use crate::grid::{size, Grid};
use crate::search::engines::parts::board::{Board, Move};
use crate::search::motion::{self, Motion};
use crate::search::rules::{CellCost, Rules};
use crate::{memory, simd};

/// The regions of a grid.
#[derive(Clone, Debug)]
pub struct Labelled<const N: usize> {
    layout: Layout<N>,
    words: Vec<RunWord>,
    /// For each run, an earlier one of its region or itself; once finished, its region.
    links: Vec<u32>,
    pub sizes: Vec<usize>,
}

/// A word of the grid, and the runs in it.
#[derive(Clone, Copy, Debug)]
struct RunWord {
    open: u64,
    /// The first cell of each run.
    starts: u64,
    /// How many runs start in earlier words.
    earlier: u32,
}

impl RunWord {
    /// The run of an open cell: the number of starts up to its bit.
    #[inline(always)]
    fn run_at(self, bit: usize) -> u32 {
        self.earlier + (self.starts << (63 - bit)).count_ones()
    }
}

/// The regions where a step by any of `offsets` joins two cells.
pub fn label_by_offsets<const N: usize>(open: &Grid<N>, offsets: &[[isize; N]]) -> Labelled<N> {
    // A step joins both ways, so only its direction back in reading order is needed.
    let fitting = offsets.iter().filter(|&&offset| motion::fits(offset, open.size()));
    let mut backward: Vec<_> = fitting.map(|&offset| offset.min(offset.map(|by| -by))).collect();
    backward.sort_unstable();
    backward.dedup();
    let mut left = [0; N];
    left[N - 1] = -1;
    let joins_along_rows = backward.contains(&left);
    backward.retain(|&offset| offset != left);

    // The lanes go unused, but code in here counts bits with one instruction.
    simd::with_lanes(
        #[inline(always)]
        |_| {
            let mut regions = Labelled::new(open, joins_along_rows);
            for start in size::row_starts(open.size()) {
                for (at, &offset) in backward.iter().enumerate() {
                    let has_twin =
                        joins_along_rows && at > 0 && backward[at - 1] == moved_left(offset);
                    regions.join_rows(open, start, offset, has_twin);
                }
            }
            regions.finished()
        },
    )
}

/// The regions where any move that the rules allow joins two cells.
pub fn label_by_moves<const N: usize>(
    open: &Grid<N>,
    motion: &Motion<N>,
    rules: &impl Rules<N>,
) -> Labelled<N> {
    let (board, mut regions) = (Board::new(open, motion, 1), Labelled::new(open, false));
    for (cell, run) in open.iter().zip(1..) {
        let join = |taken: Move| {
            let other = regions.run_of(regions.layout.bit_of(board.frame.cell_at(taken.spot)));
            regions.join(run, other);
        };
        // Every step is free, so the rules see a distance of 0 all along a slide.
        board.slides_from(
            board.frame.spot_of(cell),
            0,
            rules,
            &CellCost(|_| 0_usize),
            |_, _| false,
            join,
        );
    }
    regions.finished()
}

impl<const N: usize> Labelled<N> {
    #[inline]
    #[track_caller]
    pub fn region_of(&self, cell: [usize; N]) -> Option<usize> {
        let bit = self.layout.bit_of(cell);
        let is_open = self.words[bit / 64].open >> (bit % 64) & 1 != 0;
        is_open.then(|| self.links[self.run_of(bit) as usize] as usize)
    }

    /// Each run as a region of its own.
    #[inline(always)]
    fn new(grid: &Grid<N>, joins_along_rows: bool) -> Self {
        let (mut runs, mut word_before) = (0, 0);
        let words = grid.raw().iter().map(|&open| {
            let after_an_open_cell = open << 1 | word_before >> 63;
            let starts = if joins_along_rows { open & !after_an_open_cell } else { open };
            let word = RunWord { open, starts, earlier: runs };
            (runs, word_before) = (runs + starts.count_ones(), open);
            word
        });
        let words = memory::collect(grid.raw().len(), words);
        let links = memory::collect(runs as usize + 1, 0..runs + 1);
        Labelled { layout: grid.layout, words, links, sizes: Vec::new() }
    }

    /// Joins the runs of the row at `start` to those that lie at `offset` from them. With
    /// `has_twin`, the runs that also touch one column further left have been joined already.
    #[inline(always)]
    fn join_rows(&mut self, open: &Grid<N>, start: [usize; N], offset: [isize; N], has_twin: bool) {
        let (mut other_start, shift) = (size::moved(start, offset), offset[N - 1]);
        other_start[N - 1] = 0;
        if !size::contains(open.size(), other_start) {
            return;
        }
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

    #[inline(always)]
    fn run_of(&self, bit: usize) -> u32 {
        self.words[bit / 64].run_at(bit % 64)
    }

    #[inline(always)]
    fn join(&mut self, run: u32, other: u32) {
        let (a, b) = (self.first_of(run), self.first_of(other));
        self.links[a.max(b) as usize] = a.min(b);
    }

    /// The first run of the region that holds `run`. Halves the way there for the next call.
    #[inline(always)]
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

    /// Numbers the regions, and counts their cells.
    #[inline(always)]
    fn finished(mut self) -> Self {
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
        self.sizes = memory::filled(0, count as usize);
        for word in self.words.iter().filter(|word| word.open != 0) {
            // The cells before each start belong to the run before it.
            let (mut rest, mut run) = (word.open, word.earlier as usize);
            for start in ones(word.starts) {
                self.sizes[self.links[run] as usize] +=
                    (rest & low_bits(start)).count_ones() as usize;
                (rest, run) = (rest & !low_bits(start), run + 1);
            }
            self.sizes[self.links[run] as usize] += rest.count_ones() as usize;
        }
        self
    }
}

fn moved_left<const N: usize>(mut offset: [isize; N]) -> [isize; N] {
    offset[N - 1] -= 1;
    offset
}

/// The 64 cells of `row` from `column` on. Those outside it are walls.
#[inline(always)]
fn bits_from(row: &[u64], column: isize) -> u64 {
    let word = |at: isize| u128::from(*row.get(at as usize).unwrap_or(&0));
    let at = column.div_euclid(64);
    ((word(at + 1) << 64 | word(at)) >> column.rem_euclid(64)) as u64
}
