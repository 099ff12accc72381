//! The words that programs write in a cell that has no value, such as R's `NA`.
//!
//! The row `a,NA` says that `a` has no moves. But `None` is also what people call an empty heap, so such a word is a gap only
//! where it stands as one would: without quotes, in one column, and as the only row of its position.

use std::ops::Range;

use memchr::memmem;

use super::layout::Layout;
use super::signs::Joint;
use super::split::{Row, RowError};
use super::survey::{Tally, span_of, survey};
use crate::base::store::Arena;
use crate::base::text::quoted;
use crate::read::doubt::{Doubt, Remark};
use crate::read::formats::likeness::Shape;
use crate::read::input::Fault;
use crate::read::source::Source;

/// The words for a gap that nobody would choose as a name.
const SIGNS: &[&str] = &["NA", "NaN", "nan", "<NA>", "N/A", "n/a", "#N/A", "\\N"];
/// The words for a gap that are ordinary words too.
const WORDS: &[&str] = &["None", "null", "NULL", "nil", "undefined"];
/// What else stands for the parent of a root, in a table that has a row for each position.
const NO_PARENT: &[&str] = &["-1", "-1.0", "-", "none"];

fn is_among(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| word.as_bytes() == text)
}

/// Whether programs write `text` for a gap, in any table.
pub(crate) fn spells_gap(text: &[u8]) -> bool {
    is_among(text, SIGNS) || is_among(text, WORDS)
}

/// Whether `text` could be a gap in a table of this layout.
pub(super) fn is_gap(text: &[u8], layout: &Layout) -> bool {
    spells_gap(text) || (layout.has_row_per_position && is_among(text, NO_PARENT))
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
    names: &Arena,
    remarks: &mut Vec<Remark>,
) -> Result<bool, RowError> {
    let occurs = |word: &&str| memmem::find(names.bytes(), word.as_bytes()).is_some();
    let may_occur = layout.has_row_per_position || SIGNS.iter().chain(WORDS).any(occurs);
    if !may_occur || !names.iter().any(|name| is_gap(name, layout)) {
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
    let is_sure = match is_target {
        false if layout.has_parents => true,
        false if !is_sign => return Ok(false),
        false => false,
        true if is_sign => !is_beside_moves && !ends_list,
        true if is_beside_moves || ends_list || !spells_gap(word.as_bytes()) => return Ok(false),
        true => {
            // A program that writes a gap for one end writes it for all.
            let marks_all_ends = positions.entries.iter().all(|seen| seen.has_gap || seen.has_move);
            let shape = Shape::of(&word);
            marks_all_ends && !positions.iter().all(|(name, _)| Shape::of(name) == shape)
        }
    };
    let in_quotes = "if it is a position, put it in double quotes";
    if is_sure {
        let text = format!("{} is read as an empty cell", quoted(&word));
        remarks.push(source.input().note(Fault::new(span, text, in_quotes)).into());
    } else if is_sign || !layout.has_export_header() {
        let text = format!("{} could be a position, or stand for an empty cell", quoted(&word));
        remarks
            .push(Doubt::new(span, text, format!("{in_quotes}; if not, remove it, or the rows that have it")).into());
    }
    Ok(is_sure)
}
