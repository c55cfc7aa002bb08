//! Tokens, grids and tables, read from every form of file.

use std::fmt::Debug;
use std::io::Read;
use std::str::FromStr;

use fastrand::Rng;
use gridcore::{Grid, Input, Legend, Result, Table, Token};
use itertools::Itertools;

use crate::files::{damaged, in_pieces, saved, IS_STRICT};
use crate::naive;
use crate::random::{self, for_seeds, Case};

const LEGEND: Legend<1> = Legend { open: ".,", wall: "#█", marks: ["Ss"] };

type Marked = (Grid<3>, [[usize; 3]; 1]);

/// The message for a word that does not belong. Only the cargo build quotes it, and names its line.
fn unexpected(line: usize, word: &str, expected: &str) -> String {
    let found = if IS_STRICT { format!("line {line}: found {word:?}, ") } else { String::new() };
    format!("{found}expected {expected}")
}

/// A few grids, and a text of them that is either tidy or spaced and folded at random.
fn grids(rng: &mut Rng) -> (Vec<Marked>, String) {
    let (mut grids, mut text, tidy) = (Vec::new(), String::new(), rng.bool());
    for _ in 0..rng.usize(1..4) {
        let size = random::size(rng);
        let (Case { mut grid, .. }, mark) = (random::case(rng, size), random::cell(rng, size));
        grid.set(mark, true);
        text += &format!("{}\n", size.iter().join(" "));
        for cell in naive::cells(size) {
            // Where every cell is spaced, some ways to share a line are refused: see `rows`.
            let is_plain = tidy || cell == [0; 3] || rng.usize(..20) > 0;
            let class = [LEGEND.wall, LEGEND.open, LEGEND.marks[0]]
                [usize::from(grid.get(cell)) + usize::from(cell == mark)];
            text.extend(class.chars().nth(usize::from(rng.usize(..50) == 0)));
            text += match (cell[2] + 1 == size[2], is_plain) {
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
        let expected = match IS_STRICT {
            true => format!(r#"line {line}: found '?', expected one of ".,#█Ss""#),
            false => "did not expect '?'".into(),
        };
        assert_eq!(read_grids(in_pieces(rng, &bytes)).pop(), Some(Err(expected)));
    });
}

#[test]
fn tables_and_coordinates_come_back_as_written() {
    for_seeds(150, |rng| {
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
#[cfg(feature = "local")]
fn errors_say_what_was_found_and_what_was_expected() {
    fn error<T>(text: &str, read: impl FnOnce(&mut Input) -> Result<T>) -> String {
        read(&mut Input::new(text.as_bytes())).err().expect("an error").to_string()
    }
    let numbers = |input: &mut Input| input.table::<u8, 2>([2, 2]);
    assert_eq!(error("1 2\n3\n4", numbers), "line 2: row has 1 cell, expected 2");
    assert_eq!(error("1 2\n3 256", numbers), r#"line 2: found "256", expected a number (u8)"#);
    let size_ahead = |input: &mut Input| input.size_ahead::<u8>();
    assert_eq!(error("1 2\n3 4 5 6\n", size_ahead), "line 2: row has 4 cells, expected 2");
    assert_eq!(error("ab\nc\n", |input| input.map()), "line 2: row has 1 cell, expected 2");
    assert_eq!(error("", |it| it.map()), "line 1: found the end of the input, expected a row");
    // A count that the input claims takes no memory.
    assert_eq!(
        error("1\n2", |input| input.list::<u64>(usize::MAX)),
        "line 2: found the end of the input, expected a number (u64)"
    );
    assert_eq!(error("12\n3x", |it| it.digits([2, 2])), r#"line 2: found "x", expected a digit"#);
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
#[cfg(feature = "local")]
fn rows_of_characters_that_are_read_as_numbers_name_the_right_call() {
    let error = |text: &str, columns| {
        Input::new(text.as_bytes()).table::<u8, 2>([2, columns]).unwrap_err().to_string()
    };
    for (text, columns) in [("101\n010\n", 3), ("1011\r\n0100\r\n", 4), (&"1".repeat(90), 90)] {
        assert!(error(text, columns).ends_with("single digits with `digits`"), "{text}");
    }
    for (text, columns) in [(".#.\n...\n", 3), (". #\n. .\n", 2), ("S01\n00E\n", 3)] {
        assert!(error(text, columns).ends_with("as a table of `char`"), "{text}");
    }
    assert_eq!(error("10 x\n1 2\n", 2), r#"line 1: found "x", expected a number (u8)"#);
}

#[test]
#[cfg(feature = "local")]
fn an_endless_number_or_row_is_refused() {
    assert!(Input::new(std::io::repeat(b'0')).read::<u64>().is_err());
    let error = Input::new(std::io::repeat(b'.')).grid([2, 5], &LEGEND).unwrap_err();
    assert_eq!(error.to_string(), "line 1: row has at least 1000005 cells, expected 5");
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
        assert_eq!(input.map().ok(), Some(letters));
    });
}

#[test]
fn numbers_are_read_as_str_parse_reads_them() {
    fn check<T: Token + FromStr + Debug>(word: &str) {
        let read = Input::new(format!("{word} ").as_bytes()).read::<T>().ok();
        assert_eq!(format!("{read:?}"), format!("{:?}", word.parse::<T>().ok()), "{word}");
    }
    for_seeds(3000, |rng| {
        let sign = rng.choice(["", "", "-", "+", "--"]).unwrap();
        let len = if rng.bool() { rng.usize(..4) } else { rng.usize(..22) };
        let digits: String =
            (0..len).map(|_| rng.choice(['0', '0', '1', '2', '5', '9']).unwrap()).collect();
        let word = format!("{sign}{digits}{}", rng.choice(["", "", "", ".5", "x"]).unwrap());
        check::<u8>(&word);
        check::<i8>(&word);
        check::<u64>(&word);
        check::<i64>(&word);
        check::<f64>(&word);
    });
}

#[test]
fn a_tuple_reads_its_parts_in_order() {
    let mut input = Input::new("go -3 x 1 2\n4 y".as_bytes());
    let command: (String, i32, (char, [u8; 2])) = input.read().unwrap();
    assert_eq!(command, ("go".into(), -3, ('x', [1, 2])));
    let error = input.read::<(u8, u8)>().unwrap_err();
    assert_eq!(
        error.to_string(),
        unexpected(2, "y", if IS_STRICT { "a number (u8)" } else { "a number" })
    );
}

#[test]
fn any_number_of_byte_order_marks_may_start_the_input() {
    for marks in 0..5 {
        let text = "\u{feff}".repeat(marks) + "12";
        assert_eq!(Input::new(text.as_bytes()).read::<u8>().unwrap(), 12, "after {marks}");
    }
}

#[test]
fn size_ahead_sees_the_text_that_table_sees() {
    // At the start of a file, this would be a byte-order mark.
    let mut input = Input::new("1\n\u{feff}a\nbc\n\nend".as_bytes());
    input.read::<u8>().unwrap();
    assert_eq!(input.size_ahead::<char>().unwrap(), [2, 2]);
    input.table::<char, 2>([2, 2]).unwrap();
    assert_eq!(input.read::<String>().unwrap(), "end");
}

#[test]
fn rows_that_fill_the_buffer_many_times_are_sized_and_read() {
    let mut rng = Rng::with_seed(1);
    for size in [[3, 150_000], [500, 500], [100_000, 2]] {
        let digits = Table::from_fn(size, |_| rng.u8(..2));
        let bytes = saved(&mut rng, &format!("{digits}\n{digits}\n7"));
        let mut input = Input::new(&bytes[..]);
        assert_eq!(input.size_ahead::<char>().unwrap(), size);
        assert!(input.plain_grid(size, "0", "1").unwrap() == digits.select(|digit| digit == 0));
        assert_eq!(input.size_ahead::<char>().unwrap(), size);
        assert!(input.digits(size).unwrap() == digits);
        let line = 2 * size[0] + 3;
        let expected = unexpected(line, "7", "the end of the input");
        assert_eq!(input.end().unwrap_err().to_string(), expected);
    }
}

#[test]
fn split_stops_at_a_value_too_many_and_quotes_little() {
    let error = Input::new("1,".repeat(100_000).as_bytes()).split::<u8, 2>(',').unwrap_err();
    let expected = unexpected(1, &"1,".repeat(32), "2 values joined by ','");
    assert_eq!(error.to_string(), expected);
}

#[test]
#[cfg(feature = "local")]
fn a_solvers_own_parse_error_gets_its_line() {
    let sum = |text: &str| {
        let sum = gridcore::answer(text, |input, out| {
            let (whole, real): (u8, f64) = (input.line()?.parse()?, input.line()?.parse()?);
            write!(out, "{}", f64::from(whole) + real)
        });
        sum.unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(sum("1\r\n0.5\r\n"), "1.5");
    assert_eq!(sum("x\n0.5\n"), format!("line 1: {}", "x".parse::<u8>().unwrap_err()));
    assert_eq!(sum("1\ny\nmore"), format!("line 2: {}", "y".parse::<f64>().unwrap_err()));
}

#[test]
fn a_map_never_loses_spaces_that_may_be_floor() {
    let map = |text: &str| {
        let read = |text: &str| Input::new(text.as_bytes()).map().map(|map| map.to_string());
        let [lf, crlf] = [text, &text.replace('\n', "\r\n")].map(read);
        assert_eq!(format!("{lf:?}"), format!("{crlf:?}"));
        lf.unwrap_or_else(|error| error.to_string())
    };
    for text in ["#é\n.#", "# é\n. #\n", "# é \n.\t# \n", "\n \n#é  \n.#\n \nnext"] {
        assert_eq!(map(text), "#é\n.#\n", "{text:?}");
    }
    #[cfg(feature = "local")]
    for (text, line) in [
        ("S  #\n#  E\n", 1),
        ("S #E\n", 1),
        (" S#\n #E\n", 1),
        ("####\n#S #\n", 2),
        ("# #\n##\n", 2),
        ("S#E\n## \n", 2),
        ("S#E\n   \n###\n", 2),
        ("   \nS#E\n", 2),
    ] {
        let expected =
            format!("line {line}: found spaces that may be cells: read them with `picture`");
        assert_eq!(map(text), expected, "{text:?}");
    }
}

#[test]
fn the_integers_of_a_line_are_those_that_were_written() {
    for_seeds(500, |rng| {
        let integers = (0..rng.usize(..6)).map(|_| rng.i64(..) >> rng.u32(..64)).collect_vec();
        let mut text = rng.choice(["", "go ", "é"]).unwrap().to_owned();
        for (at, integer) in integers.iter().enumerate() {
            let gap = rng.choice([" ", ",", "-", " -> ", ", y=", ".."]).unwrap();
            text += &format!("{}{integer}", if at == 0 { "" } else { gap });
        }
        let bytes = saved(rng, &format!("{text}\n-3"));
        let mut input = Input::new(in_pieces(rng, &bytes));
        assert_eq!(input.line_integers::<i64>().unwrap(), integers, "{text}");
        let error = input.line_integers::<u8>().unwrap_err();
        let line = if IS_STRICT { "line 2: " } else { "" };
        assert_eq!(error.to_string(), format!("{line}found -3, expected a number (u8)"));
    });
}
