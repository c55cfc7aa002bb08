//! On a pipe that stays open, reading asks for no byte that it does not need.

use std::io::{self, Read};

use gridcore::{Input, Until};

use crate::files::{in_pieces, IS_STRICT};
use crate::random::for_seeds;

/// The rest of a pipe whose writer waits for an answer.
struct Silence;

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("this read would wait for ever");
    }
}

/// Calls `check` on `text` in each encoding and with each line end, whole and in pieces.
fn on_open_pipes(text: &str, check: impl Fn(&mut Input)) {
    // Two CRs are one line end if an LF follows, so the reader must wait to see.
    let line_ends = ["\n", "\r\n", if text.ends_with("\n\n") { "\r\r\n" } else { "\r" }];
    // A bundle reads only the first two line ends, and the first two encodings.
    let forms = if IS_STRICT { usize::MAX } else { 2 };
    for line_end in line_ends.into_iter().take(forms) {
        let text = text.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into_bytes(), marked.into_bytes(), little, big].into_iter().take(forms) {
            check(&mut Input::new(bytes.chain(Silence)));
            for_seeds(10, |rng| check(&mut Input::new(in_pieces(rng, &bytes).chain(Silence))));
        }
    }
}

#[test]
fn tokens_and_lines_need_nothing_past_their_end() {
    on_open_pipes("4\n", |input| assert_eq!(input.read::<u8>().unwrap(), 4));
    on_open_pipes("-1.5 ", |input| assert_eq!(input.read::<f64>().unwrap(), -1.5));
    on_open_pipes("1,2\n", |input| assert_eq!(input.split(',').ok(), Some([1, 2])));
    on_open_pipes("\n", |input| assert_eq!(input.line().unwrap(), ""));
    for symbol in ['y', 'é', '█', '🐄'] {
        on_open_pipes(&symbol.to_string(), |input| assert_eq!(input.read().ok(), Some(symbol)));
    }
    for word in ["YES", "café", "🐄"] {
        let line = format!("{word}\n");
        on_open_pipes(&line, |input| assert_eq!(input.read::<String>().unwrap(), word));
        on_open_pipes(&line, |input| assert_eq!(input.line().unwrap(), word));
    }
}

#[test]
fn latin_1_is_refused_without_waiting_for_the_rest_of_a_character() {
    for bytes in [&b"caf\xe9\n"[..], b"\xef\n", b"\xff\n"] {
        let input = || Input::new(bytes.chain(Silence));
        for error in [input().line().unwrap_err(), input().read::<String>().unwrap_err()] {
            assert_eq!(
                error.to_string(),
                format!(
                    "{}found other bytes, expected plain UTF-8 text",
                    if IS_STRICT { "line 1: " } else { "" }
                )
            );
        }
    }
}

#[test]
fn rows_need_nothing_past_the_last() {
    for text in ["01\n10\n", "0 1\n1 0\n", "01 10\n"] {
        on_open_pipes(text, |input| assert_eq!(input.digits([2, 2]).unwrap()[[1, 0]], 1));
        on_open_pipes(text, |it| {
            assert_eq!(it.plain_grid([1, 2, 2], "0", "1").unwrap().count(), 2)
        });
    }
    on_open_pipes("1 2\n3 4\n", |input| {
        assert_eq!(input.table::<u8, 2>([2, 2]).unwrap()[[1, 1]], 4)
    });
    on_open_pipes("ab\ncd\n\n", |input| assert_eq!(input.map().unwrap().size(), [2, 2]));
    on_open_pipes("ab\ncd\n\n", |input| assert_eq!(input.size_ahead::<char>().unwrap(), [2, 2]));
}

#[test]
#[cfg(feature = "local")]
fn a_short_row_is_refused_without_waiting_for_a_whole_one() {
    on_open_pipes("..\n", |input| {
        let error = input.plain_grid([5, 90], ".", "#").unwrap_err();
        assert_eq!(error.to_string(), "line 1: row has 2 cells, expected 90");
    });
}

#[test]
fn a_picture_needs_nothing_past_its_last_line() {
    for (text, until) in [
        ("aé\n", Until::Rows(1)),
        ("aé\n\n", Until::BlankLine),
        ("aé\n_\n", Until::LineStarting('_')),
    ] {
        on_open_pipes(text, |input| {
            assert_eq!(input.picture(until).unwrap().unwrap().size(), [1, 2])
        });
    }
}
