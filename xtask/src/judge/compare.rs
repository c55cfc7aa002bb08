//! Holds an output against the expected text: byte for byte, by lines or by tokens.

use itertools::Itertools;

use crate::judge::diff::{self, Difference};
use crate::judge::numbers;
use crate::judge::verdict::{Outcome, Verdict};
use crate::settings::{Spacing, TextRule};
use crate::text;

const ONLY_CASE: &str = "only letter case differs: set `ignore-case = true` if the judge allows it";

pub fn texts(rule: TextRule, expected: &[u8], actual: &[u8]) -> Outcome {
    // Under a tolerance even the same text can fail, by holding NaN.
    if expected == actual && rule.tolerance.is_none() {
        return Ok(());
    }
    let found = differences(rule, expected, actual);
    let shown = match rule.spacing {
        Spacing::Tokens => diff::of_tokens(expected, actual, found),
        _ => diff::of_lines(expected, actual, found),
    };
    let Some(shown) = shown else { return Ok(()) };

    let any_case = TextRule { ignores_case: true, ..rule };
    let only_spacing_differs = rule.spacing != Spacing::Tokens
        && tokens(expected).flatten().eq(tokens(actual).flatten())
        && expected != actual;
    Err(if differences(any_case, expected, actual).next().is_none() {
        Verdict::WrongAnswer.because(ONLY_CASE).and(&shown)
    } else if only_spacing_differs {
        Verdict::PresentationError.because(shown)
    } else {
        Verdict::WrongAnswer.because(shown)
    })
}

fn differences<'a>(
    rule: TextRule,
    expected: &'a [u8],
    actual: &'a [u8],
) -> impl Iterator<Item = Difference<'a>> {
    let pairs = pieces(rule.spacing, expected).zip_longest(pieces(rule.spacing, actual));
    pairs.filter_map(move |pair| match pair.left_and_right() {
        (Some(expected), Some(actual)) if same_piece(rule, expected, actual) => None,
        (expected, actual) => Some(Difference { expected, actual }),
    })
}

/// The lines or the tokens that are held against each other.
fn pieces(spacing: Spacing, text: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    let trimmed_lines = text::lines(text.trim_ascii_end()).map(<[u8]>::trim_ascii_end);
    match spacing {
        Spacing::Exact => Box::new(text::lines(text)),
        Spacing::Lines => Box::new(trimmed_lines),
        Spacing::TokensByLine => Box::new(trimmed_lines.filter(|line| !line.is_empty())),
        Spacing::Tokens => Box::new(tokens(text)),
    }
}

fn same_piece(rule: TextRule, expected: &[u8], actual: &[u8]) -> bool {
    let is_space = |byte: &u8| *byte == b' ';
    match rule.spacing {
        Spacing::Exact | Spacing::Tokens => same_token(rule, expected, actual),
        // The blanks inside a line count, so it is split at each single space.
        Spacing::Lines => same_tokens(rule, expected.split(is_space), actual.split(is_space)),
        Spacing::TokensByLine => same_tokens(rule, tokens(expected), tokens(actual)),
    }
}

fn same_tokens<'a, T: Iterator<Item = &'a [u8]>>(rule: TextRule, expected: T, actual: T) -> bool {
    let mut pairs = expected.zip_longest(actual);
    pairs.all(|pair| pair.both().is_some_and(|(a, b)| same_token(rule, a, b)))
}

