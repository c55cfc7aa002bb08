//! Makes a seed's inputs, and makes a failing one small by editing the draws that produced it.
//!
//! ```text
//! draws ──edit──▶ generator ──▶ input ──▶ simpler, and still fails? ──yes──▶ the new draws
//! ```
//!
//! Simpler means a shorter text, then fewer draws, then lower ones.

use std::collections::HashSet;
use std::iter::successors;
use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use crate::dice::{Block, Dice, DrawLog, InputRules};

pub type Generate = fn(&mut Dice) -> String;

/// How many draws the shrinker may replay: a few seconds' worth.
const FUEL: usize = 100_000_000;

/// How far a side may pass its minimum when the shrinker starts afresh, and the tries at each.
const SMALL_REACHES: [usize; 5] = [1, 2, 3, 5, 8];
const SMALL_TRIES: usize = 100;

/// How many earlier draws are tried as the one that set a block's side.
const SETTER_TRIES: usize = 4;

/// How many of the first draws may be sizes, and the tries at halving each.
const SIZE_DRAWS: usize = 8;
const HALVING_TRIES: usize = 40;

/// How many of the first draws may be a count of those that follow.
const COUNT_DRAWS: usize = 3;

/// The inputs of these cases of `seed`. Cases are counted from 1.
pub fn inputs(
    generate: Generate,
    seed: u64,
    rules: InputRules,
    cases: RangeInclusive<u64>,
) -> impl Iterator<Item = String> {
    let mut seeds = seeds_from(seed, *cases.start());
    cases.map(move |_| generate(&mut Dice::under(rules, seeds.u64(..))))
}

/// Returns the simplest input that it can find that `fails`, as that of `case` is known to.
/// Unless it is that input itself, it is also the last for which `fails` was true.
pub fn shrink(
    generate: Generate,
    seed: u64,
    rules: InputRules,
    case: u64,
    fails: impl FnMut(&str) -> bool,
) -> String {
    let mut seeds = seeds_from(seed, case);
    let best = Case::roll(generate, Dice::recording(rules, seeds.u64(..)));
    let passing = HashSet::new();
    let mut shrinker = Shrinker { generate, rules, seeds, fails, best, passing, fuel: FUEL };
    shrinker.roll_small();
    loop {
        let before = shrinker.best.record.draws.clone();
        shrinker.cut_blocks();
        shrinker.roll_tails();
        shrinker.edit_runs(|draws, run| draws[run].fill(0));
        shrinker.drop_runs();
        shrinker.lower_each();
        if shrinker.best.record.draws == before {
            return shrinker.best.input;
        }
    }
}

/// The source of each case's own seed, about to give that of `case`.
fn seeds_from(seed: u64, case: u64) -> Rng {
    let mut seeds = Rng::with_seed(seed);
    for _ in 1..case {
        seeds.u64(..);
    }
    seeds
}

struct Case {
    input: String,
    record: DrawLog,
}

impl Case {
    fn roll(generate: Generate, mut dice: Dice) -> Self {
        Self { input: generate(&mut dice), record: dice.record.unwrap_or_default() }
    }

    fn complexity(&self) -> impl Ord + '_ {
        (self.input.len(), self.record.draws.len(), &self.record.draws)
    }
}

struct Shrinker<F> {
    generate: Generate,
    rules: InputRules,
    seeds: Rng,
    fails: F,
    best: Case,
    /// Inputs that need not be run again.
    passing: HashSet<String>,
    fuel: usize,
}

impl<F: FnMut(&str) -> bool> Shrinker<F> {
    /// Starts afresh with tiny sides. Most bugs show there too, which saves all the cutting.
    fn roll_small(&mut self) {
        for reach in SMALL_REACHES {
            if (0..SMALL_TRIES).any(|_| self.attempt(reach, |draws| draws.clear())) {
                return;
            }
        }
    }

    /// Cuts items out of lists, and levels, rows and columns out of grids, the outermost first.
    fn cut_blocks(&mut self) {
        for index in (0..self.best.record.blocks.len()).rev() {
            let axes = self.best.record.blocks.get(index).map_or(0, |block| block.size.len());
            for axis in 0..axes {
                while self.cut_once(index, axis) {}
            }
        }
    }

