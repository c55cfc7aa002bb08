//! Which ways of laying rows out on lines are read, and which are refused as a likely slip.

use gridcore::{Input, Result, Table};
use itertools::Itertools;

use crate::files::{in_pieces, saved, IS_STRICT};
use crate::random::for_seeds;

const HINT: &str = "the sides may be swapped";
const OWN_LINE: &str = "expected the first row on a line of its own";

#[test]
fn only_the_three_ambiguous_forms_are_refused() {
    for_seeds(4000, |rng| {
        let size @ [levels, rows, columns] = [rng.usize(1..3), rng.usize(1..7), rng.usize(1..4)];
        let digits = Table::from_fn(size, |_| rng.u8(..2));
        let (is_spaced, has_head, has_tail) = (rng.bool(), rng.u8(..4) == 0, rng.u8(..3) == 0);
        let cells = digits.values().collect_vec();
        let mut texts =
            cells.chunks(columns).map(|row| row.iter().join(if is_spaced { " " } else { "" }));

        let (mut lines, mut cells_on_line) = (Vec::new(), Vec::new());
        let regular = rng.bool().then(|| rng.usize(1..4));
        while texts.len() > 0 {
            let count = regular.unwrap_or_else(|| rng.usize(1..4)).min(texts.len());
            lines.push(texts.by_ref().take(count).join(" "));
            cells_on_line.push(count * columns);
        }
        let head = if has_head { "9 " } else { "9\n " };
        let tail = if has_tail { " 7" } else { " \n7" };
        let text = format!("{head}{}{tail}", lines.join(rng.choice(["\n", " \n\n\t"]).unwrap()));

        let every_line_has = |count| !has_head && cells_on_line.iter().all(|&it| it == count);
        let is_swapped = rows != columns && every_line_has(rows) && !has_tail;
        let has_surplus = every_line_has(columns) && has_tail;
        let ends_header = has_head && !has_tail && lines.len() == levels * rows;
        let refusal = match () {
            _ if levels * rows == 1 => None,
            _ if is_spaced && columns > 1 && (is_swapped || has_surplus) => Some(HINT),
            _ => ends_header.then_some(OWN_LINE),
        };
        let refusal = refusal.filter(|_| IS_STRICT);

        let bytes = saved(rng, &text);
        let mut check = |read: &dyn Fn(&mut Input) -> Result<bool>| {
            let mut input = Input::new(in_pieces(rng, &bytes));
            input.read::<u8>().unwrap();
            match read(&mut input) {
                Ok(is_right) => {
                    assert!(is_right && refusal.is_none(), "{size:?} {text:?}");
                    assert_eq!(input.read::<u8>().unwrap(), 7);
                }
                Err(error) => {
                    let is_expected = refusal.is_some_and(|end| error.to_string().ends_with(end));
                    assert!(is_expected, "{text:?}: {error}");
                }
            }
        };
        check(&|input| Ok(input.digits(size)? == digits));
        check(&|input| Ok(input.table(size)? == digits.map(|digit| char::from(b'0' + digit))));
        check(&|input| Ok(input.plain_grid(size, "0", "1")? == digits.select(|digit| digit == 0)));
        if is_spaced {
            check(&|input| Ok(input.table(size)? == digits));
        }
    });
}

#[test]
#[cfg(feature = "local")]
fn a_size_the_wrong_way_round_is_named_as_the_likely_cause() {
    for (text, message) in [
        ("4 2\na b c d\ne f g h", "line 2: found lines of 4 cells, expected 2"),
        ("3 2\na b c\nd e f", "line 2: row has 1 cell, expected 2"),
        ("2 3\na b\nc d\ne f", "line 2: row has 2 cells, expected 3"),
        ("2 2\na b\nc d e", r#"line 3: found "e", expected the end of the last row"#),
    ] {
        let mut input = Input::new(text.as_bytes());
        let error = input.read().and_then(|size| input.table::<char, 2>(size)).unwrap_err();
        assert_eq!(error.to_string(), format!("{message}; {HINT}"));
    }
}

#[test]
#[cfg(feature = "local")]
fn a_forgotten_header_field_is_no_row() {
    let read = |text: &str| {
        let mut input = Input::new(text.as_bytes());
        input.read().and_then(|size| input.digits::<2>(size)).map_err(|error| error.to_string())
    };
    let refusal = format!("line 1: found more on the header's line, {OWN_LINE}");
    for text in ["2 2 10\n12\n34\n", "2 2 1 0\n1 2\n3 4\n", "3 1 7\r\n1\r\n2\r\n3\r\n"] {
        assert_eq!(read(text), Err(refusal.clone()), "{text:?}");
    }
    assert_eq!(read("2 2 12 34\n").unwrap().to_string(), "12\n34\n");
}
