//! Compares two tokens as numbers, under a tolerance.

use crate::settings::Tolerance;

/// Added to a tolerance, so that a number on its very edge is not lost to binary rounding.
const ROUNDING: f64 = 1e-15;

/// `None` unless they are to be compared as numbers.
pub fn are_close(expected: &[u8], actual: &[u8], tolerance: Tolerance) -> Option<bool> {
    let (expected, actual) = (str::from_utf8(expected).ok()?, str::from_utf8(actual).ok()?);
    let (wanted, found) = (expected.parse::<f64>().ok()?, actual.parse::<f64>().ok()?);
    if found.is_nan() {
        return Some(false);
    }
    if !wanted.is_finite() || !found.is_finite() {
        return None;
    }
    let allowed = tolerance.absolute.max(tolerance.relative * wanted.abs());
    // An f64 holds only 16 digits, so these two cases do without it.
    if allowed == 0.0 {
        return Some(wanted == found && digits(expected) == digits(actual));
    }
    Some(match (expected.parse::<i128>(), actual.parse::<i128>()) {
        (Ok(wanted), Ok(found)) => wanted.abs_diff(found) as f64 <= allowed * (1.0 + ROUNDING),
        _ => (found - wanted).abs() <= allowed + ROUNDING * wanted.abs(),
    })
}

/// A number's significant digits: `15` for both `-0.0150` and `1.5e3`.
fn digits(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['+', '-', '.'], "").trim_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use crate::judge::numbers::are_close;
    use crate::settings::Tolerance;

    #[test]
    fn each_kind_of_tolerance_passes_its_own_numbers() {
        let [either, absolute, relative, none] = [[1e-6, 1e-6], [1e-6, 0.0], [0.0, 1e-6], [0.0; 2]]
            .map(|[absolute, relative]| Tolerance { absolute, relative });
        let huge = "1".repeat(50);
        let cases = [
            ("0", "-0.000001", [true, true, false, false]),
            ("0.1", "0.100001", [true, true, false, false]),
            ("0", "0.0000011", [false; 4]),
            ("2e9", "2000001999", [true, false, true, false]),
            ("2000000000", "2000002000", [true, false, true, false]),
            ("2000000000", "2000002001", [false; 4]),
            ("1000000000000000000", "1000000000000000001", [true, false, true, false]),
            ("1000000000000000000", "1000000000000000500", [true, false, true, false]),
            ("1500", "+1.50e3", [true; 4]),
            ("0", "-0.0", [true; 4]),
            ("-1000.5", "-1000.5001", [true, false, true, false]),
            ("-2000000000", "-2000002000", [true, false, true, false]),
            ("-0.1", "-0.100001", [true, true, false, false]),
            ("15", "-15", [false; 4]),
            (&huge, &huge, [true; 4]),
            ("1", "NaN", [false; 4]),
            ("NaN", "NaN", [false; 4]),
        ];
        for (expected, actual, passes) in cases {
            let close = |tolerance| are_close(expected.as_bytes(), actual.as_bytes(), tolerance);
            let found = [either, absolute, relative, none].map(close);
            assert_eq!(found, passes.map(Some), "{expected} {actual}");
        }
        let next = format!("{}2", &huge[1..]);
        assert_eq!(are_close(huge.as_bytes(), next.as_bytes(), none), Some(false));
    }
}
