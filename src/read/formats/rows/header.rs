//! Finds the header row of a table, and the columns that it names.

use super::split::Row;
use crate::base::text::word;
use crate::read::formats::headings::{MOST_HEADINGS, find_ends, stem};

const LABEL_WORDS: &[&str] = &["label", "move", "name", "action", "edgelabel", "movename"];
/// Headings of the column for a position, in a table that has one row for each.
const POSITION_WORDS: &[&str] = &[
    "id", "nodeid", "position", "pos", "state", "node", "vertex", "name", "from", "source", "heap", "pile", "heapsize",
    "n", "位置", "状态", "狀態", "局面",
];
/// Headings of a column that lists options.
const LIST_WORDS: &[&str] = &[
    "options", "moves", "children", "successors", "neighbors", "neighbours", "targets", "followers", "nextstates",
    "nextpositions", "nextmoves", "movesto", "canmoveto", "goesto", "leadsto", "后继", "後繼", "后继状态", "後繼狀態",
];
/// Headings of a column with the position that comes before.
const PARENT_WORDS: &[&str] = &[
    "parent", "parents", "pid", "father", "prev", "previous", "predecessor", "predecessors", "reachedfrom", "camefrom",
];
/// A header is looked for among this many rows, under any titles.
const SEARCHED_ROWS: usize = 12;

/// Which column holds what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) source: usize,
    pub(super) target: usize,
    pub(super) label: Option<usize>,
    /// The column that says whether an edge is directed, as Gephi's `Type` does.
    pub(super) edge_type: Option<usize>,
    /// Columns that mark a row's source as the start, or as a split.
    pub(super) start: Option<usize>,
    pub(super) split: Option<usize>,
}

impl Columns {
    pub(super) const FIRST_TWO: Self =
        Self { source: 0, target: 1, label: None, edge_type: None, start: None, split: None };

    /// The columns that `row` names, and whether its words are sure to be a header's.
    pub(super) fn named_by(row: &Row) -> Option<(Self, bool)> {
        if row.texts().all(|cell| !cell.starts_with(|c: char| !c.is_ascii_digit())) {
            return None;
        }
        let words: Vec<String> = row.texts().take(MOST_HEADINGS).map(word).collect();
        let find = |wanted: &str| words.iter().position(|word| word == wanted);
        let beside_position = || {
            let position = POSITION_WORDS.iter().find_map(|wanted| find(wanted))?;
            let options = row.texts().take(MOST_HEADINGS).position(heads_lists).or_else(|| find("next"));
            let parent = || row.texts().take(MOST_HEADINGS).position(heads_parents);
            options.map(|options| (position, options, true)).or_else(|| Some((parent()?, position, true)))
        };
        let (source, target, is_sure) = find_ends(row.texts()).or_else(beside_position)?;
        let other = |wanted: &str| find(wanted).filter(|column| ![source, target].contains(column));
        let label = LABEL_WORDS.iter().find_map(|wanted| other(wanted));
        let edge_type = other("type").or(other("directed"));
        Some((Self { source, target, label, edge_type, start: other("start"), split: other("sum") }, is_sure))
    }

    /// The same columns, `by` places further right.
    pub(super) fn shifted(self, by: usize) -> Self {
        let Self { source, target, label, edge_type, start, split } = self;
        let [label, edge_type, start, split] = [label, edge_type, start, split].map(|column| Some(column? + by));
        Self { source: source + by, target: target + by, label, edge_type, start, split }
    }
}

/// Whether `heading` is that of a column with the parent of each position.
pub(super) fn heads_parents(heading: &str) -> bool {
    let word = word(heading);
    PARENT_WORDS.contains(&&*word) || PARENT_WORDS.contains(&stem(&word))
}

/// Whether `heading` is that of a column with the position that each row is about.
pub(super) fn heads_positions(heading: &str) -> bool {
    POSITION_WORDS.contains(&&*word(heading))
}

/// Whether `heading` is that of a column whose cells may each list several options.
pub(super) fn heads_lists(heading: &str) -> bool {
    LIST_WORDS.contains(&&*word(heading))
}

/// Whether a cell of the column for the type of an edge says that it is directed, in any language that Gephi has.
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
    let later = headers.next().filter(|&later| is_sentence && rows[first].cells.len() > rows[later].cells.len());
    Some(later.unwrap_or(first))
}
