//! The number in the text of a position, which may be a score, or just the size of a heap.

use crate::read::game::attributes::is_among;
use crate::theory::value::Score;

/// The words that say that the number after them is a score.
const SCORE_WORDS: &[&str] =
    &["score", "payoff", "utility", "reward", "eval", "minimax", "得分", "分数", "分數", "效用", "收益"];
/// The words that pick one number among several, but may also stand before a Grundy value or a heap.
const VALUE_WORDS: &[&str] = &["value", "val", "v", "u", "result", "值"];

/// A number that stands by itself in a text, or a list of them such as `(1, -1)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Number<'a> {
    /// How the first is written.
    pub(super) text: &'a str,
    /// There is at least one.
    pub(super) values: Vec<Score>,
    /// Whether all are written with a decimal point.
    pub(super) is_decimal: bool,
    /// The word before it on its line, and the word after it. Either may be empty.
    pub(super) before: &'a str,
    after: &'a str,
    /// Whether a colon or an equals sign stands before it.
    is_assigned: bool,
}

impl Number<'_> {
    /// The number, or the first of the list.
    pub(super) fn score(&self) -> Score {
        self.values[0]
    }

    /// Whether the text calls it a score.
    pub(super) fn is_called_a_score(&self) -> bool {
        is_among(self.before.as_bytes(), SCORE_WORDS)
    }

    /// Whether the text calls it a value, or by another word that may mean a score.
    pub(super) fn is_called_a_value(&self) -> bool {
        is_among(self.before.as_bytes(), VALUE_WORDS)
    }

    /// Whether it is written with a plus or a minus.
    pub(super) fn has_sign(&self) -> bool {
        self.text.starts_with('+') || self.score() < Score::default()
    }

    /// Whether it is written in the same way as `other`, as `0 left` and `3 left` are.
    pub(super) fn is_like(&self, other: &Number<'_>) -> bool {
        let is_same = |a: &str, b: &str| a.trim_end_matches('s').eq_ignore_ascii_case(b.trim_end_matches('s'));
        let has_same_words =
            is_same(self.before, other.before) || (!self.after.is_empty() && is_same(self.after, other.after));
        has_same_words && (self.values.len() > 1) == (other.values.len() > 1)
    }
}

/// Every number in `text`. One that is part of a name, as in `n17`, `end-2` or `1-0`, does not count.
pub(super) fn all_in(text: &str) -> Vec<Number<'_>> {
    let mut found = Vec::new();
    for line in text.lines() {
        // Where the last number ends, if the next could belong to its list.
        let mut list_end = None;
        for (start, token) in tokens(line) {
            let before = line[..start].trim_end();
            let value = if has_detached_minus(before) {
                Score::from_text(&format!("-{token}"))
            } else {
                Score::from_text(token)
            };
            let Some(value) = value else { continue };
            let end = start + token.len();
            let is_decimal = token.contains('.');
            let after = first_word(&line[end..]);
            let is_next_item = list_end.is_some_and(|at| matches!(line[at..start].trim(), "," | ";" | "，" | ""));
            match found.last_mut() {
                Some(Number { values, is_decimal: are_decimal, after: last, .. }) if is_next_item => {
                    values.push(value);
                    *are_decimal &= is_decimal;
                    *last = after;
                }
                _ => found.push(Number {
                    text: token,
                    values: vec![value],
                    is_decimal,
                    before: last_word(before),
                    is_assigned: before.ends_with([':', '=', '：']),
                    after,
                }),
            }
            list_end = Some(end);
        }
    }
    found
}

/// Whether the text `before` a number ends in its minus sign, as in `-$12`, `－12` or a line `- 12`.
fn has_detached_minus(before: &str) -> bool {
    let before_currency = before.strip_suffix(['$', '€', '£', '¥']);
    before.ends_with('－')
        || before.trim_start() == "-"
        || before_currency.is_some_and(|rest| rest.ends_with(['-', '−']))
}

/// The number in `text` that could be a score. Of several, it is the one that a word calls so, else the only one with a
/// sign, else a last line that is nothing but a number and is no row of a board, else the only one after a colon.
pub(super) fn score_in<'a>(text: &'a str) -> Option<Number<'a>> {
    let mut numbers = all_in(text);
    numbers.retain(|number| !is_among(number.before.as_bytes(), &["player", "玩家"]));
    let first = |is_wanted: fn(&Number<'a>) -> bool| numbers.iter().position(is_wanted);
    let only = |is_wanted: fn(&Number<'a>) -> bool| {
        first(is_wanted).filter(|&index| Some(index) == numbers.iter().rposition(is_wanted))
    };
    let is_number = |line: &str| Score::from_text(line).is_some();
    let is_last_line =
        || text.lines().next_back().is_some_and(is_number) && text.lines().filter(|line| is_number(line)).count() <= 2;
    let index = only(|_| true)
        .or_else(|| first(Number::is_called_a_score))
        .or_else(|| first(Number::is_called_a_value))
        .or_else(|| only(Number::has_sign))
        .or_else(|| if is_last_line() { numbers.len().checked_sub(1) } else { None })
        .or_else(|| only(|number| number.is_assigned))?;
    Some(numbers.swap_remove(index))
}

/// The stretches of `line` that are made of what a name or a number is, each with its start. A full stop after one is left out.
fn tokens(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "._+-−–/".contains(c);
    let parts = line.split(move |c| !is_part(c)).filter(|token| token.contains(|c: char| c.is_ascii_digit()));
    parts.map(move |token| (token.as_ptr().addr() - line.as_ptr().addr(), token.strip_suffix('.').unwrap_or(token)))
}

/// The word at the start of `text`, after any signs. It is empty if a number comes first.
fn first_word(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    &rest[..rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len())]
}

/// Like [`first_word`], at the end of `text`.
fn last_word(text: &str) -> &str {
    let rest = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    &rest[rest.trim_end_matches(char::is_alphabetic).len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_told_from_the_other_numbers_of_a_text() {
        let cases = [
            ("-3", Some("-3")),
            ("Leaf: 4.5", Some("4.5")),
            ("n17\nscore = −2, depth 3", Some("-2")),
            ("Player 1 wins (+1)", Some("1")),
            ("(1.0, -1.0)", Some("1")),
            ("depth 2\n7", Some("7")),
            ("Leaf 1\nValue: 9", Some("9")),
            ("Leaf 1: 3", Some("3")),
            ("Leaf 1\n9", Some("9")),
            ("-$12", Some("-12")),
            ("－12", Some("-12")),
            ("Leaf - 12", Some("12")),
            ("0 | -1", Some("-1")),
            ("120\n012\n201", None),
            ("值3", Some("3")),
            ("leaf_3", None),
            ("end-2", None),
            ("1-0", None),
            ("1/2", None),
            ("3 left, 2 taken", None),
        ];
        for (text, score) in cases {
            assert_eq!(score_in(text).map(|number| number.score().to_string()).as_deref(), score, "{text}");
        }
    }
}
