//! Every reading call on every form of file. Without default features this tests what a bundle
//! holds: it reads what judges have, and never misreads the forms that only the cargo build reads.

use std::fmt::Debug;
use std::io::{self, Read};

use gridcore::{Input, Legend, Result, Until};

/// A clean text, a way to read all of it, and what that must give.
struct Call {
    text: &'static str,
    read: fn(&mut Input) -> Result<String>,
    expected: &'static str,
}

const MAZE: Legend<1> = Legend { open: ".", wall: "#", marks: ["S"] };

fn shown(value: Result<impl Debug>) -> Result<String> {
    Ok(format!("{:?}", value?))
}

fn picture(input: &mut Input, until: Until) -> Result<String> {
    Ok(input.picture(until)?.map_or("none".into(), |it| it.to_table('?').to_string()))
}

/// Each text has a space and two lines, so that every form changes it.
#[rustfmt::skip]
const CALLS: [Call; 17] = [
    Call { text: "1 2\n3\n", read: |it| shown(it.read::<[u8; 3]>()), expected: "[1, 2, 3]" },
    Call { text: "-1 2.5\n3\n", read: |it| shown(it.list::<f64>(3)), expected: "[-1.0, 2.5, 3.0]" },
    Call { text: "a é\nc\n", read: |it| shown(it.list::<char>(3)), expected: "['a', 'é', 'c']" },
    Call { text: "a b\ncd\n", read: |it| Ok(it.list::<String>(3)?.join("+")), expected: "a+b+cd" },
    Call { text: "a b\nc\n", read: |it| Ok(it.line()? + "+" + &it.line()?), expected: "a b+c" },
    Call { text: "a 1\n-2\n", read: |it| shown(Ok([it.line_integers::<i8>()?, it.line_integers()?])), expected: "[[1], [-2]]" },
    Call { text: " 1\n2\n", read: |it| shown(it.cell([2, 2], 1)), expected: "[0, 1]" },
    Call { text: "\n a,b\n", read: |it| Ok(it.split::<String, 2>(',')?.join("+")), expected: "a+b" },
    Call { text: "# .\n.S\n", read: |it| shown(it.grid([2, 2], &MAZE).map(|it| it.1)), expected: "[[1, 1]]" },
    Call { text: "#. \n..\n", read: |it| Ok(it.plain_grid([2, 2], ".", "#")?.to_string()), expected: "#.\n..\n" },
    Call { text: "1 2\n3 4\n", read: |it| Ok(it.table::<u8, 2>([2, 2])?.to_string()), expected: "12\n34\n" },
    Call { text: "12\n3 4\n", read: |it| Ok(it.digits([2, 2])?.to_string()), expected: "12\n34\n" },
    Call { text: "a b\nc d\n\n", read: |it| Ok(it.map()?.to_string()), expected: "ab\ncd\n" },
    Call { text: "1 2\n3 4\n\n", read: size_and_numbers, expected: "([2, 2], [1, 2, 3, 4])" },
    Call { text: "X *\nX\n", read: |it| picture(it, Until::Rows(2)), expected: "X *\nX??\n" },
    Call { text: "█ *\nX\n\n", read: |it| picture(it, Until::BlankLine), expected: "█ *\nX??\n" },
    Call { text: "X*X\nX X\n_\n", read: |it| picture(it, Until::LineStarting('_')), expected: "X*X\nX X\n" },
];

fn size_and_numbers(input: &mut Input) -> Result<String> {
    let size = input.size_ahead::<u8>()?;
    shown(input.list::<u8>(size[0] * size[1]).map(|numbers| (size, numbers)))
}

struct Pipe<'a> {
    bytes: &'a [u8],
    piece: usize,
    stays_open: bool,
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!(self.stays_open && self.bytes.is_empty()), "this read would wait for ever");
        self.bytes.read(&mut buffer[..self.piece])
    }
}

/// An input of `bytes` for each size of piece.
fn inputs(bytes: &[u8], stays_open: bool) -> impl Iterator<Item = Input<'_>> {
    (1..=bytes.len()).map(move |piece| Input::new(Pipe { bytes, piece, stays_open }))
}

