//! Rows of three or more cells, in a table with no header.
//!
//! `a b c` may be a move with a name or a weight, a position with two options, or a move with its name in the middle.

use std::ops::Range;

use foldhash::HashSet;

use super::cursor::RowCursor;
use super::findings::Findings;
use super::layout::Layout;
use super::signs::Separator;
use super::split::{Row, RowError};
use super::survey::names_among;
use crate::base::error::{Choice, Setting, Suggestion, remedy};
use crate::base::store::Arena;
use crate::read::doubt::{Doubt, Readings};
use crate::read::formats::likeness::{Shapes, TargetPlace, start_with_labels};
use crate::read::input::Input;

/// The rows are judged by this many, from the first long one on.
const SAMPLE_ROWS: usize = 1000;

const READINGS: Readings = Readings::Explained(
    Setting::Format,
    [
        (Choice::Word("adjacency"), "if a row lists all options of its first position"),
        (Choice::Word("edges"), "if it is one move"),
    ],
);

/// The doubt of a table whose further cells could be positions.
pub(super) fn doubt(
    input: &Input,
    layout: &Layout,
    findings: &Findings,
    names: &Arena,
) -> Result<Option<Doubt>, RowError> {
    let Some((_, span)) = findings.widths.iter().find(|(width, _)| *width > 2) else { return Ok(None) };
    let mut rows = Vec::new();
    let mut row = Row::default();
    let mut cursor = RowCursor::new(input, span.start, layout.separator)?;
    while rows.len() < SAMPLE_ROWS && cursor.read(&mut row)? {
        if row.width() > 1 {
            rows.push(row.clone());
        }
    }
    let further: Vec<&str> = rows.iter().flat_map(|row| row.texts().take(row.width()).skip(2)).collect();
    let has_names = || !names_among(names, further.iter().copied()).is_empty();
    let has_blanks = layout.separator == Separator::Blanks;
    // A list of options has one row for each position, and names no position twice.
    let mut sources = HashSet::default();
    let could_list = rows
        .iter()
        .all(|row| sources.insert(row.get(0)) && row.texts().collect::<HashSet<_>>().len() == row.cells.len());
    if let [(first, _), (other, span)] = &findings.widths[..] {
        let doubt =
            Doubt::new(span.clone(), format!("this row has {other} cells, but an earlier one has {first}"), READINGS);
        if has_blanks || has_names() {
            return Ok(Some(doubt.undecided()));
        } else if could_list {
            return Ok(Some(doubt));
        }
    }
    let triples: Vec<[&str; 3]> =
        rows.iter().filter(|row| row.width() == 3).map(|row| [0, 1, 2].map(|column| row.get(column))).collect();
    let shapes = Shapes::of(rows.iter().flat_map(|row| row.texts().take(2)));
    // Between commas, a third cell of words is the name of a move.
    let is_alike =
        |cell: &&str| if has_blanks || triples.is_empty() { shapes.fit(cell) } else { shapes.fit_closely(cell) };
    // Names with spaces in them fall apart into further cells, as in `heap 2 heap 1`.
    let has_loose_words = has_blanks && triples.is_empty() && further.iter().any(|cell| cell.parse::<f64>().is_err());
    let has_weights = further.iter().any(|cell| cell.contains('.') && cell.parse::<f64>().is_ok() && !shapes.fit(cell));
    if let Some(doubt) = doubt_ends(&triples, could_list, span) {
        return Ok(Some(doubt));
    }
    let is_doubtful = has_loose_words || (could_list && !has_weights && (further.iter().all(is_alike) || has_names()));
    let text = "this row could be one move with further columns, or a position with several options";
    Ok(is_doubtful.then(|| Doubt::new(span.clone(), text, READINGS)))
}

/// The doubt of rows of three cells whose first two may not be the ends of a move. The first is at `span`.
fn doubt_ends(triples: &[[&str; 3]], could_list: bool, span: &Range<usize>) -> Option<Doubt> {
    let [second, third] = [2, 3].map(|column| Setting::TargetColumn.to(Choice::Number(column)));
    let (text, mut remedy) = match TargetPlace::of(triples) {
        _ if triples.is_empty() => return None,
        _ if start_with_labels(triples) => {
            let later = Suggestion::both(
                (Setting::SourceColumn, Choice::Number(2)),
                (Setting::TargetColumn, Choice::Number(3)),
            );
            let remedy = remedy!["pass ", later, " if it starts at the second, or ", second, " if at the first"];
            ("this move could start at its first cell, or at its second", remedy)
        }
        TargetPlace::Second => return None,
        TargetPlace::Unclear if could_list => return None,
        _ => {
            let remedy = remedy!["pass ", third, " if the third cell is the target, or ", second, " if the second is"];
            ("the target of this move could be its second cell, or its third", remedy)
        }
    };
    if could_list {
        remedy = remedy![remedy, "; if both are options, pass ", Setting::Format.to("adjacency")];
    }
    Some(Doubt::new(span.clone(), text, remedy))
}
