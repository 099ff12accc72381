//! The number that an end of a scored game is worth.
//!
//! Scores are only ever compared, never added, and they are compared exactly as they are written. A float would take
//! `0.1` and `0.10000000000000001` for one score, so a score is kept in decimal.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::base::error::Error;
use crate::base::text::quoted;

/// The most significant digits that a score may have. So many always fit in an `i128`.
const MOST_DIGITS: usize = 38;
/// The most zeros that are written out. With more, a score is shown with an exponent.
const MOST_ZEROS: i32 = 20;

/// A whole or decimal number of up to 38 digits. The first player wants it high, and the second wants it low.
///
/// ```
/// use grundy::Score;
///
/// let score: Score = "+4.50".parse()?;
/// assert!(Score::from(4) < score);
/// assert_eq!(score.to_string(), "4.5");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    /// The significant digits, with no zero at their end, so that equal scores have equal fields.
    digits: i128,
    /// The power of ten that they are multiplied by.
    exponent: i32,
}

impl Score {
    fn new(mut digits: i128, mut exponent: i32) -> Self {
        if digits == 0 {
            return Self::default();
        }
        while digits % 10 == 0 {
            digits /= 10;
            exponent += 1;
        }
        Self { digits, exponent }
    }

    /// The score that `text` spells, such as `7`, `-0.5`, `+1` or `1e-3`. A typographic minus sign counts too.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let text = text.trim();
        let negated = text.strip_prefix(['-', '−', '–']);
        let unsigned = negated.or(text.strip_prefix('+')).unwrap_or(text);
        let (number, power) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let all = || whole.bytes().chain(fraction.bytes());
        if all().next().is_none() || !all().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let significant = all().skip_while(|&byte| byte == b'0');
        if significant.clone().count() > MOST_DIGITS {
            return None;
        }
        let digits = significant.fold(0, |digits: i128, byte| 10 * digits + i128::from(byte - b'0'));
        let exponent = i32::from(power.parse::<i16>().ok()?) - i32::from(i16::try_from(fraction.len()).ok()?);
        Some(Self::new(if negated.is_some() { -digits } else { digits }, exponent))
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        // Parsing rounds correctly, where multiplying by a power of ten would not. It cannot fail on such a text.
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    /// The number of significant digits.
    fn len(self) -> u32 {
        self.digits.unsigned_abs().checked_ilog10().map_or(0, |power| power + 1)
    }

    /// What orders scores of one sign by their size: the place of the first digit, and then all the digits.
    fn magnitude(self) -> (i32, u128) {
        let padding = 10u128.pow(MOST_DIGITS as u32 - self.len());
        (self.exponent + self.len() as i32, self.digits.unsigned_abs() * padding)
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.digits.signum().cmp(&other.digits.signum()).then_with(|| {
            let by_size = self.magnitude().cmp(&other.magnitude());
            if self.digits < 0 { by_size.reverse() } else { by_size }
        })
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Score {
    fn from(number: i64) -> Self {
        Self::new(number.into(), 0)
    }
}

impl FromStr for Score {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text).ok_or_else(|| {
            Error::input(format!("{} is no score", quoted(text)))
                .with_help(format!("write a whole or decimal number of up to {MOST_DIGITS} digits"))
        })
    }
}

/// The shortest way to write the score, which is also a number in JSON.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.digits < 0 { "-" } else { "" };
        let digits = self.digits.unsigned_abs().to_string();
        let before_point = digits.len() as i32 + self.exponent;
        let zeros = |count: i32| "0".repeat(count as usize);
        let text = if self.exponent > MOST_ZEROS || before_point < -MOST_ZEROS {
            format!("{sign}{digits}e{}", self.exponent)
        } else if self.exponent >= 0 {
            format!("{sign}{digits}{}", zeros(self.exponent))
        } else if before_point > 0 {
            let (whole, fraction) = digits.split_at(before_point as usize);
            format!("{sign}{whole}.{fraction}")
        } else {
            format!("{sign}0.{}{digits}", zeros(-before_point))
        };
        f.pad(&text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn scores_that_are_one_float_stay_apart() {
        let ascending =
            ["-1e400", "-9007199254740993", "-9007199254740992", "0", "0.1", "0.10000000000000001", "1e400"];
        let scores = ascending.map(|text| Score::from_text(text).unwrap());
        assert!(scores.is_sorted_by(|a, b| a < b));
        assert_eq!(scores.map(|score| score.to_string()), ascending);
    }

    #[test]
    fn only_a_number_is_a_score() {
        for text in ["", "-", ".", "e5", "1e", "1.2.3", "--1", "inf", "NaN", "1/2", "0x10", &"1".repeat(39)] {
            assert_eq!(Score::from_text(text), None, "{text}");
        }
        assert_eq!(Score::from_text(" −2.0 "), Some(Score::from(-2)));
        assert_eq!(Score::from_text("-0.0"), Some(Score::from(0)));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn short_scores_are_ordered_and_written_as_floats_are(texts in ["-?[0-9]{1,4}(\\.[0-9]{0,4})?(e-?[0-9])?"; 2]) {
            let [a, b] = texts.each_ref().map(|text| Score::from_text(text).unwrap());
            let [x, y] = texts.each_ref().map(|text| text.parse::<f64>().unwrap() + 0.0);
            prop_assert_eq!(Some(a.cmp(&b)), x.partial_cmp(&y));
            prop_assert_eq!(a.to_string(), x.to_string());
            prop_assert_eq!(a.to_f64(), x);
        }
    }
}
