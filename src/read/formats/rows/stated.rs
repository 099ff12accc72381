//! What a table states about how its game is played, apart from the comments among its rows.
//!
//! Other programs take no comments in CSV. So there a statement is a column `play`, and any others beside it, each of
//! which has one value for all rows.

use std::ops::Range;

use super::cursor::RowCursor;
use super::header::Columns;
use super::signs::Separator;
use super::split::{Row, RowError};
use crate::read::game::{Clauses, stated_key};
use crate::read::input::Input;

/// What the columns under `header` state in the first rows of `data`, and which columns those are. `shift` is how far the
/// cells stand right of the header.
pub(super) fn in_columns(header: &Row, shift: usize, columns: Columns, data: &[Row]) -> (Clauses, Vec<usize>) {
    let mut clauses = Clauses::default();
    let mut used = Vec::new();
    for (heading, column) in header.texts().map(str::trim).zip(shift..) {
        let has_other_use = [Some(columns.source), Some(columns.target), columns.label].contains(&Some(column));
        if has_other_use || stated_key(heading.as_bytes()).is_none() {
            continue;
        }
        let mut cells: Vec<_> = data.iter().map(|row| (row.get(column), row.span.start)).collect();
        cells.retain(|(value, _)| !value.is_empty());
        cells.dedup_by_key(|(value, _)| *value);
        // A column with several values describes the moves, unless all of them are plays, which then disagree.
        if cells.len() == 1 || cells.iter().all(|(value, _)| Clauses::is_play(value)) {
            for (value, offset) in cells {
                clauses.add_attribute(heading, value, Some(offset));
            }
            used.push(column);
        }
    }
    if !clauses.has_play() {
        used.clear();
    }
    (clauses, used)
}

/// What the comments of the rows that start in `range` state.
pub(super) fn in_comments(input: &Input, range: Range<usize>, separator: Separator) -> Result<Clauses, RowError> {
    let mut clauses = Clauses::default();
    if range.is_empty() {
        return Ok(clauses);
    }
    let mut cursor = RowCursor::new(input, range.start, separator)?;
    let mut row = Row::default();
    while cursor.at < range.end && cursor.read(&mut row)? {
        if let Some((span, comment)) = row.comment_text() {
            clauses.add_comment(comment, span.start);
        }
    }
    Ok(clauses)
}
