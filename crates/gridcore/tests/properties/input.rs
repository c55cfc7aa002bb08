//! Tokens, grids and tables, read from every form of file.

use std::io::{self, Read};

use fastrand::Rng;
use gridcore::{Grid, Input, Legend, Result, Table};
use itertools::Itertools;

use crate::files::{damaged, in_pieces, saved};
use crate::naive;
use crate::random::{self, for_seeds, Case};

const LEGEND: Legend<1> = Legend { open: ".,", wall: "#█", marks: ["Ss"] };

type Marked = (Grid<3>, [[usize; 3]; 1]);

/// A few grids, and a text of them that is either tidy or spaced and folded at random.
fn grids(rng: &mut Rng) -> (Vec<Marked>, String) {
    let (mut grids, mut text, tidy) = (Vec::new(), String::new(), rng.bool());
    for _ in 0..rng.usize(1..4) {
        let size = random::size(rng);
        let (Case { mut grid, .. }, mark) = (random::case(rng, size), random::cell(rng, size));
        grid.set(mark, true);
        text += &format!("{}\n", size.iter().join(" "));
        for cell in naive::cells(size) {
            let class = [LEGEND.wall, LEGEND.open, LEGEND.marks[0]]
                [usize::from(grid.get(cell)) + usize::from(cell == mark)];
            text.extend(class.chars().nth(usize::from(rng.usize(..50) == 0)));
            text += match (cell[2] + 1 == size[2], tidy || rng.usize(..20) > 0) {
                (true, true) => "\n",
                (false, true) => "",
                (true, false) => rng.choice([" ", "\n\n", " \n\t", "\u{a0}"]).unwrap(),
                (false, false) => rng.choice([" ", "\t", "\u{a0}"]).unwrap(),
            };
        }
        grids.push((grid, [mark]));
    }
    (grids, text)
}

fn read_grids(source: impl Read) -> Vec<std::result::Result<Marked, String>> {
    let (mut input, mut grids) = (Input::new(source), Vec::new());
    while grids.last().map_or(true, Result::is_ok) && input.has_more().unwrap() {
        grids.push(input.read().and_then(|size| input.grid(size, &LEGEND)));
    }
    grids.into_iter().map(|grid| grid.map_err(|error| error.to_string())).collect()
}

#[test]
fn every_form_of_a_file_gives_the_same_grids() {
    for_seeds(500, |rng| {
        let (grids, text) = grids(rng);
        let (bytes, expected) = (saved(rng, &text), grids.into_iter().map(Ok).collect_vec());
        assert_eq!(read_grids(&bytes[..]), expected);
        assert_eq!(read_grids(in_pieces(rng, &bytes)), expected);
    });
}

#[test]
fn damaged_input_is_read_alike_in_pieces_of_any_size() {
    for_seeds(1000, |rng| {
        let (_, text) = grids(rng);
        let bytes = saved(rng, &text);
        let bytes = damaged(rng, bytes);
        assert_eq!(read_grids(in_pieces(rng, &bytes)), read_grids(&bytes[..]));
    });
}

