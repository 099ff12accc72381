//! The words by which people claim an outcome. Each speaks of the player who is to move.

use crate::theory::value::Outcome;

const WINNING: &[&str] = &[
    "n", "w", "win", "wins", "winning", "必胜", "必勝", "先手必胜", "先手必勝", "先手胜", "先手勝", "后手必败",
    "後手必敗", "后手败", "後手敗", "胜", "勝",
];
const LOSING: &[&str] = &[
    "p", "l", "lose", "loses", "losing", "loss", "必败", "必敗", "先手必败", "先手必敗", "后手必胜", "後手必勝",
    "后手胜", "後手勝", "先手败", "先手敗", "败", "敗", "负", "負",
];
const DRAWN: &[&str] = &["d", "draw", "平局", "和局"];

/// All the words, in lower case.
pub(crate) fn outcome_words() -> impl Iterator<Item = &'static str> {
    [WINNING, LOSING, DRAWN].into_iter().flatten().copied()
}

/// The outcome that `word` claims, in upper or lower case.
pub(crate) fn claimed_by(word: &str) -> Option<Outcome> {
    let lists = [(WINNING, Outcome::N), (LOSING, Outcome::P), (DRAWN, Outcome::Draw)];
    let has_word = |(words, _): &(&[&str], Outcome)| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    lists.into_iter().find(has_word).map(|(_, outcome)| outcome)
}

/// `outcome` in the manner of someone who has written `word` for one: `W` for `L`, and 必胜 for 必败.
pub(super) fn in_manner_of(word: &str, outcome: Outcome) -> String {
    let [winning, losing] = match &*word.to_lowercase() {
        "w" | "l" => ["W", "L"],
        "win" | "wins" | "winning" | "lose" | "loses" | "losing" | "loss" => ["win", "loss"],
        _ if word.contains(['胜', '败', '负']) => ["必胜", "必败"],
        _ if word.contains(['勝', '敗', '負']) => ["必勝", "必敗"],
        _ => ["N", "P"],
    };
    match outcome {
        Outcome::N => winning.to_owned(),
        Outcome::P => losing.to_owned(),
        Outcome::Draw => outcome.to_string(),
    }
}
