//! The words that programs write in a cell that has no value, such as R's `NA`.
//!
//! The row `a,NA` says that `a` has no moves. But `None` is also what people call an empty heap, so such a word is a gap only
//! where it stands as one would: without quotes, in one column, and as the only row of its position.

use std::ops::Range;

use super::cells::possible_items;
use super::layout::Layout;
use super::signs::{Joint, Separator};
use super::split::{Row, RowError};
use super::survey::{ScannedNames, Tally, span_of, survey};
use crate::base::text::quoted;
use crate::read::doubt::{Doubt, Remark};
use crate::read::formats::likeness::Shape;
use crate::read::input::Fault;
use crate::read::source::Source;

/// The words for a gap that nobody would choose as a name.
const SIGNS: &[&str] = &[
    "NA", "NaN", "nan", "<NA>", "N/A", "n/a", "#N/A", "\\N", "set()", "numeric(0)", "integer(0)", "character(0)",
    "[nan]", "{NULL}",
];
/// The words for a gap that are ordinary words too.
const WORDS: &[&str] = &["None", "null", "NULL", "nil", "undefined"];
/// What people write for an empty list of options. Elsewhere, it may well be what they call an empty heap.
const NO_OPTIONS: &[&str] = &["none", "NONE", "∅", "无", "無"];
/// What they write under any heading for a cell that they leave empty.
const DASHES: &[&str] = &["-", "–", "—", "(none)"];
/// What else stands for the parent of a root, in a table that has a row for each position.
const NO_PARENT: &[&str] = &["-1", "-1.0"];

fn is_among(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| word.as_bytes() == text)
}

/// Whether programs write `text` for a gap, in any table.
pub(crate) fn spells_gap(text: &[u8]) -> bool {
    is_among(text, SIGNS) || is_among(text, WORDS)
}

/// Whether `text` could be a gap in a table of this layout.
pub(super) fn is_gap(text: &[u8], layout: &Layout) -> bool {
    gap_words(layout).any(|word| word.as_bytes() == text)
}

/// All the words that could be gaps in a table of this layout.
fn gap_words(layout: &Layout) -> impl Iterator<Item = &'static &'static str> {
    let has_own_header = layout.header.is_some() && !layout.has_export_header();
    let has_lists =
        layout.heads_lists || layout.has_row_per_position || matches!(layout.separator, Separator::Colon(_));
    let has_parents_last = layout.has_parents && layout.columns.is_some_and(|it| it.target < it.source);
    let no_options = if has_lists { NO_OPTIONS } else { &[] };
    let no_parent = if layout.has_row_per_position || has_parents_last { NO_PARENT } else { &[] };
    let dashes = if has_own_header || has_lists { DASHES } else { &[] };
    [SIGNS, WORDS, no_options, dashes, no_parent].into_iter().flatten()
}

/// Whether a cell of `row` could be a gap. In quotes it is a name.
pub(super) fn has_gap(row: &Row, column: usize, layout: &Layout) -> bool {
    is_gap(row.bytes(column), layout) && !row.cells[column].is_quoted
}

/// What the rows say of a position.
#[derive(Default)]
struct Seen {
    has_move: bool,
    /// Whether it stands beside a gap.
    has_gap: bool,
}

/// Whether the table has gaps that are spelled out. If that is unclear it has none, and a doubt goes into `remarks`.
pub(super) fn are_meant(
    source: &Source,
    layout: &Layout,
    scanned: &ScannedNames<'_>,
    remarks: &mut Vec<Remark>,
) -> Result<bool, RowError> {
    let names = scanned.names;
    let candidates: Vec<&str> = gap_words(layout).filter(|word| scanned.contain(word)).copied().collect();
    if candidates.is_empty() || !names.iter().any(|name| is_among(name, &candidates)) {
        return Ok(false);
    }
    let mut positions = Tally::<Seen>::default();
    // The first gap among the sources, and among the targets.
    let mut first: [Option<(Range<usize>, String)>; 2] = [None, None];
    let mut is_name = false;
    // Whether it is one of several options that are written out by hand, as in `a -> b, None`.
    let mut ends_list = false;
    survey(source, layout, |row, columns| {
        let ends = [columns.source, columns.target];
        let gaps = ends.map(|column| has_gap(row, column, layout));
        // A list of options may be padded with gaps. Before an arrow, the word is a name.
        if layout.columns.is_none() {
            for column in (1..row.cells.len()).filter(|&column| has_gap(row, column, layout)) {
                let leads_on = row.cells[column..].iter().skip(1).any(|cell| cell.joint == Joint::Forward);
                is_name |= leads_on || !matches!(row.cells[column].joint, Joint::Beside | Joint::Forward);
                ends_list |= row.cells.len() > 2 && !layout.separator.has_columns();
                first[1].get_or_insert_with(|| (span_of(row, column), row.get(column).to_owned()));
            }
        }
        for side in [0, 1] {
            if gaps[side] {
                first[side].get_or_insert_with(|| (span_of(row, ends[side]), row.get(ends[side]).to_owned()));
            } else if !row.bytes(ends[side]).is_empty() {
                let seen = positions.entry(row.bytes(ends[side]));
                seen.has_gap |= gaps[1 - side];
                seen.has_move |= side == 0 && !gaps[1] && !row.bytes(ends[1]).is_empty();
            }
        }
    })?;
    let (span, word, is_target) = match first {
        [None, Some((span, word))] if !is_name => (span, word, true),
        [Some((span, word)), None] if !is_name => (span, word, false),
        _ => return Ok(false),
    };
    let is_sign = is_among(word.as_bytes(), SIGNS);
    let is_beside_moves = positions.entries.iter().any(|seen| seen.has_gap && seen.has_move);
    let stands_as_name = if is_target {
        is_beside_moves || ends_list || is_among(word.as_bytes(), NO_PARENT)
    } else {
        !layout.has_parents
    };
    if stands_as_name && !is_sign {
        return Ok(false);
    }
    // A program that writes a gap for one end writes it for all.
    let is_list = |cell: &str| layout.heads_lists && !cell.contains(&word) && !possible_items(cell, "").is_empty();
    let marks_all_ends = positions.iter().all(|(name, seen)| seen.has_gap || seen.has_move || is_list(name));
    let shape = Shape::of(&word);
    let stands_out = marks_all_ends && !positions.iter().all(|(name, _)| Shape::of(name) == shape);
    let is_sure = !stands_as_name && (is_sign || !is_target || stands_out);
    let in_quotes = "if it is a position, put it in double quotes";
    if is_sure {
        let text = format!("{} is read as an empty cell", quoted(&word));
        remarks.push(source.input().note(Fault::new(span, text, in_quotes)).into());
    } else if !(word == "None" && layout.has_export_header()) {
        // Exports of format 2 have an empty heap of that name without quotes.
        let text = format!("{} could be a position, or stand for an empty cell", quoted(&word));
        remarks
            .push(Doubt::new(span, text, format!("{in_quotes}; if not, remove it, or the rows that have it")).into());
    }
    Ok(is_sure)
}
