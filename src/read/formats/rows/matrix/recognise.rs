//! Tells a matrix from a list of moves.
//!
//! A matrix with names has the same ones above and beside it. A bare square of numbers could be either, so it is
//! recognised only in order to ask the user.

use foldhash::HashSet;

use super::table::{Table, entry};
use crate::base::error::Result;
use crate::read::formats::headings::find_ends;
use crate::read::formats::reader::opening;
use crate::read::formats::rows::header::Columns;
use crate::read::formats::rows::layout::SIGNATURE;
use crate::read::formats::rows::signs::Separator;
use crate::read::formats::rows::split::Row;
use crate::read::formats::square::{are_bits, is_bare_square};
use crate::read::input::{Fault, Input};

/// A matrix is recognised by this many bytes.
const HEAD: usize = 1 << 17;

pub(in crate::read) fn is_certain(input: &Input) -> Result<bool> {
    let start = opening(input)?;
    if start.contains(&b'{') || start.starts_with(b"<") || start.starts_with(SIGNATURE.as_bytes()) {
        return Ok(false);
    }
    let mut head = input.slice(0..HEAD)?.into_owned();
    let is_cut_off = input.len() > HEAD;
    if is_cut_off {
        head.truncate(head.iter().rposition(|byte| b"\n\r]".contains(byte)).map_or(0, |end| end + 1));
    }
    let table = Table::new(input, head, None);
    Ok(has_names(&table) || is_bare(&table, is_cut_off))
}

/// Whether the rows are the sources, if the `corner` names what they and the columns are, as `from\to` does.
pub(super) fn rows_are_sources(corner: &str) -> Option<bool> {
    let (rows, columns) = corner.split_once(['\\', '/', '|', '↓'])?;
    let named = find_ends([rows, columns].into_iter()).map(|(source, ..)| source == 0);
    named.or(corner.contains('\\').then_some(true))
}

/// Whether the first row is names, and the next rows start with those and go on with entries.
pub(super) fn has_names(table: &Table) -> bool {
    let mut rows = table.rows_from(0).map_while(Result::ok);
    let heads_moves = |header: &Row| Columns::named_by(header).is_some_and(|(_, is_sure)| is_sure);
    let Some(header) = rows.next().filter(|header| !heads_moves(header)) else { return false };
    let rows: Vec<Row> = rows.take(20).collect();
    let is_corner_plain = header.get(0).is_empty() || rows_are_sources(header.get(0)).is_some();
    let has_corner = is_corner_plain || rows.iter().all(|row| row.cells.len() <= header.cells.len());
    let headings: Vec<&str> = header.texts().skip(usize::from(has_corner)).collect();
    if headings.len() < 2 || rows.len() < 2 || (has_corner && !is_corner_plain && entry(header.get(0)).is_some()) {
        return false;
    }
    // pandas numbers both the rows and the columns of a list of moves that has no headings.
    let may_be_moves = headings.len() <= 3 && headings[0] == "0";
    let is_entry = |cell: &str| entry(cell).is_some() && !(may_be_moves && cell.parse().is_ok_and(|it: f64| it > 1.0));
    let column = |row: &Row| headings.iter().position(|heading| *heading == row.get(0));
    // A row may end in blanks if the table cannot be lists of options, in which the names would recur as entries.
    let has_blanks = table.separator != Separator::Blanks
        && (headings.iter().all(|heading| entry(heading).is_none())
            || (headings.len() > 2 && rows.iter().zip(&headings).all(|(row, heading)| row.get(0) == *heading)))
        && rows.iter().all(|row| row.is_padded || row.cells.len() > headings.len());
    // Without a corner to tell, each row must be whole, and have no move to its own column.
    let is_plainly_a_row = |row: &Row| {
        (row.cells.len() == headings.len() + 1 || (has_blanks && row.cells.len() <= headings.len()))
            && column(row).is_some_and(|own| entry(row.get(own + 1)) == Some(false))
    };
    let fits = |row: &Row| {
        row.texts().skip(1).all(is_entry)
            && if is_corner_plain { row.cells.len() <= headings.len() + 1 } else { is_plainly_a_row(row) }
    };
    let names: HashSet<&str> = rows.iter().map(|row| row.get(0)).collect();
    rows.iter().all(fits) && names.len() == rows.len() && 2 * rows.iter().filter_map(column).count() >= rows.len()
}

/// Whether the table is numbers alone that look like a matrix. If it `is_cut_off`, only its first rows are there.
fn is_bare(table: &Table, is_cut_off: bool) -> bool {
    let numbers =
        |row: Result<Row, Fault>| row.ok()?.texts().map(|cell| cell.parse().ok()).collect::<Option<Vec<f64>>>();
    let mut rows = table.rows_after_count().map(numbers).peekable();
    let width = rows.peek().and_then(|first| Some(first.as_ref()?.len())).unwrap_or(0);
    match rows.take(width + 1).collect::<Option<Vec<_>>>() {
        Some(rows) if is_cut_off => {
            (2..=width).contains(&rows.len()) && rows.iter().all(|row| row.len() == width && are_bits(row))
        }
        Some(rows) => is_bare_square(&rows),
        None => false,
    }
}
