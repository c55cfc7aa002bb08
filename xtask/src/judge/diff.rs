//! Shows a program's output to a person: short, and with nothing invisible.
//!
//! ```text
//! - expected, + actual
//! line 2 - X###X↵
//!        + X#·#X\r↵
//! ```

use console::style;
use itertools::Itertools;

/// The most differences that a diff shows.
const MAX_DIFFERENCES: usize = 4;

/// The most bytes of one line that a diff shows.
const WIDTH: usize = 100;

/// Of those, how many are kept for the first differing byte and what follows it.
const WIDTH_AFTER_DIFFERENCE: usize = 20;

/// The most columns of one line that an excerpt shows.
const EXCERPT_WIDTH: usize = 300;

/// A line or a token that differs. One side lacks it where that text has ended.
pub struct Difference<'a> {
    /// Counted from 1.
    pub number: usize,
    pub expected: Option<&'a [u8]>,
    pub actual: Option<&'a [u8]>,
}

/// The first differences, each called a `unit`, and a count of the rest. `None` if there are none.
pub fn show<'a>(unit: &str, differences: impl Iterator<Item = Difference<'a>>) -> Option<String> {
    let mut differences = differences.peekable();
    differences.peek()?;
    let mut shown = vec![format!("{}, {}", style("- expected").red(), style("+ actual").green())];
    for Difference { number, expected, actual } in differences.by_ref().take(MAX_DIFFERENCES) {
        let pairs = expected.unwrap_or_default().iter().zip(actual.unwrap_or_default());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        let from = shared.saturating_sub(WIDTH - WIDTH_AFTER_DIFFERENCE);
        let side = |text: Option<_>| text.map_or(format!("(no {unit})"), |it| window(it, from));
        let label = format!("{unit} {number}");
        shown.push(format!("{label} {}", style(format!("- {}", side(expected))).red()));
        let blank = " ".repeat(label.len());
        shown.push(format!("{blank} {}", style(format!("+ {}", side(actual))).green()));
    }
    match differences.count() {
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    Some(shown.join("\n"))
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

/// The start of a text, as it is but for control characters, which could upset a terminal.
pub fn excerpt(text: &[u8], max_lines: usize) -> String {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.lines().map(|line| {
        let line = line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
        console::truncate_str(&line, EXCERPT_WIDTH, "…").into_owned()
    });
    let shown = lines.by_ref().take(max_lines).join("\n");
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n… and {more} more lines"),
    }
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).join("\n")
}

/// [`WIDTH`] bytes of a line from about `from`, cut between characters.
fn window(line: &[u8], from: usize) -> String {
    // In UTF-8, a character's first byte is followed by up to three of the form 10xxxxxx.
    let is_inside_character = |at: usize| line.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let boundary = |at: usize| (at..at + 3).find(|&at| !is_inside_character(at)).unwrap_or(at);
    let start = if from == 0 { 0 } else { boundary(from) };
    let end = boundary(start + WIDTH).min(line.len());
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), visible(&line[start..end]), dots(end < line.len()))
}

#[cfg(test)]
mod tests {
    use crate::judge::diff::{show, visible, Difference};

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
        let difference = Difference { number: 1, expected: Some(&old), actual: Some(&new) };
        let diff = show("line", [difference].into_iter()).unwrap();
        assert!(diff.contains("█old█") && diff.contains("█new█"), "{diff}");
        assert!(diff.len() < 400 && !diff.contains(r"\x"), "{diff}");
    }
}
