//! Pictures, read and painted.

use std::io::Read;

use fastrand::Rng;
use gridcore::{Colour, Input, Output, Result, Until};
use itertools::Itertools;

use crate::files::{damaged, in_pieces, saved};
use crate::naive;
use crate::random::{self, for_seeds};

/// A few ragged pictures, each closed by `_`, and the same with paint spread from each `*`.
fn pictures(rng: &mut Rng) -> (String, String) {
    let (mut plain, mut painted) = (String::new(), String::new());
    for _ in 0..rng.usize(1..4) {
        let symbols = rng.choice(["X#      ", "X█é🐄       \u{a0}"]).unwrap().chars().collect_vec();
        let (width, mut rows) = (random::width(rng), Vec::new());
        for _ in 0..rng.usize(..8) {
            let len = if rng.bool() { width } else { rng.usize(..=width) };
            let symbol =
                |_| if rng.usize(..60) == 0 { '*' } else { *rng.choice(&symbols).unwrap() };
            rows.push((0..len).map(symbol).collect_vec());
        }
        let closer = rng.choice(["_\n", " \t___ \n"]).unwrap();
        let text = |rows: &[Vec<char>]| rows.iter().map(|row| row.iter().join("") + "\n").join("");
        plain += &(text(&rows) + closer);

        let holding = |symbols: &str| {
            let holds = |&[row, column]: &[usize; 2]| {
                rows[row].get(column).is_some_and(|&symbol| symbols.contains(symbol))
            };
            naive::cells([rows.len(), width]).filter(holds).collect_vec()
        };
        let reached = naive::distances(&holding(" *\u{a0}").into_iter().collect(), &holding("*"));
        reached.keys().for_each(|&[row, column]| rows[row][column] = '#');
        painted += &(text(&rows).replace('\u{a0}', " ") + closer);
    }
    (plain, painted)
}

/// What is printed, then the error if there is one.
fn paint(source: impl Read, until: Until) -> Vec<u8> {
    fn paint_all(input: &mut Input, out: &mut Output, until: Until) -> Result<()> {
        while let Some(picture) = input.picture(until)? {
            let floor = picture.cells_with([' ', '*']);
            assert_eq!(picture.select(|symbol| symbol == ' ' || symbol == '*'), floor);
            let reached = floor.flood(picture.find('*'));
            out.paint(picture, &reached, '#', Colour::Red)?;
        }
        Ok(())
    }
    let mut text = Vec::new();
    let outcome = paint_all(&mut Input::new(source), &mut Output::new(&mut text), until);
    text.extend(outcome.err().map_or(String::new(), |error| error.to_string()).bytes());
    text
}

const CLOSER: Until = Until::LineStarting('_');

#[test]
fn painting_matches_the_oracle_in_every_form_of_file() {
    for_seeds(500, |rng| {
        let (plain, painted) = pictures(rng);
        let bytes = saved(rng, &plain);
        assert_eq!(String::from_utf8(paint(&bytes[..], CLOSER)).unwrap(), painted);
        assert_eq!(paint(in_pieces(rng, &bytes), CLOSER), painted.as_bytes());
    });
}

#[test]
fn each_cell_of_a_picture_is_the_character_that_was_written() {
    for_seeds(100, |rng| {
        let text = pictures(rng).0.replace('\u{a0}', " ");
        let lines = text.lines().take_while(|line| !line.contains('_'));
        let rows = lines.map(|line| line.chars().collect_vec()).collect_vec();
        let size = [rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0)];
        let mut input = Input::new(text.as_bytes());
        let picture = input.picture(CLOSER).unwrap().unwrap();
        let table = picture.to_table('?');
        assert_eq!((picture.size(), table.size()), (size, size));
        for cell @ [row, column] in naive::cells(size.map(|side| side + 1)) {
            let written = rows.get(row).and_then(|row| row.get(column)).copied();
            assert_eq!((picture.get(cell), written.map(|_| picture[cell])), (written, written));
            assert!(table.get(cell).map_or(true, |&symbol| symbol == written.unwrap_or('?')));
        }
    });
}

#[test]
fn damaged_pictures_are_read_alike_in_pieces_of_any_size() {
    for_seeds(1000, |rng| {
        let (plain, _) = pictures(rng);
        let bytes = saved(rng, &plain);
        let bytes = damaged(rng, bytes);
        let until = rng.choice([CLOSER, Until::BlankLine, Until::Rows(3)]).unwrap();
        assert_eq!(paint(in_pieces(rng, &bytes), until), paint(&bytes[..], until));
    });
}

#[test]
fn each_way_to_end_a_picture_parts_it_from_the_next() {
    let painted = |text: &str, until| String::from_utf8(paint(text.as_bytes(), until)).unwrap();
    assert_eq!(painted("*X\n X\n X\n X\n", Until::Rows(2)), "#X\n#X\n X\n X\n");
    assert_eq!(painted("*X\n \n X\n", Until::BlankLine), "#X\n \n X\n");
    let line = if cfg!(feature = "local") { "line 2: " } else { "" };
    assert_eq!(
        painted("*X\n X\n", Until::Rows(3)),
        format!("{line}the input ends after 2 of 3 rows")
    );
}

#[test]
#[cfg(feature = "local")]
fn a_ragged_picture_past_the_limit_is_refused_at_that_line() {
    let text = "X".repeat(1 << 20) + &"\n".repeat(2000) + "_\n";
    assert_eq!(
        String::from_utf8(paint(text.as_bytes(), CLOSER)).unwrap(),
        "line 1025: found 1025 lines of up to 1048576 cells, \
         expected no more than the limit of 2^30 (1073741824) cells"
    );
}

#[test]
fn spare_blank_lines_make_no_pictures_and_widen_none() {
    let sizes = |text: &str, until| {
        let mut input = Input::new(text.as_bytes());
        std::iter::from_fn(|| Some(input.picture(until).unwrap()?.size())).collect::<Vec<_>>()
    };
    assert_eq!(sizes("\nab\n\n \n cd\n\n\n\n", Until::BlankLine), [[1, 2], [1, 3]]);
    assert_eq!(sizes("ab\ncd\n\n\n\n", Until::Rows(2)), [[2, 2]]);
    assert_eq!(sizes("ab\n\n   \n\n", Until::Rows(1)), [[1, 2], [1, 0], [1, 3]]);
    assert_eq!(sizes("\r\n\r\nx\r\n\r\n\r\n", Until::Rows(1)), [[1, 0], [1, 0], [1, 1]]);
    assert_eq!(sizes("ab\n      \n", CLOSER), [[1, 2]]);
}
