//! Shows a program's output to a person: short, and with nothing invisible.
//!
//! ```text
//! - expected, + actual
//! line 2 - X###X↵
//!        + X#·#X\r↵
//! ```

use std::ops::Range;

use console::{measure_text_width, style, Color};
use itertools::Itertools;

use crate::text;

/// The most lines that a diff shows.
const MAX_DIFFERENCES: usize = 4;

/// The most bytes of one line that a diff shows.
const WIDTH: usize = 100;

/// Of those, how many are kept for the first differing byte and what follows it.
const WIDTH_AFTER_DIFFERENCE: usize = 20;

/// How many bytes are shown from each end of a long line.
const LINE_END_BYTES: usize = 150;

/// A line or a token that differs, as a part of each text. A text that has ended has none.
pub struct Difference<'a> {
    pub expected: Option<&'a [u8]>,
    pub actual: Option<&'a [u8]>,
}

/// The first lines that differ, and a count of the rest. `None` if there are none.
pub fn of_lines<'a>(
    expected: &[u8],
    actual: &[u8],
    mut differences: impl Iterator<Item = Difference<'a>>,
) -> Option<String> {
    let mut rows = Vec::new();
    for difference in differences.by_ref().take(MAX_DIFFERENCES) {
        let shared = difference.shared_bytes();
        let side = |text, line: &[u8]| ShownLine {
            line_number: line_number(text, offset_in(text, line)),
            text: window(line, around(line, shared)),
            marks: None,
        };
        let old = difference.expected.map(|line| side(expected, line));
        let new = difference.actual.map(|line| side(actual, line));
        rows.extend(rows_of("line", old, new));
    }
    (!rows.is_empty()).then(|| framed(&rows, differences.count()))
}

/// The first token that differs, marked in its line, and a count of the rest. After a token that
/// is missing all others differ too, so they would tell nothing. `None` if there are none.
pub fn of_tokens<'a>(
    expected: &[u8],
    actual: &[u8],
    mut differences: impl Iterator<Item = Difference<'a>>,
) -> Option<String> {
    let first = differences.next()?;
    let side = |text: &[u8], token: &[u8]| {
        let offset = offset_in(text, token);
        let start = text[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let line = text::lines(&text[start..]).next().unwrap_or_default().trim_ascii_end();
        let at = offset - start;
        let shown = around(line, at + first.shared_bytes());
        let marked = at.max(shown.start)..(at + token.len()).min(shown.end);
        let width = |range: Range<usize>| measure_text_width(&visible(&line[range]));
        let indent = usize::from(shown.start > 0) + width(shown.start..marked.start);
        let marks = Some(" ".repeat(indent) + &"^".repeat(width(marked)));
        ShownLine { line_number: line_number(text, offset), text: window(line, shown), marks }
    };
    let old = first.expected.map(|token| side(expected, token));
    let new = first.actual.map(|token| side(actual, token));
    Some(framed(&rows_of("token", old, new), differences.count()))
}

impl Difference<'_> {
    /// How many bytes are the same at the start.
    fn shared_bytes(&self) -> usize {
        let pairs = self.expected.unwrap_or_default().iter().zip(self.actual.unwrap_or_default());
        pairs.take_while(|(a, b)| a == b).count()
    }
}

/// One text's half of a difference.
struct ShownLine {
    line_number: usize,
    text: String,
    /// The row that points at a token in `text`.
    marks: Option<String>,
}

fn rows_of(unit: &str, expected: Option<ShownLine>, actual: Option<ShownLine>) -> Vec<String> {
    let label =
        |side: &Option<ShownLine>| side.as_ref().map(|it| format!("line {}", it.line_number));
    let labels =
        [label(&expected), label(&actual).filter(|it| Some(it) != label(&expected).as_ref())];
    let width = labels.iter().flatten().map(String::len).max().unwrap_or(0);
    let sides = [(expected, '-', Color::Red), (actual, '+', Color::Green)];
    let mut rows = Vec::new();
    for (label, (side, sign, colour)) in labels.into_iter().zip(sides) {
        let (text, marks) = side.map_or((format!("(no {unit})"), None), |it| (it.text, it.marks));
        let text = style(format!("{sign} {text}")).fg(colour);
        rows.push(format!("{:width$} {text}", label.unwrap_or_default()));
        rows.extend(marks.map(|marks| format!("{:width$}   {marks}", "")));
    }
    rows
}

