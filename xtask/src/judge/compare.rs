//! Holds an output against the expected text: byte for byte, by lines or by tokens.

use itertools::Itertools;

use crate::judge::diff::{self, Difference};
use crate::judge::verdict::{Failure, Verdict};
use crate::settings::TextRule;
use crate::text;

/// Added to a tolerance, so that a number on its very edge is not lost to binary rounding.
const ROUNDING: f64 = 1e-15;

pub fn texts(rule: TextRule, expected: &[u8], actual: &[u8]) -> Result<(), Failure> {
    let shown = match rule {
        TextRule::Exact if expected == actual => None,
        TextRule::Exact => by_line(text::lines(expected), text::lines(actual), |a, b| a == b),
        TextRule::Lines { tolerance } => {
            let is_same = |expected: &[u8], actual: &[u8]| same_line(expected, actual, tolerance);
            by_line(trimmed_lines(expected), trimmed_lines(actual), is_same)
        }
        TextRule::Tokens { tolerance } => by_token(expected, actual, tolerance),
    };
    let Some(shown) = shown else { return Ok(()) };
    let only_spacing_differs = !matches!(rule, TextRule::Tokens { .. })
        && without_spacing(expected).eq(without_spacing(actual))
        && expected != actual;
    Err(match only_spacing_differs {
        true => Verdict::PresentationError.because(shown),
        false => Verdict::WrongAnswer.because(shown),
    })
}

/// The lines that differ, as a diff. `None` if there are none.
fn by_line<'a>(
    expected: impl Iterator<Item = &'a [u8]>,
    actual: impl Iterator<Item = &'a [u8]>,
    is_same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<String> {
    diff::show("line", differences(expected, actual, is_same))
}

/// The tokens that differ, as a diff. `None` if there are none.
fn by_token(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<String> {
    let is_same = |expected: &[u8], actual: &[u8]| same_token(expected, actual, tolerance);
    diff::show("token", differences(tokens(expected), tokens(actual), is_same))
}

fn differences<'a>(
    expected: impl Iterator<Item = &'a [u8]>,
    actual: impl Iterator<Item = &'a [u8]>,
    is_same: impl Fn(&[u8], &[u8]) -> bool,
) -> impl Iterator<Item = Difference<'a>> {
    (1..).zip(expected.zip_longest(actual)).filter_map(move |(number, pair)| {
        match pair.left_and_right() {
            (Some(expected), Some(actual)) if is_same(expected, actual) => None,
            (expected, actual) => Some(Difference { number, expected, actual }),
        }
    })
}

/// The blanks inside a line count, so it is split at each single space.
fn same_line(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> bool {
    let is_space = |byte: &u8| *byte == b' ';
    let mut pairs = expected.split(is_space).zip_longest(actual.split(is_space));
    pairs.all(|pair| pair.both().is_some_and(|(a, b)| same_token(a, b, tolerance)))
}

fn same_token(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> bool {
    let Some(tolerance) = tolerance else { return expected == actual };
    let number = |token| std::str::from_utf8(token).ok()?.parse::<f64>().ok();
    match (number(expected), number(actual)) {
        (_, Some(found)) if found.is_nan() => false,
        (Some(wanted), Some(found)) if wanted.is_finite() => {
            // The tolerance is absolute up to 1, and relative beyond.
            (found - wanted).abs() <= (tolerance + ROUNDING) * wanted.abs().max(1.0)
        }
        _ => expected == actual,
    }
}

/// The lines without their trailing blanks, and without the blank lines at the end.
fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text::lines(text.trim_ascii_end()).map(<[u8]>::trim_ascii_end)
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn without_spacing(text: &[u8]) -> impl Iterator<Item = &u8> {
    tokens(text).flatten()
}

#[cfg(test)]
mod tests {
    use crate::judge::compare::texts;
    use crate::judge::verdict::Verdict::{self, PresentationError, WrongAnswer};
    use crate::settings::TextRule;

    const TOKENS: TextRule = TextRule::Tokens { tolerance: None };
    const LINES: TextRule = TextRule::Lines { tolerance: None };

    fn verdict(rule: TextRule, expected: &str, actual: &str) -> Option<Verdict> {
        texts(rule, expected.as_bytes(), actual.as_bytes()).err().map(|failure| failure.verdict)
    }

    #[test]
    fn each_rule_forgives_its_own_kind_of_spacing() {
        let (right, spacing, wrong) = (None, Some(PresentationError), Some(WrongAnswer));
        let outputs = [
            ("1 2\nYes\n", [right, right, right]),
            ("1 2\nYes", [spacing, right, right]),
            ("1 2 \t\r\nYes\n\n \n", [spacing, right, right]),
            ("1  2\nYes\n", [spacing, spacing, right]),
            (" 1 2\nYes\n", [spacing, spacing, right]),
            ("1 2\n\nYes\n", [spacing, spacing, right]),
            ("1 2 Yes\n", [spacing, spacing, right]),
            ("12\nYes\n", [spacing, spacing, wrong]),
            ("1 2\nYES\n", [wrong; 3]),
            ("1.0 2\nYes\n", [wrong; 3]),
            ("1 2\n", [wrong; 3]),
            ("1 2\nYes\n0\n", [wrong; 3]),
            ("", [wrong; 3]),
        ];
        for (output, verdicts) in outputs {
            let rules = [TextRule::Exact, LINES, TOKENS];
            assert_eq!(
                rules.map(|rule| verdict(rule, "1 2\nYes\n", output)),
                verdicts,
                "{output:?}"
            );
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        let tolerance = Some(1e-6);
        let close =
            [("0", "-0.000001"), ("0.1", "0.100001"), ("2e9", "2000001999"), ("a 1", "a 1.")];
        let far =
            [("0", "0.0000011"), ("2e9", "2000002001"), ("a", "A"), ("1", "1x"), ("1", "1 1")];
        let unbounded =
            [("1", "NaN"), ("NaN", "NaN"), ("nan", "1"), ("1", "inf"), ("inf", "1e308")];
        for rule in [TextRule::Tokens { tolerance }, TextRule::Lines { tolerance }] {
            for (expected, actual) in close.into_iter().chain([("inf", "inf")]) {
                assert_eq!(verdict(rule, expected, actual), None, "{expected} {actual}");
            }
            for (expected, actual) in far.into_iter().chain(unbounded) {
                assert_eq!(
                    verdict(rule, expected, actual),
                    Some(WrongAnswer),
                    "{expected} {actual}"
                );
            }
        }
    }

    #[test]
    fn the_diff_skips_what_the_rule_forgives_and_counts_the_rest() {
        let detail =
            |rule, expected: &[u8], actual| texts(rule, expected, actual).unwrap_err().detail;
        let diff = detail(TOKENS, b"1 2\n3\n", b"1\n2 4");
        assert!(diff.contains("token 3") && !diff.contains("token 2"), "{diff}");
        let diff = detail(TextRule::Exact, &b"1\n".repeat(1000), b"1\n");
        assert!(diff.contains("line 2") && diff.ends_with("and 995 more"), "{diff}");
    }
}
