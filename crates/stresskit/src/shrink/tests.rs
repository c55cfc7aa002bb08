//! Each test names a property that stands for a bug, and knows its smallest input.

use crate::dice::{Dice, InputRules};
use crate::shrink::{inputs, shrink, Generate};

/// Shrinks the seed's first input that `fails`.
fn search(generate: Generate, seed: u64, mut fails: impl FnMut(&str) -> bool) -> String {
    let passed =
        inputs(generate, seed, InputRules::Any, 1..=u64::MAX).position(|input| fails(&input));
    shrink(generate, seed, InputRules::Any, passed.unwrap() as u64 + 1, fails)
}

fn mazes(dice: &mut Dice) -> String {
    let maze = |dice: &mut Dice| {
        let size = [dice.side(1..=12), dice.side(2..=70)];
        format!("{}\n", dice.maze(size, b"SE"))
    };
    dice.list(1..=3, maze).concat()
}

fn plain_loops(dice: &mut Dice) -> String {
    let (rows, cols) = (dice.range(1..=40), dice.range(1..=70));
    (0..rows)
        .map(|_| (0..cols).map(|_| dice.pick(&['.', '#'])).collect::<String>() + "\n")
        .collect()
}

fn shrunk(generate: Generate, fails: fn(&str) -> bool) -> impl Iterator<Item = String> {
    (0..3).map(move |seed| search(generate, seed, fails))
}

#[test]
fn a_rare_pattern_is_cut_out_of_a_large_grid() {
    for input in shrunk(mazes, |input| input.contains("#.##S..#")) {
        assert!(input.trim_end().lines().count() <= 2 && input.len() <= 19, "{input}");
    }
}

#[test]
fn a_bug_past_the_first_word_keeps_only_its_width() {
    let fails = |input: &str| input.lines().any(|row| row.find('E').is_some_and(|col| col >= 64));
    for input in shrunk(mazes, fails) {
        assert!(input.trim_end().lines().count() <= 2, "{input}");
        assert!(input.find('\n') == Some(65) && !input.contains('#'), "{input}");
    }
}

#[test]
fn a_bug_between_cases_keeps_two_tiny_cases() {
    for input in shrunk(mazes, |input| input.matches('S').count() > 1) {
        assert_eq!(input, "SE\n\nSE\n\n");
    }
}

#[test]
fn a_generator_of_plain_loops_shrinks_too() {
    for input in shrunk(plain_loops, |input| input.contains("##.#")) {
        assert_eq!(input, "##.#\n");
    }
}

#[test]
fn every_candidate_is_valid_and_the_last_failure_is_the_result() {
    let mut last_failure = String::new();
    let result = search(mazes, 1, |input| {
        for maze in input.split_terminator("\n\n") {
            assert_eq!((maze.matches('S').count(), maze.matches('E').count()), (1, 1), "{input}");
            assert!(maze.lines().all(|row| Some(row.len()) == maze.lines().next().map(str::len)));
        }
        let fails = input.matches('#').count() > 20;
        if fails {
            last_failure = input.to_owned();
        }
        fails
    });
    assert_eq!(result, last_failure);
    assert_eq!(result.matches('#').count(), 21);
}