    fn cut_once(&mut self, index: usize, axis: usize) -> bool {
        let DrawLog { draws, blocks } = self.best.record.clone();
        let Some(block) = blocks.get(index) else { return false };
        let Some(&side) = block.size.get(axis) else { return false };
        // The draw that set this side is taken to be a recent one of the same value.
        let setters = (0..block.starts[0]).rev().filter(|&at| draws[at] == side);
        let setters: Vec<_> = setters.take(SETTER_TRIES).collect();
        runs(side).any(|slices| {
            setters.iter().any(|&setter| {
                self.attempt(0, |draws| {
                    draws[setter] -= slices.len();
                    cut(draws, block, axis, &slices);
                })
            })
        })
    }

    /// Halves one of the first draws, which set the sizes, and rolls the cells again. This serves
    /// where cutting cannot, as when a generator fills its grid in a loop of its own.
    fn roll_tails(&mut self) {
        for at in 0..SIZE_DRAWS {
            for attempt in 0..HALVING_TRIES {
                self.attempt(0, |draws| {
                    // The other sizes are kept, but how many there are is a guess.
                    draws.truncate((at + 1).max(attempt % SIZE_DRAWS + 1));
                    if let Some(draw) = draws.get_mut(at) {
                        *draw /= 2;
                    }
                });
            }
        }
    }

    /// Drops draws, alone and together with lowering an early one that may be their count.
    fn drop_runs(&mut self) {
        self.edit_runs(|draws, run| drop(draws.drain(run)));
        for at in 0..COUNT_DRAWS {
            self.edit_runs(|draws, run| {
                let dropped = draws.drain(run).count();
                if let Some(count) = draws.get_mut(at) {
                    *count = count.saturating_sub(dropped);
                }
            });
        }
    }

    fn edit_runs(&mut self, edit: impl Fn(&mut Vec<usize>, Range<usize>)) {
        for run in runs(self.best.record.draws.len()) {
            if run.end <= self.best.record.draws.len() {
                self.attempt(0, |draws| edit(draws, run));
            }
        }
    }

    fn lower_each(&mut self) {
        for at in 0..self.best.record.draws.len() {
            for step in halves(self.best.record.draws.get(at).copied().unwrap_or(0)) {
                if self.best.record.draws.get(at).is_some_and(|&draw| draw >= step) {
                    self.attempt(0, |draws| draws[at] -= step);
                }
            }
        }
    }

    /// Replays the best draws after an edit, and keeps the result if it is simpler and fails.
    /// Any further draws are fresh, with sides of at most `reach` over their minimum.
    fn attempt(&mut self, reach: usize, edit: impl FnOnce(&mut Vec<usize>)) -> bool {
        if self.fuel == 0 {
            return false;
        }
        let mut draws = self.best.record.draws.clone();
        edit(&mut draws);
        let mut dice = Dice::recording(self.rules, self.seeds.u64(..));
        (dice.script, dice.reach) = (draws.into_iter(), reach);
        let case = Case::roll(self.generate, dice);
        let cost = case.record.draws.len().max(self.best.record.draws.len());
        self.fuel = self.fuel.saturating_sub(cost);

        if case.complexity() >= self.best.complexity() || self.passing.contains(&case.input) {
            return false;
        }
        let fails = case.input == self.best.input || (self.fails)(&case.input);
        if fails {
            self.best = case;
        } else {
            self.passing.insert(case.input);
        }
        fails
    }
}

/// Drops the draws of the cells whose coordinate on `axis` is among `slices`.
fn cut(draws: &mut Vec<usize>, block: &Block, axis: usize, slices: &Range<usize>) {
    let stride: usize = block.size[axis + 1..].iter().product();
    let mut keep = vec![true; draws.len()];
    for (cell, span) in block.starts.windows(2).enumerate() {
        keep[span[0]..span[1]].fill(!slices.contains(&(cell / stride % block.size[axis])));
    }
    let mut keep = keep.into_iter();
    draws.retain(|_| keep.next() == Some(true));
}

/// Runs within `0..len`, the longest first and from the back, so that edits disturb few later ones.
fn runs(len: usize) -> impl Iterator<Item = Range<usize>> {
    halves(len).flat_map(move |width| {
        (0..len).step_by(width).rev().map(move |start| start..len.min(start + width))
    })
}

/// `from`, its half, and so on down to 1.
fn halves(from: usize) -> impl Iterator<Item = usize> {
    successors(Some(from), |&n| (n > 1).then(|| n.div_ceil(2))).filter(|&n| n > 0)
}

#[cfg(test)]
mod tests;
