//! Seeded randomness that can be recorded, edited and played back.
//!
//! Every draw is a number in a range, and lower means simpler. A played-back number is forced into
//! the range that is asked for, so no edit can make a generator break its own rules.

use std::cmp::Reverse;
use std::fmt;
use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{wire, Cells};

/// The top of a draw that serves as a seed or a rank, where two should seldom be equal.
pub(crate) const WIDE_DRAW: usize = 1 << 30;

/// How far a tiny side and a small side may pass the minimum.
const TINY_SIDE: usize = 3;
const SMALL_SIDE: usize = 11;

/// The sides that aim at a word's edge lie within `NEAR` of a power of two, from this one up.
const FIRST_POWER: usize = 8;
const NEAR: usize = 2;

/// The only source of randomness for a generator.
///
/// ```
/// let mut dice = stresskit::Dice::new(1);
/// let size = [dice.side(2..=9), dice.side(2..=9)];
/// let grid = dice.grid(size, b"AB", |dice, _| if dice.chance(30) { b'#' } else { b'.' });
/// assert_eq!(grid.to_string().matches(['A', 'B']).count(), 2);
/// ```
pub struct Dice {
    rng: Rng,
    rules: InputRules,
    /// Played back first; `rng` takes over at its end.
    pub(crate) script: std::vec::IntoIter<usize>,
    /// The most by which a fresh side passes its minimum.
    pub(crate) reach: usize,
    pub(crate) record: Option<DrawLog>,
}

/// Which inputs a generator may make: any that the solver accepts, or only those of the statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputRules {
    Any,
    Statement,
}

impl InputRules {
    pub fn named(name: &str) -> Self {
        match name {
            wire::WITHIN_STATEMENT => Self::Statement,
            _ => Self::Any,
        }
    }
}

/// The draws that made one input.
#[derive(Clone, Default)]
pub(crate) struct DrawLog {
    pub draws: Vec<usize>,
    pub blocks: Vec<Block>,
}

/// The draws of a list or a grid, so that the shrinker can cut out whole items, rows and columns.
#[derive(Clone)]
pub(crate) struct Block {
    pub size: Vec<usize>,
    /// Where each cell's draws start, and where the last one's end.
    pub starts: Vec<usize>,
}

impl Dice {
    /// Dice that give the same draws for the same seed, on every system.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        let script = Vec::new().into_iter();
        Self {
            rng: Rng::with_seed(seed),
            rules: InputRules::Any,
            script,
            reach: usize::MAX,
            record: None,
        }
    }

    /// Any number of the range, with equal odds. It shrinks toward the start.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        self.draw(range, uniform)
    }

    /// The side of a grid: often tiny, often next to a power of two, sometimes the largest.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn side(&mut self, range: RangeInclusive<usize>) -> usize {
        let reach = self.reach;
        self.draw(range, |rng, min, max| {
            let max = max.min(min.saturating_add(reach));
            // In ten draws: three tiny, two small, two near a power of two, one largest, two any.
            match rng.u32(0..10) {
                0..=2 => uniform(rng, min, max.min(min + TINY_SIDE)),
                3..=4 => uniform(rng, min, max.min(min + SMALL_SIDE)),
                5..=6 if max >= FIRST_POWER => {
                    let power = 1 << rng.u32(FIRST_POWER.ilog2()..=max.ilog2());
                    uniform(rng, power - NEAR, power + NEAR)
                }
                7 => max,
                _ => uniform(rng, min, max),
            }
        })
    }

    /// True `percent` times in a hundred. It shrinks toward false.
    pub fn chance(&mut self, percent: usize) -> bool {
        // At 0 and at 100 only one result is possible, however the draw is edited.
        let possible = usize::from(percent >= 100)..=usize::from(percent > 0);
        self.draw(possible, |rng, _, _| usize::from(uniform(rng, 0, 99) < percent)) == 1
    }

    /// One of the choices. It shrinks toward the first.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.range(0..=choices.len().checked_sub(1).expect("nothing to pick"))].clone()
    }

    /// Several items, such as the cases of a file. Shrinking can drop any of them.
    pub fn list<T>(
        &mut self,
        count: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let count = self.range(count);
        self.block([count], |dice, _| item(dice)).cells
    }

    /// A grid of what `cell` draws for each position, with each of `marks` on a random cell of
    /// its own. Shrinking can cut out any level, row or column, and the marks stay on their cells.
    ///
    /// # Panics
    /// If there are more marks than cells.
    pub fn grid<T: Clone, const N: usize>(
        &mut self,
        size: [usize; N],
        marks: &[T],
        mut cell: impl FnMut(&mut Self, [usize; N]) -> T,
    ) -> Cells<T, N> {
        // Each cell draws a rank, and the highest ranks get the marks. A drawn position would shift
        // when the shrinker cuts out a row.
        let mut ranks = Vec::new();
        let mut grid = self.block(size, |dice, at| {
            ranks.push((Reverse(dice.range(0..=WIDE_DRAW)), ranks.len()));
            cell(dice, at)
        });
        assert!(marks.len() <= ranks.len(), "a {size:?} grid cannot hold {} marks", marks.len());
        if marks.len() < ranks.len() {
            ranks.select_nth_unstable(marks.len());
            ranks.truncate(marks.len());
        }
        ranks.sort_unstable();
        for (mark, (_, index)) in marks.iter().zip(ranks) {
            grid.cells[index] = mark.clone();
        }
        grid
    }

    /// Whether the input must keep to the contest's own statement. It must under `--against`,
    /// since another person's program owes nothing to larger sizes or to a solver's extras.
    #[must_use]
    pub fn within_statement(&self) -> bool {
        self.rules == InputRules::Statement
    }

    pub(crate) fn under(rules: InputRules, seed: u64) -> Self {
        Self { rules, ..Self::new(seed) }
    }

    pub(crate) fn recording(rules: InputRules, seed: u64) -> Self {
        Self { record: Some(DrawLog::default()), ..Self::under(rules, seed) }
    }

    fn draw(
        &mut self,
        range: RangeInclusive<usize>,
        fresh: impl FnOnce(&mut Rng, usize, usize) -> usize,
    ) -> usize {
        assert!(!range.is_empty(), "cannot draw from the empty range {range:?}");
        let (min, max) = range.into_inner();
        let value = self.script.next().unwrap_or_else(|| fresh(&mut self.rng, min, max));
        let value = value.clamp(min, max);
        if let Some(record) = &mut self.record {
            record.draws.push(value);
        }
        value
    }

    fn block<T, const N: usize>(
        &mut self,
        size: [usize; N],
        mut cell: impl FnMut(&mut Self, [usize; N]) -> T,
    ) -> Cells<T, N> {
        let mut starts = Vec::new();
        let cells = Cells::from_fn(size, |at| {
            starts.extend(self.record.as_ref().map(|record| record.draws.len()));
            cell(self, at)
        });
        if let Some(record) = &mut self.record {
            starts.push(record.draws.len());
            record.blocks.push(Block { size: size.to_vec(), starts });
        }
        cells
    }
}

/// The draws are left out: there may be millions.
impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Dice")
            .field("rng", &self.rng)
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}

fn uniform(rng: &mut Rng, min: usize, max: usize) -> usize {
    rng.u64(min as u64..=max as u64) as usize
}
