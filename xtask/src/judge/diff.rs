//! Shows a program's output to a person: short, and with nothing invisible.
//!
//! ```text
//! - expected, + actual
//! line 2 - X###X↵
//!        + X#·#X\r↵
//! ```

use console::style;
use itertools::{EitherOrBoth, Itertools};

/// The first lines that differ. Line is held against line, as suits answers and pictures.
pub fn first_difference(expected: &[u8], actual: &[u8]) -> String {
    const MAX_LINES: usize = 4;
    let mut differing = (lines(expected).zip_longest(lines(actual)).enumerate())
        .filter(|(_, pair)| !matches!(pair, EitherOrBoth::Both(old, new) if old == new));
    let mut shown = vec![format!("{}, {}", style("- expected").red(), style("+ actual").green())];
    for (index, pair) in differing.by_ref().take(MAX_LINES) {
        let (old, new) = pair.left_and_right();
        let shared = old.unwrap_or_default().iter().zip(new.unwrap_or_default());
        let from = shared.take_while(|(a, b)| a == b).count().saturating_sub(WIDTH - 20);
        let show = |line: Option<&[u8]>| line.map_or("(no line)".into(), |l| window(l, from));
        let label = format!("line {}", index + 1);
        shown.push(format!("{label} {}", style(format!("- {}", show(old))).red()));
        let blank = " ".repeat(label.len());
        shown.push(format!("{blank} {}", style(format!("+ {}", show(new))).green()));
    }
    match differing.count() {
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown.join("\n")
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
        console::truncate_str(&line, 3 * WIDTH, "…").into_owned()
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

/// The lines of a text, each with its line end.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The most bytes of one line that a diff shows.
const WIDTH: usize = 100;

fn window(line: &[u8], from: usize) -> String {
    let is_inside_character = |at: usize| line.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let boundary = |at: usize| (at..at + 3).find(|&at| !is_inside_character(at)).unwrap_or(at);
    let start = if from == 0 { 0 } else { boundary(from) };
    let end = boundary(start + WIDTH).min(line.len());
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), visible(&line[start..end]), dots(end < line.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_stays_invisible() {
        let text = "a \t\r\u{a0}\u{feff}█·\\\x1b\n".as_bytes();
        assert_eq!(visible(text), r"a·\t\r\u{a0}\u{feff}█\u{b7}\\\u{1b}↵");
        assert_eq!(visible(b"\xff"), r"\xff");
    }

    #[test]
    fn a_long_line_is_cut_around_the_difference() {
        let line = |middle| format!("{0}{middle}{0}", "█".repeat(5000));
        let diff = first_difference(line("old").as_bytes(), line("new").as_bytes());
        assert!(diff.contains("█old█") && diff.contains("█new█"), "{diff}");
        assert!(diff.len() < 400 && !diff.contains(r"\x"), "{diff}");
    }

    #[test]
    fn many_differences_are_counted() {
        let diff = first_difference(&b"1\n".repeat(1000), b"1\n");
        assert!(diff.contains("line 2") && diff.ends_with("and 995 more"), "{diff}");
    }
}
