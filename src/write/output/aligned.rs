//! Tables for a terminal, whose cells are padded to the widths of their columns.

use unicode_width::UnicodeWidthStr;

use crate::base::text::printable;

/// The number of blanks between two columns.
const GAP: usize = 2;

/// The cells of one row, from anything that can be displayed.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { Vec::from([$($cell.to_string()),*]) };
}
pub(crate) use row;

/// The number of places that `text` takes in a table.
pub(crate) fn width_of(text: &str) -> usize {
    printable(text).width()
}

/// The number of blanks after a cell that takes `used` places in a column of this `width`.
#[inline]
pub(crate) fn padding(width: usize, used: usize) -> usize {
    width.saturating_sub(used) + GAP
}

/// A cell with the blanks after it.
pub(crate) fn padded(cell: &str, width: usize) -> String {
    printable(cell).into_owned() + &" ".repeat(padding(width, width_of(cell)))
}

/// One row, with its line break. Rows that are streamed are written so, since their `widths` must be known in advance.
pub(crate) fn aligned_line(indent: &str, cells: &[String], widths: &[usize]) -> String {
    let mut line = indent.to_owned();
    for (column, cell) in cells.iter().enumerate() {
        line += &padded(cell, widths.get(column).copied().unwrap_or(0));
    }
    line.trim_end().to_owned() + "\n"
}

/// A whole table, in which each column is as wide as its widest cell.
pub(crate) fn aligned(indent: &str, rows: &[Vec<String>]) -> String {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = width_of(cell).max(*width);
        }
    }
    rows.iter().map(|row| aligned_line(indent, row, &widths)).collect()
}