impl Call {
    fn assert_reads(&self, bytes: &[u8], stays_open: bool) {
        for mut input in inputs(bytes, stays_open) {
            let found = (self.read)(&mut input).map_err(|error| error.to_string());
            assert_eq!(found.as_deref(), Ok(self.expected), "{}", bytes.escape_ascii());
            assert!(stays_open || !input.has_more().unwrap(), "{}", bytes.escape_ascii());
        }
    }

    fn assert_refuses(&self, bytes: &[u8]) {
        for mut input in inputs(bytes, false) {
            let found = (self.read)(&mut input);
            assert!(found.is_err(), "{} gave {found:?}", bytes.escape_ascii());
        }
    }

    fn assert_reads_or_refuses(&self, bytes: &[u8]) {
        for found in inputs(bytes, false).filter_map(|mut input| (self.read)(&mut input).ok()) {
            assert_eq!(found, self.expected, "{}", bytes.escape_ascii());
        }
    }

    /// With either line end, and with or without a byte-order mark.
    fn judged_forms(&self) -> [String; 4] {
        let (lf, crlf) = (self.text.to_owned(), self.text.replace('\n', "\r\n"));
        [format!("\u{feff}{lf}"), format!("\u{feff}{crlf}"), lf, crlf]
    }
}

fn utf16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect())
}

#[test]
fn what_a_judge_holds_is_read_in_pieces_of_any_size() {
    for call in &CALLS {
        for text in call.judged_forms() {
            for ending in ["", "\n", "\r\n", "\x1a", "\r\n\x1a", "\n\x1a\r\n", "\r\n\r\n\n"] {
                call.assert_reads((text.trim_end().to_owned() + ending).as_bytes(), false);
            }
        }
    }
}

#[test]
fn no_call_waits_on_a_pipe_that_stays_open() {
    for call in &CALLS {
        call.judged_forms().iter().for_each(|text| call.assert_reads(text.as_bytes(), true));
    }
}

#[test]
fn other_saved_forms_are_read_by_the_cargo_build_and_never_misread_by_a_bundle() {
    for call @ Call { text, .. } in &CALLS {
        let changed = [("\n", "\r"), ("\n", "\r\r\n"), (" ", "\u{a0}")];
        let mut forms = changed.map(|(from, to)| text.replace(from, to).into_bytes()).to_vec();
        forms.extend(utf16(&format!("\u{feff}{text}")));
        // A no-break space in Latin-1.
        forms.push(text.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect());
        for bytes in forms {
            if cfg!(feature = "local") {
                call.assert_reads(&bytes, false);
            } else {
                call.assert_reads_or_refuses(&bytes);
            }
        }
    }
}

#[test]
fn no_value_is_invented() {
    let refuses = |text: &str, read: fn(&mut Input) -> Result<String>| {
        Call { text: "", read, expected: "" }.assert_refuses(text.as_bytes());
    };
    // An unknown symbol, a missing mark, a second mark, and an early end.
    for text in ["S.\n.?\n", "S .\n? .\n", "..\n.#\n", "S.\n.S\n", "S.\n.", "S.\n", "\n"] {
        refuses(text, |it| shown(it.grid([2, 2], &MAZE)));
    }
    for text in ["1 x", "1 256", "1 -1", "1 2.0", "1 2x", "1 -", "1\n"] {
        refuses(text, |it| shown(it.read::<[u8; 2]>()));
        refuses(text, |it| shown(it.table::<u8, 2>([1, 2])));
    }
    for text in ["12\n3x\n", "12\n3"] {
        refuses(text, |it| shown(it.digits([2, 2])));
    }
    for text in ["0 1", "1 3"] {
        refuses(text, |it| shown(it.cell([2, 2], 1)));
    }
    refuses("ab\nc\n", |it| shown(it.map()));
    refuses("ab\n", |it| picture(it, Until::Rows(2)));
    refuses("a\n", |it| shown(it.list::<char>(2)));
    refuses("a\n", |it| shown(it.list::<String>(2)));
    refuses("a\n", |it| shown(it.line().and(it.line())));
}

#[test]
fn utf16_with_no_mark_is_refused() {
    for call in &CALLS {
        utf16(call.text).iter().for_each(|bytes| call.assert_refuses(bytes));
    }
}