fn framed(rows: &[String], more: usize) -> String {
    let legend = format!("{}, {}", style("- expected").red(), style("+ actual").green());
    let rest = if more > 0 { format!("\nand {more} more") } else { String::new() };
    format!("{legend}\n{}{rest}", rows.join("\n"))
}

/// Where `part`, which is a slice of `text`, starts in it.
fn offset_in(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Counted from 1.
fn line_number(text: &[u8], offset: usize) -> usize {
    1 + text[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

/// The [`WIDTH`] bytes of a line that show the one at `focus`.
fn around(line: &[u8], focus: usize) -> Range<usize> {
    let start = match focus.saturating_sub(WIDTH - WIDTH_AFTER_DIFFERENCE) {
        0 => 0,
        start => boundary(line, start),
    };
    start..boundary(line, start + WIDTH).min(line.len())
}

/// The first place from `at` that lies between two characters.
fn boundary(line: &[u8], at: usize) -> usize {
    // In UTF-8, a character's first byte is followed by up to three of the form 10xxxxxx.
    let is_inside_character = |at: usize| line.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (at..=at + 3).find(|&at| !is_inside_character(at)).unwrap_or(at)
}

fn window(line: &[u8], shown: Range<usize>) -> String {
    let dots = |is_cut| if is_cut { "…" } else { "" };
    let (before, after) = (dots(shown.start > 0), dots(shown.end < line.len()));
    format!("{before}{}{after}", visible(&line[shown]))
}

/// Spells out white space, control characters and bytes that are not UTF-8. No two texts look
/// the same afterwards.
pub fn visible(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' ' => shown.push('·'),
                '\n' => shown.push('↵'),
                '·' | '↵' => shown.extend(character.escape_unicode()),
                '"' | '\'' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// So many of a text's `first` and `last` lines.
pub fn abridged(text: &[u8], first: usize, last: usize) -> String {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.lines();
    let start = lines.by_ref().take(first).collect_vec();
    let end = lines.by_ref().rev().take(last).collect_vec();
    let gap = lines.next().map(|_| "…");
    start.into_iter().chain(gap).chain(end.into_iter().rev()).map(safe_line).join("\n")
}

/// The line without the middle of a long one, and without what could upset a terminal.
fn safe_line(line: &str) -> String {
    if line.len() <= 3 * LINE_END_BYTES {
        return text::escaped(line);
    }
    let [from, to] =
        [LINE_END_BYTES, line.len() - LINE_END_BYTES].map(|at| boundary(line.as_bytes(), at));
    text::escaped(&format!("{}…{}", &line[..from], &line[to..]))
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).join("\n")
}

#[cfg(test)]
mod tests {
    use crate::judge::diff::{abridged, of_lines, of_tokens, visible, Difference};

    #[test]
    fn nothing_stays_invisible() {
        let text = "a \t\r\u{a0}\u{feff}█·\\\x1b\n".as_bytes();
        assert_eq!(visible(text), r"a·\t\r\u{a0}\u{feff}█\u{b7}\\\u{1b}↵");
        assert_eq!(visible(b"\xff"), r"\xff");
    }

    #[test]
    fn a_long_line_is_cut_around_the_difference() {
        let line = |middle| format!("{0}{middle}{0}", "█".repeat(5000));
        let [old, new] = ["old", "new"].map(line).map(String::into_bytes);
        let found = || [Difference { expected: Some(&old), actual: Some(&new) }].into_iter();
        for diff in [of_lines(&old, &new, found()), of_tokens(&old, &new, found())] {
            let diff = diff.unwrap();
            assert!(diff.contains("█old█") && diff.contains("█new█"), "{diff}");
            assert!(diff.len() < 500 && !diff.contains(r"\x"), "{diff}");
        }
    }

    #[test]
    fn a_long_text_keeps_its_ends() {
        assert_eq!(abridged(b"1\n2\n3\n4\n5\x1b\n", 1, 2), "1\n…\n4\n5\\u{1b}");
        assert_eq!(abridged(b"1\n2\n", 1, 2), "1\n2");
        let shown = abridged(format!("a{}z", "█".repeat(5000)).as_bytes(), 0, 1);
        assert!(shown.starts_with("a█") && shown.ends_with("█z") && shown.len() < 400, "{shown}");
    }
}
