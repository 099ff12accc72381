//! Recognises a header row by its words.
//!
//! Nothing in a table's syntax tells `from,to` from a move between two positions of those names. So headings are compared
//! with a list of the words that people and tools use, ignoring case, punctuation and endings such as `_id`.

use super::split::Row;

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
const LABEL_WORDS: &[&str] = &["label", "move", "name", "action", "edgelabel", "movename"];
/// The columns after this many are not searched for known words.
const MOST_HEADINGS: usize = 200;
/// A header is looked for among this many rows, under any titles.
const SEARCHED_ROWS: usize = 12;

/// Which column holds what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) source: usize,
    pub(super) target: usize,
    pub(super) label: Option<usize>,
    /// The column that says whether an edge is directed, as Gephi's `Type` does.
    pub(super) kind: Option<usize>,
    /// Columns that mark a row's source as the start, or as a split.
    pub(super) start: Option<usize>,
    pub(super) split: Option<usize>,
}

impl Columns {
    pub(super) const FIRST_TWO: Self = Self { source: 0, target: 1, label: None, kind: None, start: None, split: None };

    /// The columns that `row` names, and whether its words are sure to be a header's.
    pub(super) fn named_by(row: &Row) -> Option<(Self, bool)> {
        if row.texts().all(|cell| !cell.starts_with(|c: char| !c.is_ascii_digit())) {
            return None;
        }
        let (source, target, is_sure) = find_ends(row.texts())?;
        let words: Vec<String> = row.texts().take(MOST_HEADINGS).map(word).collect();
        let find = |wanted: &str| words.iter().position(|word| word == wanted);
        let other = |wanted: &str| find(wanted).filter(|column| ![source, target].contains(column));
        let label = LABEL_WORDS.iter().find_map(|wanted| other(wanted));
        let kind = other("type").or(other("directed"));
        Some((Self { source, target, label, kind, start: other("start"), split: other("sum") }, is_sure))
    }

    /// The same columns, `by` places further right.
    pub(super) fn shifted(self, by: usize) -> Self {
        let shift = |column: Option<usize>| column.map(|column| column + by);
        Self {
            source: self.source + by,
            target: self.target + by,
            label: shift(self.label),
            kind: shift(self.kind),
            start: shift(self.start),
            split: shift(self.split),
        }
    }
}

/// The indices of the headings for the source and the target, and whether their words are sure to be a header's.
pub(in crate::read) fn find_ends<'a>(headings: impl Iterator<Item = &'a str>) -> Option<(usize, usize, bool)> {
    let words: Vec<String> = headings.take(MOST_HEADINGS).map(word).collect();
    // `from_id`, `SourceNode` and `next_state` say the same as `from`, `source` and `next`.
    let stems: Vec<&str> = words.iter().map(|word| stem(word)).collect();
    let find = |wanted: &str| {
        words.iter().position(|word| word == wanted).or_else(|| stems.iter().position(|stem| *stem == wanted))
    };
    (0..).zip(PAIRS).find_map(|(index, &(source, target))| Some((find(source)?, find(target)?, index < SURE)))
}

/// Whether a cell of the column for the kind of an edge says that it is directed, in any language that Gephi has.
pub(super) fn says_directed(cell: &str) -> bool {
    const WORDS: &[&str] = &[
        "",
        "directed",
        "true",
        "yes",
        "1",
        "orienté",
        "orientée",
        "dirigé",
        "dirigido",
        "dirigida",
        "direcionado",
        "direcionada",
        "gerichtet",
        "orientato",
        "diretto",
        "ориентированное",
        "направленное",
        "有向",
        "有向的",
    ];
    cell == "Directed" || WORDS.contains(&&*cell.to_lowercase())
}

/// A cell in lower case, with only its letters and digits.
pub(crate) fn word(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A heading without the parts that only say that it is a node, such as `id` and `state`.
fn stem(word: &str) -> &str {
    let suffixes = ["id", "name", "node", "state", "position", "pos", "vertex"];
    let word = suffixes
        .iter()
        .fold(word, |word, suffix| word.strip_suffix(suffix).filter(|stem| !stem.is_empty()).unwrap_or(word));
    ["node", "id"].iter().find_map(|prefix| word.strip_prefix(prefix).filter(|stem| stem.len() > 1)).unwrap_or(word)
}

/// The index of the row that may be a header: one with sure words, or the first of several cells.
pub(super) fn find_header(rows: &[Row]) -> Option<usize> {
    let fits = |(index, row): &(usize, &Row)| {
        Columns::named_by(row)
            .is_some_and(|(_, is_sure)| is_sure || rows[..*index].iter().all(|above| above.cells.len() == 1))
    };
    let mut headers = rows.iter().enumerate().take(SEARCHED_ROWS).filter(fits).map(|(index, _)| index);
    let first = headers.next()?;
    // A title such as "Moves from one position to another" has a header's words too.
    let is_sentence = rows[first].cells.len() > 3
        && Columns::named_by(&rows[first])
            .is_some_and(|(columns, _)| columns.target > columns.source + 1 || columns.source > 0);
    Some(
        headers
            .next()
            .filter(|&later| is_sentence && rows[first].cells.len() > rows[later].cells.len())
            .unwrap_or(first),
    )
}
