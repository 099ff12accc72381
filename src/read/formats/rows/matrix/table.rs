//! The rows of a matrix, whether a spreadsheet has saved it or a program has printed it.

use crate::base::text::boolean;
use crate::read::formats::rows::cursor::RowCursor;
use crate::read::formats::rows::signs::Separator;
use crate::read::formats::rows::split::{Row, RowError};
use crate::read::input::{Fault, Input};

/// Whether a cell stands for a move; `None` if it is no entry of a matrix.
pub(super) fn entry(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" | "." | "-" | "NA" => Some(false),
        "1" | "x" | "X" => Some(true),
        // Spreadsheets in many countries write a decimal comma.
        _ => match cell.replace(',', ".").parse::<f64>() {
            Ok(number) => Some(number.abs() > 0.0),
            Err(_) => boolean(cell.as_bytes()),
        },
    }
}

pub(super) struct Table {
    /// The text, in which any brackets are replaced byte for byte, so that offsets still hold.
    pub(super) text: Input,
    pub(super) separator: Separator,
}

impl Table {
    /// Takes `text`, which is all or the start of `input`.
    pub(super) fn new(input: &Input, mut text: Vec<u8>, delimiter: Option<char>) -> Self {
        // In a list of lists a long row is folded, so it ends only at its bracket.
        if text.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"[[") {
            for byte in text.iter_mut().filter(|byte| b"[],\r\n".contains(byte)) {
                *byte = if *byte == b']' { b'\n' } else { b' ' };
            }
        }
        // Headings may hold any sign, so the separator is the one before the last entry of a later line.
        let lines =
            text.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.trim_ascii().is_empty() && line[0] != b'#');
        let line = String::from_utf8_lossy(lines.take(2).last().unwrap_or_default());
        let ends_in_entry = |sign: &char| {
            line.rsplit_once(*sign).is_some_and(|(_, last)| entry(last.trim().trim_matches('"')).is_some())
        };
        let delimiter = delimiter.or_else(|| ['\t', ';', ',', '|'].into_iter().find(ends_in_entry));
        let delimiter = delimiter.and_then(|sign| u8::try_from(sign).ok()).filter(|&sign| sign != b' ');
        Self { separator: delimiter.map_or(Separator::Blanks, Separator::Char), text: input.with_text(text) }
    }

    /// The rows from the offset `start` on, up to the first that is malformed.
    pub(super) fn rows_from(&self, start: usize) -> impl Iterator<Item = Result<Row, Fault>> {
        let mut cursor = RowCursor::new(&self.text, start, self.separator).ok();
        // A row of nothing but separators is a position with no moves.
        let is_blank = |row: &Row| {
            row.cells.is_empty()
                && (row.comment.is_some()
                    || self.text.slice(row.span.clone()).is_ok_and(|it| it.trim_ascii().is_empty()))
        };
        std::iter::from_fn(move || {
            let mut row = Row::default();
            loop {
                match cursor.as_mut()?.read(&mut row) {
                    Ok(true) if is_blank(&row) => {}
                    Ok(true) => return Some(Ok(row)),
                    Err(RowError::Fault(fault)) => {
                        cursor = None;
                        return Some(Err(fault));
                    }
                    _ => return None,
                }
            }
        })
    }

    /// The rows, without any first line that counts the others.
    pub(super) fn rows_after_count(&self) -> impl Iterator<Item = Result<Row, Fault>> {
        let counts_others = |row: &Row| {
            row.cells.len() == 1
                && row.get(0).parse().is_ok_and(|count: usize| count > 1 && self.rows_from(row.next).count() == count)
        };
        let count_line = self.rows_from(0).next().and_then(Result::ok).filter(counts_others);
        self.rows_from(count_line.map_or(0, |row| row.next))
    }
}
