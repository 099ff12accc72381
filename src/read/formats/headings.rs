//! The words by which the headings of a table, or the keys of JSON, name the ends of a move.
//!
//! Nothing in a table's syntax tells `from,to` from a move between two positions of those names. So headings are compared
//! with a list of the words that people and tools use, ignoring case, punctuation and endings such as `_id`.

use crate::base::text::word;

/// Words for the source and the target column. The first [`SURE`] pairs are unlikely to be names of positions.
const PAIRS: &[(&str, &str)] = &[
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("src", "trg"),
    ("source", "destination"),
    ("source", "dest"),
    ("origin", "destination"),
    ("origin", "target"),
    ("parent", "child"),
    ("position", "option"),
    ("position", "options"),
    ("position", "moves"),
    ("position", "next"),
    ("position", "successor"),
    ("position", "successors"),
    ("position", "result"),
    ("state", "next"),
    ("node", "neighbors"),
    ("node", "neighbours"),
    ("von", "nach"),
    ("tail", "head"),
    ("before", "after"),
    ("current", "next"),
    ("start", "end"),
    ("node1", "node2"),
    ("vertex1", "vertex2"),
    ("v1", "v2"),
    ("x1", "x2"),
    ("u", "v"),
    ("起点", "终点"),
];
const SURE: usize = 22;
/// The columns after this many are not searched for known words.
pub(super) const MOST_HEADINGS: usize = 200;

/// The indices of the headings for the source and the target, and whether their words are sure to be a header's.
pub(super) fn find_ends<'a>(headings: impl Iterator<Item = &'a str>) -> Option<(usize, usize, bool)> {
    let words: Vec<String> = headings.take(MOST_HEADINGS).map(word).collect();
    // `from_id`, `SourceNode` and `next_state` say the same as `from`, `source` and `next`.
    let stems: Vec<&str> = words.iter().map(|word| stem(word)).collect();
    let find = |wanted: &str| {
        words.iter().position(|word| word == wanted).or_else(|| stems.iter().position(|stem| *stem == wanted))
    };
    (0..).zip(PAIRS).find_map(|(index, &(source, target))| Some((find(source)?, find(target)?, index < SURE)))
}

/// A heading without the parts that only say that it is a node, such as `id` and `state`.
pub(super) fn stem(word: &str) -> &str {
    let suffixes = ["id", "name", "node", "state", "position", "pos", "vertex"];
    let word = suffixes
        .iter()
        .fold(word, |word, suffix| word.strip_suffix(suffix).filter(|stem| !stem.is_empty()).unwrap_or(word));
    ["node", "id"].iter().find_map(|prefix| word.strip_prefix(prefix).filter(|stem| stem.len() > 1)).unwrap_or(word)
}
