//! Walks through the rows of a file, which is seen through a sliding window.

use super::csv::Csv;
use super::signs::Separator;
use super::split::{Row, RowError};
use crate::base::error::Result;
use crate::read::input::{Input, Window};

/// A place between two rows.
pub(super) struct RowCursor<'a> {
    pub(super) window: Window<'a>,
    /// Where the next row starts.
    pub(super) at: usize,
    separator: Separator,
    /// What is known of the rows, if they stand under a header and follow RFC 4180.
    pub(super) csv: Option<Csv>,
}

impl<'a> RowCursor<'a> {
    pub(super) fn new(input: &'a Input, at: usize, separator: Separator) -> Result<Self> {
        Ok(Self { window: Window::open(input, at)?, at, separator, csv: None })
    }

    /// Reads the next row into `row`. Returns false at the end of the file.
    ///
    /// Afterwards the window holds the whole row, with its line break.
    pub(super) fn read(&mut self, row: &mut Row) -> Result<bool, RowError> {
        self.window.slide_to(self.at)?;
        if self.window.is_last() && self.at == self.window.end() {
            return Ok(false);
        }
        loop {
            let read = row.read(&self.window, self.at, self.separator, self.csv);
            // A row that reaches the end of the window may go on beyond it, and so may its CRLF.
            if self.window.is_last() || row.span.end + 1 < self.window.end() {
                self.at = row.next;
                return read.map(|()| true);
            }
            self.window.grow()?;
        }
    }
}