fn same_token(rule: TextRule, expected: &[u8], actual: &[u8]) -> bool {
    match rule.tolerance.and_then(|tolerance| numbers::are_close(expected, actual, tolerance)) {
        Some(are_close) => are_close,
        None if rule.ignores_case => expected.eq_ignore_ascii_case(actual),
        None => expected == actual,
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

#[cfg(test)]
mod tests {
    use crate::judge::compare::texts;
    use crate::judge::verdict::Verdict::{self, PresentationError, WrongAnswer};
    use crate::settings::Spacing::{self, Exact, Lines, Tokens, TokensByLine};
    use crate::settings::{TextRule, Tolerance};

    const ALL: [Spacing; 4] = [Exact, Lines, TokensByLine, Tokens];

    fn verdict(rule: TextRule, expected: &str, actual: &str) -> Option<Verdict> {
        texts(rule, expected.as_bytes(), actual.as_bytes()).err().map(|failure| failure.verdict)
    }

    fn detail(spacing: Spacing, expected: &str, actual: &str) -> String {
        let outcome = texts(TextRule::strict(spacing), expected.as_bytes(), actual.as_bytes());
        console::strip_ansi_codes(&outcome.unwrap_err().detail).into_owned()
    }

    #[test]
    fn each_rule_forgives_its_own_kind_of_spacing() {
        let (right, spacing, wrong) = (None, Some(PresentationError), Some(WrongAnswer));
        let outputs = [
            ("1 2\nYes\n", [right; 4]),
            ("1 2\nYes", [spacing, right, right, right]),
            ("1 2 \t\r\nYes\n\n \n", [spacing, right, right, right]),
            ("1  2\nYes\n", [spacing, spacing, right, right]),
            (" 1 2\nYes\n", [spacing, spacing, right, right]),
            ("1 2\n\nYes\n", [spacing, spacing, right, right]),
            ("1 2 Yes\n", [spacing, spacing, spacing, right]),
            ("12\nYes\n", [spacing, spacing, spacing, wrong]),
            ("1 2\nYES\n", [wrong; 4]),
            ("1.0 2\nYes\n", [wrong; 4]),
            ("1 2\n", [wrong; 4]),
            ("1 2\nYes\n0\n", [wrong; 4]),
            ("", [wrong; 4]),
        ];
        for (output, verdicts) in outputs {
            let found = ALL.map(|it| verdict(TextRule::strict(it), "1 2\nYes\n", output));
            assert_eq!(found, verdicts, "{output:?}");
        }
    }

    #[test]
    fn case_can_be_ignored_and_is_named_where_it_is_not() {
        for spacing in ALL {
            let rule = TextRule { ignores_case: true, ..TextRule::strict(spacing) };
            assert_eq!(verdict(rule, "1 Yes\n", "1 YES\n"), None);
            assert_eq!(verdict(rule, "1 Yes\n", "2 YES\n"), Some(WrongAnswer));
            assert!(detail(spacing, "1 Yes\n", "1 YES\n").starts_with("only letter case"));
            assert!(!detail(spacing, "1 Yes\n", "2 YES\n").contains("case"));
        }
    }

    #[test]
    fn a_tolerance_is_only_for_finite_numbers() {
        let tolerance = Some(Tolerance { absolute: 1e-6, relative: 1e-6 });
        let close = [("a 1", "a 1.0000001"), ("inf", "inf")];
        let far = [("a", "A"), ("1", "1x"), ("1", "1 1"), ("NaN", "NaN"), ("inf", "1e308")];
        for spacing in [Lines, TokensByLine, Tokens] {
            let rule = TextRule { tolerance, ..TextRule::strict(spacing) };
            let verdict = |(expected, actual)| verdict(rule, expected, actual);
            assert_eq!(close.map(verdict), [None; 2]);
            assert_eq!(far.map(verdict), [Some(WrongAnswer); 5]);
        }
    }

    #[test]
    fn a_wrong_token_is_marked_in_its_line() {
        let shown = "- expected, + actual\n\
                     line 2 - #2:·30·4\n             ^^\n\
                     line 3 + #2:·4\n             ^\n\
                     and 1 more";
        assert_eq!(detail(Tokens, "#1: 2\n#2: 30 4\n", "#1:\n2\n#2: 4\n"), shown);
        assert!(detail(Tokens, "1\n2\n", "1\n").ends_with("+ (no token)"));
    }

    #[test]
    fn the_diff_skips_what_the_rule_forgives_and_counts_the_rest() {
        let diff = detail(TokensByLine, "1  2\n3\n", "1 2\n\n4\n");
        assert!(diff.ends_with("actual\nline 2 - 3\nline 3 + 4"), "{diff}");
        let diff = detail(Exact, &"1\n".repeat(1000), "1\n");
        assert!(diff.contains("line 2") && diff.ends_with("and 995 more"), "{diff}");
    }
}