#[test]
fn a_bad_cell_is_reported_on_its_own_line() {
    for_seeds(500, |rng| {
        let (_, mut text) = grids(rng);
        let Some(at) = rng.choice(text.match_indices(['.', '#']).map(|(at, _)| at).collect_vec())
        else {
            return;
        };
        text.replace_range(at..=at, "?");
        let line = text[..at].matches('\n').count() + 1;
        let bytes = saved(rng, &text);
        let expected = format!(r#"line {line}: found '?', expected one of ".,#█Ss""#);
        assert_eq!(read_grids(in_pieces(rng, &bytes)).pop(), Some(Err(expected)));
    });
}

#[test]
fn tables_and_coordinates_come_back_as_written() {
    for_seeds(300, |rng| {
        let size = random::size(rng);
        let numbers = Table::from_fn(size, |_| rng.i64(..) >> rng.u32(..64));
        let letters = Table::from_fn(size, |_| rng.choice(['a', '0', '#', 'é', '🐄']).unwrap());
        let ([row, column], first) = (random::cell(rng, size), rng.usize(..2));
        let text = format!("{numbers:#}\n{letters} \n{} {}\nword", row + first, column + first);
        let bytes = saved(rng, &text);
        let mut input = Input::new(in_pieces(rng, &bytes));
        assert_eq!(input.size_ahead::<i64>().unwrap(), size);
        assert_eq!(input.table(size).ok(), Some(numbers));
        assert_eq!(input.size_ahead::<char>().unwrap(), size);
        assert_eq!(input.table(size).ok(), Some(letters));
        assert_eq!(input.cell(size, first).unwrap(), [row, column]);
        assert_eq!(input.read::<String>().unwrap(), "word");
        assert!(!input.has_more().unwrap());
    });
}

#[test]
fn errors_say_what_was_found_and_what_was_expected() {
    fn error<T>(text: &str, read: impl FnOnce(&mut Input) -> Result<T>) -> String {
        read(&mut Input::new(text.as_bytes())).err().expect("an error").to_string()
    }
    let numbers = |input: &mut Input| input.table::<u8, 2>([2, 2]);
    assert_eq!(error("1 2\n3\n4", numbers), "line 2: row has 1 cell, expected 2");
    assert_eq!(error("1 2\n3 256", numbers), r#"line 2: found "256", expected a number (u8)"#);
    let size_ahead = |input: &mut Input| input.size_ahead::<u8>();
    assert_eq!(error("1 2\n3 4 5 6\n", size_ahead), "line 2: row has 4 cells, expected 2");
    assert_eq!(error("12\n3x", |it| it.digits([2, 2])), "line 2: found 'x', expected a digit");
    assert_eq!(
        error("5;4", |input| input.split::<u8, 2>(',')),
        r#"line 1: found "5;4", expected 2 values joined by ','"#
    );
    assert_eq!(
        error("S . #\n7", |input| input.grid([1, 2], &LEGEND)),
        r##"line 1: found "#", expected the end of the grid"##
    );
    assert_eq!(
        error("\n3 0", |input| input.cell([3, 3], 1)),
        "line 2: found 0, expected a coordinate from 1 to 3"
    );
    assert_eq!(
        error("4294967296 4294967296 4294967296", |input| {
            let size = input.read()?;
            input.grid::<3, 1>(size, &LEGEND)
        }),
        "line 1: found a grid of size [4294967296, 4294967296, 4294967296], \
         expected no more than the limit of 2^30 (1073741824) cells"
    );
}

#[test]
fn an_endless_number_or_row_is_refused() {
    assert!(Input::new(io::repeat(b'0')).read::<u64>().is_err());
    let error = Input::new(io::repeat(b'.')).grid([2, 5], &LEGEND).unwrap_err();
    assert_eq!(error.to_string(), "line 1: row has at least 1000005 cells, expected 5");
}

#[test]
fn an_endless_line_is_refused() {
    let error = Input::new(io::repeat(b' ')).read::<u64>().unwrap_err();
    assert_eq!(error.to_string(), "line 1: the line is past the limit of 2^30 bytes");
}

#[test]
fn rows_at_the_very_end_of_a_file_are_sized_and_read() {
    for_seeds(300, |rng| {
        let size = [rng.usize(1..3), rng.usize(1..4)];
        let letters = Table::from_fn(size, |_| rng.choice(['a', 'é']).unwrap());
        let digits = Table::from_fn(size, |_| rng.u8(..10));
        let bytes = saved(rng, &format!("{digits}\n{letters}"));
        let mut input = Input::new(in_pieces(rng, &bytes));
        assert_eq!(input.size_ahead::<char>().unwrap(), size);
        assert_eq!(input.digits(size).ok(), Some(digits));
        assert_eq!(input.size_ahead::<char>().unwrap(), size);
        assert_eq!(input.table(size).ok(), Some(letters));
    });
}
